"""Judges a finished game on the whole land: its ending, its feats and its score."""

from dataclasses import replace

from engine import ROOT, Begin, System, Text, World, answers, on, text
from engine.scenes.interpreter import Scene, all_hold
from engine.turns.agenda import Ended
from game.rules.combat.components import Battle
from game.rules.core.components import Defeat
from game.rules.core.options import curse_of, played_alone
from game.rules.heroes.components import Hero
from game.rules.heroes.events import Enlisted
from game.rules.land.components import Calendar, Seals
from game.rules.land.events import Rested
from game.rules.magic.events import SpellSpent
from game.rules.story.components import Chronicle, Conduct, Verdict
from game.rules.story.conditions import AtMost
from game.rules.story.content import Ending, Feat
from game.rules.story.verbs import End

POINTS_A_SEAL, POINTS_A_WIN, POINTS_A_DAY, LAST_DAY_THAT_SCORES = 1000, 5000, 100, 42
CURSES_TO_DOUBLE = 10


def score_of(world: World, verdict: Verdict) -> int:
    """Return the points for seals, a win, the days that it saved and its feats. Each curse adds a tenth."""
    points = POINTS_A_SEAL * len(world.the(Seals).taken) + sum(world.content[Feat][one].points for one in verdict.feats)
    if world.find(ROOT, Ended) == Ended("won"):
        points += POINTS_A_WIN + POINTS_A_DAY * max(LAST_DAY_THAT_SCORES - world.the(Calendar).day, 0)
    return points * (CURSES_TO_DOUBLE + curse_of(world.option("curse"))) // CURSES_TO_DOUBLE


def _fits(world: World, written: Ending | Feat) -> bool:
    scene = Scene("")
    return all_hold(world, written.if_, scene) and not any(world.ask(one, scene) for one in written.unless)


class ConductSystem(System):
    before = ("base.Beginning",)

    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        world.set(ROOT, Conduct())

    @on(Enlisted)
    def note_hero(self, world: World, enlisted: Enlisted) -> None:
        if conduct := world.find(ROOT, Conduct):
            world.set(ROOT, replace(conduct, classes=(*conduct.classes, world.get(enlisted.hero, Hero).hero_class)))

    @on(SpellSpent)
    def note_spell(self, world: World, _spent: SpellSpent) -> None:
        if (conduct := world.find(ROOT, Conduct)) and world.nearest(Battle):
            world.set(ROOT, replace(conduct, spells=conduct.spells + 1))

    @on(Rested)
    def note_night(self, world: World, _rested: Rested) -> None:
        if conduct := world.find(ROOT, Conduct):
            world.set(ROOT, replace(conduct, inn_nights=conduct.inn_nights + 1))

    @answers(AtMost)
    def is_at_most(self, world: World, condition: AtMost, _scene: Scene) -> bool:
        if not (conduct := world.find(ROOT, Conduct)):
            return False
        chronicle = world.find(ROOT, Chronicle) or Chronicle()
        counts = {
            "kills": chronicle.hazards_felled,
            "falls": sum(deed.kind != "seal" for deed in chronicle.deeds),
            "battles": chronicle.battles,
            "heroes": len(conduct.classes),
            "classes": len(set(conduct.classes)),
            "spells": conduct.spells,
            "inn_nights": conduct.inn_nights,
        }
        return all(counts[name] <= most for name, most in condition.at_most.items())


class VerdictSystem(System):
    """The ending and the feats are marked on the run, so that `verify` checks them and the codex can read them."""

    after = ("base.Seal", "base.Falling")

    @on(End)
    @on(Defeat)
    def judge(self, world: World, _end: End | Defeat) -> None:
        if played_alone(world) or not world.has(ROOT, Seals) or not (ended := world.find(ROOT, Ended)):
            return
        endings = (
            name for name, one in world.content[Ending].items() if one.outcome == ended.outcome and _fits(world, one)
        )
        ending = next(endings, None)
        feats = world.content[Feat] if ended.outcome == "won" and world.has(ROOT, Conduct) else {}
        done = tuple(name for name, feat in feats.items() if feat.ending in (None, ending) and _fits(world, feat))
        world.set(ROOT, Verdict(ending, done))
        if ending:
            world.mark("ending", ending)
        for name in done:
            world.mark("feat", name, Text(feats[name].name))
            world.tell(text("news.feat", feat=Text(feats[name].name)), "gain")
