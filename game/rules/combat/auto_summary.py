"""Sums up an auto-battle in one line, when it stops or the battle ends."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on, text
from game.rules.combat.components import AutoTally, Hazard
from game.rules.combat.events import BattleEnded, RoundBegan
from game.rules.core.naming import name_of
from game.rules.core.units import printed
from game.rules.heroes.components import Experience, Party, RiskPoints
from game.rules.heroes.events import Felled


def begin_tally(world: World, round_: int) -> None:
    if not world.has(ROOT, AutoTally):
        world.set(ROOT, AutoTally(int(round_ > 0), 0, _xp(world), _rp(world)))


def sum_up(world: World, *, is_over: bool = False) -> None:
    """Tell the tally, if one is kept, and end it. In mid-battle an empty one is not told."""
    if not (tally := world.find(ROOT, AutoTally)):
        return
    world.remove(ROOT, AutoTally)
    losses = [
        text("news.auto_loss", hero=name_of(world, hero), rp=printed(before - now))
        for hero, before, now in zip(world.the(Party).heroes, tally.rp, _rp(world), strict=False)
        if now < before
    ]
    cost = text("news.auto_losses", who=losses) if losses else Text("news.auto_unhurt")
    counts = {"rounds": max(tally.rounds, 1), "slain": tally.slain, "xp": _xp(world) - tally.xp}
    if is_over or losses or tally.slain:
        figures = [text(f"news.auto_{name}", n=n) for name, n in counts.items() if n > 0]
        world.tell(text("news.auto_summary", figures=figures, cost=cost), "perk")


def _xp(world: World) -> int:
    return sum(world.get(hero, Experience).xp for hero in world.the(Party).heroes)


def _rp(world: World) -> tuple[int, ...]:
    return tuple(max(world.get(hero, RiskPoints).now, 0) for hero in world.the(Party).heroes)


class AutoSummarySystem(System):
    @on(RoundBegan)
    def count_round(self, world: World, _began: RoundBegan) -> None:
        if tally := world.find(ROOT, AutoTally):
            world.set(ROOT, replace(tally, rounds=tally.rounds + 1))

    @on(Felled)
    def count_kill(self, world: World, felled: Felled) -> None:
        if (tally := world.find(ROOT, AutoTally)) and world.has(felled.target, Hazard):
            world.set(ROOT, replace(tally, slain=tally.slain + 1))

    @on(BattleEnded)
    def sum_up_battle(self, world: World, _ended: BattleEnded) -> None:
        sum_up(world, is_over=True)
