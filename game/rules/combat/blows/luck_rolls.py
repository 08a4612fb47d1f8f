"""Luck rolls, the wards that spare them, and what a failed one costs."""

from engine import Entity, System, Text, World, on, text
from game.rules.combat.components import Hazard, PendingLuck
from game.rules.combat.events import LuckCheck, Warding
from game.rules.combat.fighters import is_standing
from game.rules.core.dice import HIGHEST_NEED, MAIN, throw_rp
from game.rules.core.naming import name_of, spell_name
from game.rules.core.units import HALVES, Harm
from game.rules.heroes.components import Hero
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier, quality_name
from game.rules.heroes.wounds import fell, wound
from game.rules.items.inventory import owned
from game.rules.magic.effects import Ward
from game.rules.magic.spell_uses import castable_effects, known_spell, spend_use, uses_left

WOUNDING_HARMS: tuple[Harm, ...] = ("poison", "paralysis", "acid", "fire", "gas")
HARM_COSTS = (1 * HALVES, 18 * HALVES)


def luck_check(world: World, victim: Entity, need: int, harm: Harm | None = None) -> LuckCheck:
    about = text("roll.luck", hero=name_of(world, victim))
    return LuckCheck("luck", about, MAIN, need, actor=victim, least_need=1, most_need=HIGHEST_NEED, harm=harm)


def ward_of(world: World, victim: Entity, harm: Harm, source: Entity | None, *, is_real: bool) -> Text | None:
    return world.emit(Warding(victim, harm, source, is_real)).saved_by


def ward_spells(world: World, fighter: Entity) -> dict[str, tuple[Text, int]]:
    """Return the name and the uses left of each of a fighter's ward spells that can run out."""
    known = (known_spell(world, fighter, spell) for spell, _ in castable_effects(world, fighter, Ward))
    return {one.spell: (spell_name(world, one.spell), uses) for one in known if one and (uses := uses_left(world, one))}


def try_luck(world: World, victim: Entity, need: int, harm: Harm | None, source: Entity | None = None) -> bool:
    """Try a ward and then a luck roll. Return whether the victim is saved."""
    if harm and (ward := ward_of(world, victim, harm, source, is_real=True)):
        world.tell(text("news.warded", hero=name_of(world, victim), ward=ward))
        return True
    check = luck_check(world, victim, need, harm)
    check.target = source
    return world.roll(check)


def suffer(world: World, victim: Entity, harm: Harm, source: Entity | None = None) -> None:
    """Apply a failed luck roll. Poison, paralysis and breath cost 1–18 RP, and the rest kill."""
    if harm in WOUNDING_HARMS:
        wound(world, victim, throw_rp(world, HARM_COSTS, "harm", Text(f"harm.{harm}"), source, victim), source)
    else:
        fell(world, victim, "petrified" if harm == "petrification" else "dead", source, is_outright=True)


class LuckSystem(System):
    @on(PendingLuck)
    def roll_luck(self, world: World, luck: PendingLuck) -> None:
        if is_standing(world, luck.victim) and not try_luck(world, luck.victim, luck.need, luck.harm, luck.source):
            suffer(world, luck.victim, luck.harm, luck.source)

    @on(LuckCheck)
    def add_luck_bonuses(self, world: World, check: LuckCheck) -> None:
        if check.actor and world.has(check.actor, Hero):
            hero_class = class_of(world, check.actor)
            check.add(quality_name("wisdom"), modifier(world, check.actor, "wisdom"))
            check.add(Text(hero_class.name), hero_class.luck_bonus)


class WardSystem(System):
    """A ward saves its owner without a roll. Class immunity and magic things come first, as a spell spends a use."""

    @on(Warding)
    def find_ward(self, world: World, warding: Warding) -> None:
        hero, hazard = warding.victim, world.find(warding.source, Hazard)
        if warding.saved_by or not world.has(hero, Hero):
            return
        if hazard and class_of(world, hero).immune.get(hazard.card) == warding.harm:
            warding.saved_by = Text(class_of(world, hero).name)
            return
        for _, goods in owned(world, hero):
            if any(isinstance(effect, Ward) and warding.harm in effect.ward for effect in goods.effect):
                warding.saved_by = Text(goods.name)
                return
        for spell, ward in castable_effects(world, hero, Ward):
            if warding.harm in ward.ward:
                warding.saved_by = spell_name(world, spell)
                if warding.is_real:
                    spend_use(world, hero, spell)
                return
