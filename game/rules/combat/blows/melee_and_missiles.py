"""What the party's side does with weapons: blows, shots, the volley and the catapult."""

from collections.abc import Iterator
from functools import partial

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.abilities.resistances import defies_every_weapon, known_damage
from game.rules.combat.blows.hit_and_damage import attack, damage_aimed_at, hit_check, melee_weapon
from game.rules.combat.closed_cards import knows
from game.rules.combat.components import AllyTurn, HeroTurn
from game.rules.combat.events import Reach, Reaching, Spreading
from game.rules.combat.fighters import (
    current_battle,
    has_room_to_strike,
    is_proof,
    nearest_targets,
    step_up_to_strike,
    targets_of,
)
from game.rules.combat.rounds import end_turn
from game.rules.core.dice import range_dice
from game.rules.core.location import is_outdoors
from game.rules.core.naming import goods_name, name_of
from game.rules.core.units import printed
from game.rules.heroes.party import living
from game.rules.heroes.wounds import rp_lost
from game.rules.items.carrying import has_drawn_cart
from game.rules.items.components import Item
from game.rules.items.content import Goods
from game.rules.items.inventory import goods_of, next_shot, use_up, worn

MOST_TARGETS_UNFOLDED = 4
NO_AMMUNITION = Text("barred.no_ammunition")


@command("strike")
@frozen
class Strike:
    hero: Entity
    target: Entity


@command("shoot")
@frozen
class Shoot:
    hero: Entity
    target: Entity


def is_known_proof(world: World, hazard: Entity) -> bool:
    return (is_proof(world, hazard) and knows(world, hazard, "ac")) or defies_every_weapon(world, hazard)


def most_wounded(world: World, hazards: list[Entity]) -> Entity | None:
    """Return the hazard worth hitting with the most wounds. Wounds are seen, whereas RP may be hidden."""
    worth_hitting = (hazard for hazard in hazards if not is_known_proof(world, hazard))
    return max(worth_hitting, key=partial(rp_lost, world), default=None)


def best_to_strike(world: World, fighter: Entity) -> Entity | None:
    """Return the most wounded of the nearest hazards that are worth hitting."""
    targets = [hazard for hazard in targets_of(world, fighter, "melee") if not is_known_proof(world, hazard)]
    return most_wounded(world, nearest_targets(world, fighter, targets))


def why_not_shoot(world: World, hero: Entity, weapon: Entity) -> Text | None:
    if not next_shot(world, hero):
        return NO_AMMUNITION
    if "siege" in goods_of(world, weapon).tags:
        if not is_outdoors(world):
            return Text("barred.indoors")
        if not any(has_drawn_cart(world, other) for other in living(world)):
            return Text("barred.no_cart")
    return None


def by_way(offer: Offer, way: Reaching, approach: Text) -> Offer:
    """Amend an offer for the way to where it can be done. If that is too far, it becomes an `approach`."""
    offer.barred = offer.barred or way.barred
    if way.short:
        offer.label, offer.detail, offer.odds = approach, text("detail.short", n=way.short), None
        offer.tags += ("far",)
    if way.perils:
        offer.detail = text("detail.perilous", detail=offer.detail or offer.label, n=way.perils)
        offer.tags += ("perilous",)
    return offer


def _offers_against_each(
    world: World,
    kind: type[Strike | Shoot],
    hero: Entity,
    weapon: str | None,
    span: tuple[int, int],
    barred: Text | None,
) -> Iterator[Offer]:
    reach: Reach = "melee" if kind is Strike else "missile"
    targets = targets_of(world, hero, reach)
    menu = (Text(f"menu.{reach}"),) if len(targets) > MOST_TARGETS_UNFOLDED else ()
    name = goods_name(world, weapon) if weapon else Text("name.bare_hands")
    wording = "detail.weapon_empty" if barred == NO_AMMUNITION else "detail.weapon"
    ways = [Reaching(hero, target) for target in (targets[:1] if barred else targets)]
    for way in sorted(map(world.emit, ways), key=lambda way: (bool(way.barred), way.short)) if kind is Strike else ways:
        target = way.target
        assert target
        damaging = damage_aimed_at(world, hero, target, weapon, span)
        low, high = map(printed, known_damage(world, damaging, target, reach))
        helped = text("name.helped", thing=name, reasons=damaging.reasons) if damaging.reasons else name
        offer = Offer(
            kind(hero, target),
            text(f"do.{reach}", target=name_of(world, target)),
            menu,
            text(wording, weapon=helped, low=low, high=high),
            barred=barred or (Text("barred.proof") if is_known_proof(world, target) else None),
            odds=partial(hit_check, world, hero, target, reach, weapon),
        )
        yield by_way(offer, way, text("do.close_in", target=name_of(world, target)))


class MeleeSystem(System):
    @offers(Strike, during=HeroTurn)
    def offer_strike(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        if current_battle(world).round:
            barred = None if has_room_to_strike(world, turn.hero) else Text("barred.narrow")
            yield from _offers_against_each(world, Strike, turn.hero, *melee_weapon(world, turn.hero), barred)

    @on(Strike)
    def strike(self, world: World, strike: Strike) -> None:
        end_turn(world)
        self._strike(world, strike.hero, strike.target)

    @on(AllyTurn)
    def strike_for_ally(self, world: World, turn: AllyTurn) -> None:
        target = best_to_strike(world, turn.ally)
        if target and has_room_to_strike(world, turn.ally):
            self._strike(world, turn.ally, target)

    def _strike(self, world: World, fighter: Entity, target: Entity) -> None:
        if world.emit(Reaching(fighter, target, is_real=True)).arrives:
            step_up_to_strike(world, fighter)
            attack(world, fighter, target, "melee", *melee_weapon(world, fighter))


def let_fly(world: World, hero: Entity, aimed_at: Entity) -> None:
    """Shoot a missile weapon. Each arrow, and each victim of a catapult ball, has its own roll to hit."""
    weapon = worn(world, hero, "missile")
    assert weapon
    kind, goods = world.get(weapon, Item).kind, goods_of(world, weapon)
    for _ in range(goods.shots):
        targets = sorted(targets_of(world, hero, "missile"), key=lambda other: other != aimed_at)
        if not targets or not (shot := next_shot(world, hero)):
            return
        span = goods_of(world, shot).damage or (0, 0)
        use_up(world, shot)
        victims = 1
        if goods.victims:
            victims = world.throw(range_dice(*goods.victims), "victims", Text("roll.victims"), actor=hero)
            targets = world.emit(Spreading(hero, None, targets)).victims
        for target in targets[:victims]:
            attack(world, hero, target, "missile", kind, span)


class MissileSystem(System):
    """A missile can be shot once before initiative, unless the party is surprised, and then in every round."""

    @offers(Shoot, during=HeroTurn)
    def offer_shoot(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        battle, weapon = current_battle(world), worn(world, turn.hero, "missile")
        if weapon and (battle.round or battle.has_volley):
            shot, usual = next_shot(world, turn.hero), goods_of(world, weapon).ammunition[:1]
            shots = [goods_of(world, shot)] if shot else [world.content[Goods][kind] for kind in usual]
            span = next((goods.damage for goods in shots if goods.damage), (0, 0))
            barred = why_not_shoot(world, turn.hero, weapon)
            yield from _offers_against_each(world, Shoot, turn.hero, world.get(weapon, Item).kind, span, barred)

    @on(Shoot)
    def shoot(self, world: World, shoot: Shoot) -> None:
        end_turn(world)
        let_fly(world, shoot.hero, shoot.target)
