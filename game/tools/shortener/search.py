"""Shortens a whole win. Several searches go through its stages, each with its own dice and its own thrift.

A shorter stage leaves a weaker party for the next, and how weak it may be is not known beforehand. So each search keeps
another share of the strength that the win had. The best result is where the next round of searches begins.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace

from engine.packs.loading import Rules
from engine.turns.seeds import Seed
from engine.values.frozen import frozen
from game.client.model import Command
from game.rules.core.seat_names import seats_of
from game.session.game_session import GameSession
from game.tools.shortener.errands import Stage, read_stages
from game.tools.shortener.stages import StageSearch
from game.tools.shortener.trials import Strength, Trial
from game.tools.solver.perturbation import Whims
from game.tools.solver.search import search_for_a_win

PERCENT_KEPT = (90, 75, 97, 55)
"""Of the party's XP and things at each seal, in one search after another."""
ROUNDS, FEWEST_SEARCHES = 2, 2
TRIES_FOR_A_GLANCE = 2000
TRIES_A_COMMAND = 60
"""What one search can make good use of, for each command of the win. A larger count buys more searches."""


@frozen
class Search:
    """All that a worker needs for one search. It gives the commands of a win, or None."""

    seed: str
    options: dict[str, str]
    commands: list[Command]
    most_tried: int
    round: int = 0

    def __call__(self, rules: Rules, number: Seed) -> list[Command] | None:
        with closing(GameSession.begin(rules, self.seed, self.options)) as game_session:
            trial, whims = Trial(game_session), Whims(game_session, f"shorten {self.round} {number}")
            percent = PERCENT_KEPT[int(number) % len(PERCENT_KEPT)]
            stages = _stages_from_here(trial, self.commands)
            while stages:
                stage, tried, start = stages[0], trial.history.tried, trial.history.commands()
                share = (self.most_tried - tried) * len(stage.errands) // sum(len(one.errands) for one in stages)
                ways = [start + stage.commands] * (stage.hash_before == game_session.session.hash)
                if way := StageSearch(trial, stage, whims, _least(stage, percent), tried + share).run():
                    ways.append(way.commands)
                trial.go_to(min(ways, key=len, default=start))
                if ways:
                    stages = [] if game_session.outcome else stages[1:]
                elif rest := _solved(trial, self.most_tried):
                    stages = _stages_from_here(trial, rest)
                else:
                    return None
            return trial.history.commands()


def shortest_win(whole: Search, run: Callable[[Search, range], Iterable[list[Command] | None]]) -> list[Command]:
    """Share the count among searches, and return the shortest win. `run` does one for each number, in order."""
    commands, a_round = whole.commands, whole.most_tried // ROUNDS
    for round_ in range(ROUNDS):
        count = max(FEWEST_SEARCHES, a_round // (TRIES_A_COMMAND * len(commands)) // 2 * 2)
        if a_round // count > len(commands):
            found = run(replace(whole, commands=commands, most_tried=a_round // count, round=round_), range(count))
            commands = min([commands, *filter(None, found)], key=len)
    return commands


def is_searchable(options: Mapping[str, str]) -> bool:
    """Return whether one seat plays such a game with the seed's own dice."""
    return len(seats_of(options)) == 1 and options.get("dice") != "typed"


def short_win(rules: Rules, seed: str, options: dict[str, str]) -> list[Command] | None:
    """Solve a single castle and shorten that with one small search. Return None if no win is found."""
    with closing(GameSession.begin(rules, seed, options)) as game_session:
        commands = search_for_a_win(game_session, TRIES_FOR_A_GLANCE).commands()
        if game_session.outcome != "won":
            return None
    return Search(seed, options, commands, TRIES_FOR_A_GLANCE)(rules, 0) or commands


def _stages_from_here(trial: Trial, commands: list[Command]) -> list[Stage]:
    start = len(trial)
    stages = read_stages(trial, commands)
    trial.history.go_back_to(start)
    return stages


def _least(stage: Stage, percent: int) -> Strength:
    """Return what must be left of a stage's strength. A night heals and coins are seldom short, so they count less."""
    shares = 100, percent, percent * 2 // 3, percent, percent // 2
    return tuple(had * share // 100 for had, share in zip(stage.strength, shares, strict=False))


def _solved(trial: Trial, most_tried: int) -> list[Command] | None:
    """Return the solver's way to win from here, as the errands that were known no longer do."""
    history = search_for_a_win(trial.game_session, (most_tried - trial.history.tried) // 2)
    commands = history.commands() if trial.game_session.outcome == "won" else None
    history.go_back_to(0)
    trial.history.tried += history.tried
    return commands
