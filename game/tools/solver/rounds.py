"""Playing a round of a hard battle several ways, and keeping the one that leaves the party best off."""

from collections.abc import Callable
from contextlib import suppress
from math import isqrt

from engine import Entity, World
from engine.errors import IllegalCommand
from game.client.model import Command
from game.rules.combat.components import Battle
from game.rules.combat.fighters import standing_hazards
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.party import living
from game.tools.solver.perturbation import Whims
from game.tools.solver.undo_history import UndoHistory

WAYS_TRIED = 8
# In the points of `_standing`, where a hero's RP are worth up to 100.
A_LIFE = 150
ALL_THE_HAZARDS = 400


def round_of(world: World) -> tuple[Entity, int] | None:
    """Which battle, and which round of it."""
    battle = world.nearest(Battle)
    return (battle[0], battle[1].round) if battle else None


def has_just_fled(world: World) -> bool:
    return any(line.text.id == "news.escaped" for line in world.news)


def play_best_round(world: World, history: UndoHistory, whims: Whims, decide: Callable[[], Command]) -> None:
    """The first way is as `decide` says. Each of the others is the best so far, with one command changed."""
    start, this_round = len(history), round_of(world)
    hazards_rp = sum(world.get(hazard, RiskPoints).most for hazard in standing_hazards(world))

    def play(plan: list[Command], changed: int | None = None) -> list[Command]:
        history.go_back_to(start)
        while round_of(world) == this_round:
            turn = len(history) - start
            if turn < len(plan):
                # After a change, the plan's target may have fallen already.
                with suppress(IllegalCommand):
                    history.apply(whims.other_than(plan[turn], is_in_battle=True) if turn == changed else plan[turn])
                    continue
            history.apply(decide())
        return history.commands(since=start)

    best, best_standing = play([]), _standing(world, hazards_rp)
    if any(command["do"] == "flee" for command in best):
        return
    for _ in range(WAYS_TRIED - 1):
        way = play(best, whims.below(len(best)))
        if (standing := _standing(world, hazards_rp)) > best_standing:
            best, best_standing = way, standing
    play(best)


def _standing(world: World, hazards_rp: int) -> int:
    """A hero's last RP count for more than the first, hence the root. An escape is worse than a round wasted."""
    heroes = (world.get(hero, RiskPoints) for hero in living(world))
    hazards = standing_hazards(world) if world.nearest(Battle) else ()
    left = 2 * hazards_rp if has_just_fled(world) else sum(world.get(hazard, RiskPoints).now for hazard in hazards)
    party = sum(A_LIFE + isqrt(10_000 * max(points.now, 0) // max(points.most, 1)) for points in heroes)
    return party - ALL_THE_HAZARDS * left // max(hazards_rp, 1)
