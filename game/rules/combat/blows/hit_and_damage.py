"""One blow or shot: the roll to hit, its bonuses, and its damage."""

from engine import Entity, System, Text, World, on, text
from engine.turns.dice import Modifier
from game.rules.combat.abilities.content import HitsAt
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.blows.armour_class import armouring_of, need_to_hit
from game.rules.combat.closed_cards import knows, learn_fact
from game.rules.combat.components import Hazard
from game.rules.combat.events import Damaging, HitCheck, Landing, Reach, Struck
from game.rules.combat.fighters import is_proof
from game.rules.core.dice import HIGHEST_NEED, MAIN, rp_dice
from game.rules.core.naming import goods_name, name_of
from game.rules.core.units import HALVES, Quality, printed
from game.rules.heroes.components import Companion, Hero
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier, quality_name
from game.rules.heroes.wounds import wound
from game.rules.items.components import Gear, Item
from game.rules.items.content import Goods
from game.rules.items.inventory import goods_of, worn

BARE_HANDS = (0, 1 * HALVES)
AIMED_BY: dict[Reach, Quality] = {"melee": "strength", "missile": "dexterity"}


def melee_weapon(world: World, fighter: Entity) -> tuple[str | None, tuple[int, int]]:
    """Return the id and damage of the melee weapon of a hero, a phantom, a companion or a warhorse."""
    if companion := world.find(fighter, Companion):
        return None, companion.damage
    item = worn(world, fighter, "melee") if world.has(fighter, Hero) else fighter
    return (world.get(item, Item).kind, goods_of(world, item).damage or BARE_HANDS) if item else (None, BARE_HANDS)


def _wielded(world: World, fighter: Entity, weapon: str | None) -> Entity | None:
    """Return the item that a fighter has in use as this weapon. A warhorse is its own, and a last dart is gone."""
    if weapon is None:
        return None
    gear = world.find(fighter, Gear)
    for item in gear.worn if gear else (fighter,):
        if (held := world.find(item, Item)) and held.kind == weapon:
            return item
    return None


def hit_check(world: World, attacker: Entity, target: Entity, reach: Reach, weapon: str | None = None) -> HitCheck:
    is_hazard, armouring = world.has(attacker, Hazard), armouring_of(world, target, attacker)
    armour = armouring.modifiers if armouring.modifiers and not ability_of(world, attacker, HitsAt) else ()
    wording = "roll.hazard_hit" if is_hazard else f"roll.hit_{reach}"
    return HitCheck(
        "hit",
        text(wording, actor=name_of(world, attacker), target=name_of(world, target)),
        MAIN,
        need_to_hit(armouring.ac),
        actor=attacker,
        target=target,
        least_need=1,
        most_need=HIGHEST_NEED,
        modifiers=[Modifier(one.reason, -one.amount) for one in armour],
        odds_known=is_hazard or knows(world, target, "ac"),
        reach=reach,
        weapon=weapon,
        item=_wielded(world, attacker, weapon),
    )


def damage_of(
    world: World, attacker: Entity, target: Entity | None, weapon: str | None, span: tuple[int, int]
) -> Damaging:
    return world.emit(Damaging(attacker, target, weapon, span, item=_wielded(world, attacker, weapon)))


def damage_aimed_at(
    world: World, attacker: Entity, target: Entity, weapon: str | None, span: tuple[int, int]
) -> Damaging:
    """Return the damage as the party can foresee it, with nothing that a closed card would give away."""
    return world.emit(Damaging(attacker, None, weapon, span, aimed_at=target, item=_wielded(world, attacker, weapon)))


def attack(
    world: World, attacker: Entity, target: Entity, reach: Reach, weapon: str | None, span: tuple[int, int]
) -> bool:
    """Roll to hit and deal the damage. Return whether it hit."""
    return attack_with(world, hit_check(world, attacker, target, reach, weapon), span)


def attack_with(world: World, check: HitCheck, span: tuple[int, int]) -> bool:
    """Make an attack whose roll to hit has been built."""
    attacker, target, reach, weapon = check.actor, check.target, check.reach, check.weapon
    assert attacker
    assert target
    if world.has(target, Hazard):
        learn_fact(world, target, "ac")
    if is_proof(world, target):
        world.tell(text("news.proof", hazard=name_of(world, target)))
        return False
    if not world.roll(check):
        return False
    dice = rp_dice(span, damage_of(world, attacker, target, weapon, span).bonus)
    halves = world.throw(dice, "damage", Text("roll.damage"), actor=attacker, target=target, scale=HALVES)
    halves = world.emit(Landing(attacker, target, reach, weapon, halves)).halves
    wound(world, target, halves, attacker)
    world.emit(Struck(attacker, target, reach, weapon, halves, _wielded(world, attacker, weapon)))
    return True


class BonusSystem(System):
    """Adds the bonuses of class, quality and weapon to hits and damage. A spell's hit has the class bonus only."""

    @on(HitCheck)
    def add_hit_bonuses(self, world: World, check: HitCheck) -> None:
        if check.actor and world.has(check.actor, Hero):
            hero_class = class_of(world, check.actor)
            check.add(Text(hero_class.name), hero_class.hit_bonus)
            if quality := AIMED_BY.get(check.reach):
                check.add(quality_name(quality), modifier(world, check.actor, quality))
        if check.weapon:
            check.add(goods_name(world, check.weapon), world.content[Goods][check.weapon].hit_bonus)

    @on(Damaging)
    def add_damage_bonuses(self, world: World, damaging: Damaging) -> None:
        if world.has(damaging.attacker, Hero):
            hero_class = class_of(world, damaging.attacker)
            damaging.modifiers.append(Modifier(Text(hero_class.name), hero_class.damage_bonus))
        if damaging.weapon:
            goods = world.content[Goods][damaging.weapon]
            damaging.modifiers.append(Modifier(Text(goods.name), goods.damage_bonus))


def shown_damage(damaging: Damaging) -> tuple[int | float, int | float]:
    return printed(damaging.span[0] + damaging.bonus), printed(damaging.span[1] + damaging.bonus)
