"""Effects that heal, harm, change or enrich a hero."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import Entity, System, Text, World, answers, text
from game.rules.combat.fighters import standing_heroes
from game.rules.core.dice import throw_rp
from game.rules.core.naming import goods_name, name_of
from game.rules.core.units import printed
from game.rules.heroes.components import Experience, Fallen, RiskPoints
from game.rules.heroes.levels import award_xp, next_level
from game.rules.heroes.party import fallen
from game.rules.heroes.qualities import alter_quality
from game.rules.heroes.wounds import fell, heal, revive, rp_lost, wound
from game.rules.items.inventory import add_item, find_in_party, find_item, use_up
from game.rules.items.money import add_coins
from game.rules.magic import effects
from game.rules.magic.aims import Aim, Source
from game.rules.magic.spell_uses import known_spell, update_known_spell


def _name_with_rp(world: World, hero: Entity) -> Text:
    points = world.get(hero, RiskPoints)
    return text("name.patient", hero=name_of(world, hero), now=printed(points.now), most=printed(points.most))


class HealingSystem(System):
    @answers(effects.Heal)
    def heal(self, world: World, effect: effects.Heal, _source: Source) -> Iterator[Aim]:
        ingredient = find_in_party(world, effect.with_) if effect.with_ else None

        def act(hero: Entity) -> None:
            if ingredient:
                use_up(world, ingredient)
            about = text("roll.healing", hero=name_of(world, hero))
            heal(world, hero, None if effect.heal == "full" else throw_rp(world, effect.heal, "healing", about, hero))

        for hero in standing_heroes(world) if ingredient or not effect.with_ else ():
            if rp_lost(world, hero):
                yield Aim(hero, partial(act, hero), _name_with_rp(world, hero))

    @answers(effects.Invigorate)
    def invigorate(self, world: World, effect: effects.Invigorate, source: Source) -> Iterator[Aim]:
        known = known_spell(world, source.hero, source.spell or "")
        may_raise = known is None or known.raises_spent < known.picks

        def act(hero: Entity) -> None:
            points = world.get(hero, RiskPoints)
            if may_raise and points.now + effect.invigorate > points.most:
                world.set(hero, replace(points, most=points.now + effect.invigorate))
                if spell := known_spell(world, source.hero, source.spell or ""):
                    update_known_spell(world, source.hero, replace(spell, raises_spent=spell.raises_spent + 1))
            heal(world, hero, effect.invigorate)

        for hero in standing_heroes(world):
            if may_raise or rp_lost(world, hero):
                yield Aim(hero, partial(act, hero), _name_with_rp(world, hero))

    @answers(effects.Revive)
    def revive(self, world: World, effect: effects.Revive, _source: Source) -> Iterator[Aim]:
        for hero in fallen(world):
            if world.get(hero, Fallen).fate == effect.revive:
                yield Aim(hero, partial(revive, world, hero))


class DraughtSystem(System):
    @answers(effects.Poison)
    def poison(self, world: World, effect: effects.Poison, source: Source) -> Iterator[Aim]:
        if effect.poison == "deadly":
            yield Aim(None, partial(fell, world, source.hero, "dead"))
        else:
            yield Aim(None, partial(wound, world, source.hero, effect.poison))

    @answers(effects.Alter)
    def alter(self, world: World, effect: effects.Alter, source: Source) -> Iterator[Aim]:
        yield Aim(None, partial(alter_quality, world, source.hero, effect.alter, effect.by))

    @answers(effects.Enlighten)
    def enlighten(self, world: World, _effect: effects.Enlighten, source: Source) -> Iterator[Aim]:
        level, xp = next_level(world, source.hero), world.get(source.hero, Experience).xp
        if level and xp < level.xp:
            yield Aim(None, partial(award_xp, world, [source.hero], level.xp - xp))


class ConjuringSystem(System):
    @answers(effects.Gold)
    def conjure_gold(self, world: World, effect: effects.Gold, source: Source) -> Iterator[Aim]:
        def act() -> None:
            add_coins(world, source.hero, conjured=effect.gold)
            world.tell(text("news.conjured", n=effect.gold), "gain")

        yield Aim(None, act)

    @answers(effects.Conjure)
    def conjure(self, world: World, effect: effects.Conjure, source: Source) -> Iterator[Aim]:
        def act() -> None:
            add_item(world, source.hero, effect.conjure, conjured=True)
            name = name_of(world, source.hero)
            world.tell(text("news.takes", hero=name, item=goods_name(world, effect.conjure)), "gain")

        if not find_item(world, source.hero, effect.conjure):
            yield Aim(None, act)

    @answers(effects.Ward)
    @answers(effects.Advise)
    def no_aims(self, _world: World, _effect: effects.Effect, _source: Source) -> tuple[Aim, ...]:
        return ()
