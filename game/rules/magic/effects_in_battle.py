"""Effects that help the party in a battle, or out of one."""

from collections.abc import Iterator
from functools import partial

from engine import Check, Dice, System, Text, World, answers, on, text
from game.rules.combat.blows.armour_class import armour_class
from game.rules.combat.components import Battle, Boosts, Invisible, Meeting, Phantom
from game.rules.combat.events import BattleEnded
from game.rules.combat.fighters import amend_battle, current_battle, is_at_peace
from game.rules.combat.flight import escape_together
from game.rules.combat.meetings.bands import get_away_from
from game.rules.core.naming import name_of
from game.rules.heroes.components import Hero, RiskPoints, Scores
from game.rules.heroes.qualities import HIGHEST_SCORE, boost_quality, score
from game.rules.items.components import Gear
from game.rules.magic import effects
from game.rules.magic.aims import Aim, Source


class EscapeSystem(System):
    @answers(effects.Escape)
    def escape(self, world: World, effect: effects.Escape, source: Source) -> Iterator[Aim]:
        sides = effect.fails_one_in
        check = Check("escape", Text("roll.escape"), Dice((sides,)), 2, actor=source.hero) if sides else None

        def act() -> None:
            if check and not world.roll(check):
                return
            if world.nearest(Battle):
                escape_together(world)
            else:
                meeting = world.finish(Meeting)
                world.tell(Text("news.escaped"))
                get_away_from(world, meeting.band, meeting.branches, alert=True)

        if not is_at_peace(world):
            yield Aim(None, act, check=check)

    @answers(effects.StrikeFirst)
    def strike_first(self, world: World, _effect: effects.StrikeFirst, _source: Source) -> Iterator[Aim]:
        def act() -> None:
            amend_battle(world, party_first=True)
            world.tell(Text("news.party_first"))

        if world.nearest(Battle) and current_battle(world).party_first is None:
            yield Aim(None, act)


class BlessingSystem(System):
    """Effects that fall on the caster and last one battle."""

    @answers(effects.Boost)
    def boost(self, world: World, effect: effects.Boost, source: Source) -> Iterator[Aim]:
        if world.nearest(Battle) and score(world, source.hero, effect.boost) < HIGHEST_SCORE:
            yield Aim(None, partial(boost_quality, world, source.hero, effect.boost, effect.by))

    @answers(effects.Hide)
    def hide(self, world: World, _effect: effects.Hide, source: Source) -> Iterator[Aim]:
        """Make a hero invisible. A bottle drunk at leisure keeps for the next battle."""

        def act() -> None:
            world.set(source.hero, Invisible())
            world.tell(text("news.invisible", hero=name_of(world, source.hero)), "gain")

        if (world.nearest(Battle) or not source.spell) and not world.has(source.hero, Invisible):
            yield Aim(None, act)

    @answers(effects.Phantoms)
    def make_phantoms(self, world: World, effect: effects.Phantoms, source: Source) -> Iterator[Aim]:
        """Make phantoms with the caster's present RP and AC, weapon and qualities. They strike from this round on."""

        def act() -> None:
            caster, battle = source.hero, current_battle(world)
            points = world.get(caster, RiskPoints).now
            likeness = [world.find(caster, kind) for kind in (Hero, Scores, Gear, Boosts)]
            parts = (Phantom(caster, armour_class(world, caster)), RiskPoints(points, points), *filter(None, likeness))
            phantoms = tuple(world.spawn(*parts) for _ in range(effect.phantoms))
            queue = (*phantoms, *battle.queue) if battle.round else battle.queue
            amend_battle(world, allies=(*battle.allies, *phantoms), queue=queue)
            world.tell(text("news.phantoms", n=effect.phantoms), "gain")

        if world.nearest(Battle):
            yield Aim(None, act)

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Boosts, Invisible)
