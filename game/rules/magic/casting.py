"""Casting spells. One may be cast at any moment where it has an effect."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from engine import Bounds, Check, Entity, Offer, Prompt, System, Text, World, command, offers, on, text
from engine.scenes.choices import Choosing
from engine.values.frozen import frozen
from game.rules.castle.components import AtChest
from game.rules.combat.blows.hit_and_damage import hit_check
from game.rules.combat.blows.luck_rolls import luck_check
from game.rules.combat.closed_cards import learn_fact
from game.rules.combat.components import Battle, CastInRound, HeroTurn, Meeting, Pursuit
from game.rules.combat.events import BattleEnded, Spreading
from game.rules.combat.fighters import current_battle
from game.rules.combat.rounds import end_turn
from game.rules.core.components import Leisure
from game.rules.core.dice import MAIN, range_dice
from game.rules.core.naming import name_of
from game.rules.heroes.party import living
from game.rules.items.components import Gambling
from game.rules.land.components import AtTemple
from game.rules.magic.aims import Aim, Source, aims_of, tags_of
from game.rules.magic.content import Spell
from game.rules.magic.effects import Effect
from game.rules.magic.events import SpellSpent
from game.rules.magic.spell_uses import castable, known_spell, spend_use, uses_left

CASTING_PROMPTS = (Leisure, HeroTurn, Pursuit, Meeting, AtChest, AtTemple, Gambling, Choosing)


@command("cast")
@frozen
class Cast:
    """Cast a spell. One for "up to" so many hazards falls on `count`: `target`, and then the others in order."""

    hero: Entity
    spell: str
    target: Entity | None = None
    count: int = 1


@dataclass(slots=True)
class Preparing:
    """A proposal of what a spell would do here and now, how that is worded, and why it cannot be cast."""

    hero: Entity
    spell: str
    effects: tuple[Effect, ...]
    about: Text
    barred: Text | None = None


def prepared(world: World, hero: Entity, name: str) -> Preparing:
    spell = world.content[Spell][name]
    return world.emit(Preparing(hero, name, spell.effect, Text(spell.about)))


def heroes_who_may_act(world: World, prompt: Prompt) -> list[Entity]:
    return [prompt.hero] if isinstance(prompt, HeroTurn | Pursuit) else living(world)


def _why_not_cast(world: World, hero: Entity, spell: Spell) -> Text | None:
    battle = world.nearest(Battle)
    if battle and not spell.resist and world.find(hero, CastInRound) == CastInRound(battle[1].round):
        return Text("barred.one_spell_a_round")
    return None


def _can_cast_during(world: World, prompt: Prompt, spell: Spell) -> bool:
    """Return whether a spell may be cast now. One aimed at hazards replaces a blow, so it waits for round 1."""
    if isinstance(prompt, Pursuit):
        return spell.resist is not None
    return not spell.resist or (isinstance(prompt, HeroTurn) and current_battle(world).round > 0)


def _detail(spell: Spell, about: Text) -> Text:
    if not spell.resist:
        return about
    ways = sum(total >= spell.resist for total in MAIN.totals)
    return text("detail.resisted", about=about, n=spell.resist, ways=ways)


def _odds(world: World, hero: Entity, spell: Spell, aim: Aim) -> Check | None:
    return hit_check(world, hero, aim.target, "spell") if spell.resist and aim.target else aim.check


def resistance_to(world: World, given: object) -> Check | None:
    """Return the luck roll by which the target escapes, if this command is a spell that allows one."""
    if isinstance(given, Cast) and given.target and (resist := world.content[Spell][given.spell].resist):
        return _resistance(world, given.target, resist)
    return None


def _resistance(world: World, hazard: Entity, need: int) -> Check:
    check = luck_check(world, hazard, need)
    check.about = text("roll.resist", hazard=name_of(world, hazard))
    return check


class CastingSystem(System):
    @offers(Cast, during=CASTING_PROMPTS)
    def offer_cast(self, world: World, prompt: Prompt, wanted: Cast | None = None) -> Iterator[Offer]:
        for hero in heroes_who_may_act(world, prompt):
            for name in castable(world, hero) if not wanted or wanted.hero == hero else ():
                if (not wanted or wanted.spell == name) and _can_cast_during(world, prompt, world.content[Spell][name]):
                    yield from self._offers_of_spell(world, prompt, hero, name)

    def _offers_of_spell(self, world: World, prompt: Prompt, hero: Entity, name: str) -> Iterator[Offer]:
        spell, known = world.content[Spell][name], known_spell(world, hero, name)
        here = prepared(world, hero, name)
        aims = aims_of(world, here.effects, Source(hero, name))
        uses = known and uses_left(world, known)
        title = text("name.spell_uses", spell=Text(spell.name), n=uses) if uses else Text(spell.name)
        if not isinstance(prompt, HeroTurn | Pursuit):
            title = text("name.heros", hero=name_of(world, hero), thing=title)
        most = min(spell.up_to, len(aims))
        for target, (aim, *_) in aims.items():
            label = aim.label or (name_of(world, target) if target else None)
            yield Offer(
                Cast(hero, name, target, most),
                label or title,
                (Text("menu.spells"), title) if label else (Text("menu.spells"),),
                _detail(spell, here.about),
                barred=here.barred or _why_not_cast(world, hero, spell),
                odds=partial(_odds, world, hero, spell, aim),
                tags=tags_of(here.effects),
                free={"count": Bounds(1, most)} if most > 1 else {},
            )

    @on(Cast)
    def cast(self, world: World, cast: Cast) -> None:
        spell = world.content[Spell][cast.spell]
        aims = aims_of(world, prepared(world, cast.hero, cast.spell).effects, Source(cast.hero, cast.spell))
        world.tell(text("news.casts", hero=name_of(world, cast.hero), spell=Text(spell.name)))
        if spell.resist and cast.target:
            end_turn(world)
            self._cast_at_hazards(world, cast, cast.target, spell.resist, aims)
            return
        spend_use(world, cast.hero, cast.spell)
        world.emit(SpellSpent(cast.hero, cast.spell))
        if battle := world.nearest(Battle):
            world.set(cast.hero, CastInRound(battle[1].round))
        for aim in aims[cast.target]:
            aim.act()

    def _cast_at_hazards(
        self, world: World, cast: Cast, first: Entity, resist: int, aims: dict[Entity | None, list[Aim]]
    ) -> None:
        """Make one hit roll, and then each victim's luck roll. A miss spends no use."""
        learn_fact(world, first, "ac")
        if not world.roll(hit_check(world, cast.hero, first, "spell")):
            return
        spend_use(world, cast.hero, cast.spell)
        world.emit(SpellSpent(cast.hero, cast.spell))
        count, rolled = cast.count, world.content[Spell][cast.spell].rolled
        if rolled:
            count = world.throw(range_dice(*rolled), "victims", Text("roll.victims"), actor=cast.hero)
        victims = sorted(filter(None, aims), key=lambda hazard: hazard != first)
        for victim in world.emit(Spreading(cast.hero, cast.spell, victims)).victims[:count]:
            if not world.roll(_resistance(world, victim, resist)):
                for aim in aims[victim]:
                    aim.act()

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, CastInRound)
