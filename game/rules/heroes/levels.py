"""XP, levels, and the spells that come with them."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.components import Battle
from game.rules.combat.events import BattleEnded
from game.rules.core.dice import D6
from game.rules.core.naming import name_of, spell_name
from game.rules.core.options import played_alone
from game.rules.core.units import HALVES
from game.rules.heroes.components import Experience, Fallen, Learning, Rising, RiskPoints
from game.rules.heroes.content import Level
from game.rules.heroes.events import LevelGained
from game.rules.heroes.party import class_of, living
from game.rules.land.components import Seals
from game.rules.magic.content import Spell
from game.rules.magic.spell_uses import known_spell, learn


@command("learn")
@frozen
class Learn:
    hero: Entity
    spell: str


def next_level(world: World, hero: Entity) -> Level | None:
    levels, level = class_of(world, hero).levels, world.get(hero, Experience).level
    return levels[level] if level < len(levels) else None


def award_xp(world: World, heroes: list[Entity], xp: int) -> None:
    """Give or take XP. Lost XP takes no level, and levels earned in a battle are taken when it is over."""
    if not xp or not heroes:
        return
    for hero in heroes:
        experience = world.get(hero, Experience)
        world.set(hero, replace(experience, xp=max(experience.xp + xp, 0)))
    if len(heroes) == 1:
        world.tell(text("news.xp", hero=name_of(world, heroes[0]), xp=xp), "gain" if xp > 0 else "harm")
    else:
        world.tell(text("news.xp_each", xp=xp), "gain" if xp > 0 else "harm")
    if not world.nearest(Battle):
        take_earned_levels(world, heroes)


def take_earned_levels(world: World, heroes: list[Entity]) -> None:
    if rising := [Rising(hero) for hero in heroes if _has_earned_level(world, hero)]:
        world.push(*rising)


def _has_earned_level(world: World, hero: Entity) -> bool:
    level = next_level(world, hero)
    return level is not None and world.get(hero, Experience).xp >= level.xp and not world.has(hero, Fallen)


class LevelSystem(System):
    """Each level adds a d6 to current and maximum RP, and may bring a spell of its level or lower."""

    @on(BattleEnded)
    def rise_after_battle(self, world: World, _ended: BattleEnded) -> None:
        take_earned_levels(world, living(world))

    @on(Rising)
    def rise(self, world: World, rising: Rising) -> None:
        hero, level = rising.hero, next_level(world, rising.hero)
        if level is None or not _has_earned_level(world, hero):
            return
        experience, points, name = world.get(hero, Experience), world.get(hero, RiskPoints), name_of(world, hero)
        world.tell(text("news.level", hero=name, level=experience.level + 1), "gain")
        gain = HALVES * world.throw(D6, "level", text("roll.level", hero=name), actor=hero)
        world.set(
            hero, replace(experience, level=experience.level + 1), RiskPoints(points.now + gain, points.most + gain)
        )
        world.emit(LevelGained(hero, experience.level + 1))
        world.push(*([Learning(hero, level.spell)] if level.spell else []), Rising(hero))

    @on(Learning)
    def skip_needless_learning(self, world: World, prompt: Learning) -> None:
        # The seal of a castle played alone ends the game, and a new spell would only hold the ending up.
        is_over = played_alone(world) in world.the(Seals).taken
        if is_over or world.has(prompt.hero, Fallen) or not any(self.offer_learn(world, prompt)):
            world.finish(Learning)

    @offers(Learn, during=Learning)
    def offer_learn(self, world: World, prompt: Learning) -> Iterator[Offer]:
        spells = [(name, spell) for name, spell in world.content[Spell].items() if spell.level <= prompt.level]
        for name, spell in sorted(spells, key=lambda pair: -pair[1].level):
            is_known = known_spell(world, prompt.hero, name) is not None
            if spell.uses is None and is_known:
                continue
            wording = "do.learn_more" if is_known else "do.learn" if spell.uses else "do.learn_unlimited"
            label = text(wording, spell=Text(spell.name), level=spell.level, uses=spell.uses or 0)
            yield Offer(Learn(prompt.hero, name), label, detail=Text(spell.about))

    @on(Learn)
    def learn_spell(self, world: World, pick: Learn) -> None:
        world.finish(Learning)
        learn(world, pick.hero, pick.spell)
        world.tell(text("news.learns", hero=name_of(world, pick.hero), spell=spell_name(world, pick.spell)), "gain")
