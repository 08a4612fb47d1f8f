"""Abilities that make some weapons better against a hazard, and others worse."""

from engine import Check, Entity, System, Text, World, on, text
from engine.turns.dice import Modifier
from game.rules.combat.abilities.content import HalfFrom, HurtBy, NothingFrom, SlainBy
from game.rules.combat.abilities.lookup import ability_of, names_of_weapon, show_ability
from game.rules.combat.blows.hit_and_damage import melee_weapon
from game.rules.combat.closed_cards import knows
from game.rules.combat.events import Damaging, Landing, Reach, Struck, Targeting
from game.rules.combat.fighters import is_standing, standing_friends, standing_heroes
from game.rules.core.dice import MAIN
from game.rules.core.naming import goods_name, name_of
from game.rules.heroes.components import Hero
from game.rules.heroes.wounds import fell
from game.rules.items.components import Item
from game.rules.items.content import Goods
from game.rules.items.inventory import goods_of, next_shot, worn


def defies_every_weapon(world: World, hazard: Entity) -> bool:
    """Return whether the party knows that nothing it has in hand can harm this hazard."""
    if not ability_of(world, hazard, NothingFrom):
        return False
    arms: list[tuple[Entity, Reach]] = [(friend, "melee") for friend in standing_friends(world)]
    arms += [(hero, "missile") for hero in standing_heroes(world) if _has_loaded_bow(world, hero)]
    return all(is_known_useless(world, fighter, reach, hazard) for fighter, reach in arms)


def known_damage(world: World, damaging: Damaging, hazard: Entity, reach: Reach) -> tuple[int, int]:
    """Return the least and the most that a hit deals this hazard, by the abilities that the party knows of."""
    low, high = (end + damaging.bonus for end in damaging.span)
    weapon, hurt_by, tough = damaging.weapon, ability_of(world, hazard, HurtBy), ability_of(world, hazard, HalfFrom)
    if weapon and hurt_by and knows(world, hazard, "abilities", hurt_by.key):
        low, high = (end + _extra_damage(world, hurt_by, weapon) for end in (low, high))
    is_halved = tough and not names_of_weapon(world, weapon, reach).isdisjoint(tough.half_from)
    if tough and is_halved and knows(world, hazard, "abilities", tough.key):
        return _halved(low), _halved(high)
    return low, high


def _halved(halves: int) -> int:
    return (halves + 1) // 2


def _has_loaded_bow(world: World, hero: Entity) -> bool:
    bow = worn(world, hero, "missile")
    return bow is not None and "siege" not in goods_of(world, bow).tags and next_shot(world, hero) is not None


def is_known_useless(world: World, fighter: Entity, reach: Reach, hazard: Entity) -> bool:
    proof = ability_of(world, hazard, NothingFrom)
    if not proof or reach == "spell" or not knows(world, hazard, "abilities", proof.key):
        return False
    if reach == "melee":
        weapon = melee_weapon(world, fighter)[0]
    else:
        bow = worn(world, fighter, "missile") if world.has(fighter, Hero) else None
        weapon = world.get(bow, Item).kind if bow else None
    return not names_of_weapon(world, weapon, reach).isdisjoint(proof.nothing_from)


def _extra_damage(world: World, hurt_by: HurtBy, weapon: str) -> int:
    """Return what a weapon deals more. The reach is not yet known, so it is taken from the sort of weapon."""
    names = names_of_weapon(world, weapon, "missile" if world.content[Goods][weapon].ammunition else "melee")
    return sum(extra for name, extra in hurt_by.hurt_by.items() if name in names)


class HideSystem(System):
    @on(Targeting)
    def drop_immune_targets(self, world: World, targeting: Targeting) -> None:
        """Drop the targets that a weapon is known not to harm, so that neither offers nor auto-battle pick them."""
        fighter, reach = targeting.attacker, targeting.reach
        targeting.targets = [one for one in targeting.targets if not is_known_useless(world, fighter, reach, one)]

    @on(Damaging)
    def add_extra_damage(self, world: World, damaging: Damaging) -> None:
        if damaging.weapon and (hurt_by := ability_of(world, damaging.target, HurtBy)):
            damaging.modifiers.append(Modifier(Text("edge.hurt_by"), _extra_damage(world, hurt_by, damaging.weapon)))

    @on(Landing)
    def reduce_damage(self, world: World, landing: Landing) -> None:
        hazard, weapon = landing.target, landing.weapon
        names = names_of_weapon(world, weapon, landing.reach)
        if (proof := ability_of(world, hazard, NothingFrom)) and not names.isdisjoint(proof.nothing_from):
            landing.halves = 0
            show_ability(world, hazard, proof)
        elif (tough := ability_of(world, hazard, HalfFrom)) and not names.isdisjoint(tough.half_from):
            landing.halves = _halved(landing.halves)
            show_ability(world, hazard, tough, "event")
        elif weapon and (hurt_by := ability_of(world, hazard, HurtBy)) and _extra_damage(world, hurt_by, weapon):
            show_ability(world, hazard, hurt_by, "gain", weapon=goods_name(world, weapon))

    @on(Struck)
    def slay_outright(self, world: World, struck: Struck) -> None:
        hazard = struck.target
        if not (doom := ability_of(world, hazard, SlainBy)) or not is_standing(world, hazard):
            return
        names = names_of_weapon(world, struck.weapon, struck.reach)
        if needs := [need for name, need in doom.slain_by.items() if name in names]:
            about = text("roll.outright", hazard=name_of(world, hazard))
            if world.roll(Check("outright", about, MAIN, min(needs), actor=struck.attacker, target=hazard)):
                show_ability(world, hazard, doom, "gain")
                fell(world, hazard, "dead", struck.attacker)
