"""A run's segments beside the runner's other attempts at it: the best of each, and the sum of best."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from engine.errors import LoadError
from engine.storage.runs.reader import RunFile
from engine.values.frozen import frozen
from game.session.runs.stats import ALL_SEALS, ANY_FIVE, END, RunStats, Split, checkpoints_of, stats_of


@frozen
class Attempt:
    """A try, with its time at each of the segments' ends that it passed."""

    stats: RunStats
    times: tuple[int | None, ...]

    def segments(self) -> Iterable[tuple[int, int, int]]:
        """Yield each stretch between two ends that it passed: their places, with -1 for the start, and its time."""
        before, ms_before = -1, 0
        for at, ms in enumerate(self.times):
            if ms is not None:
                yield before, at, ms - ms_before
                before, ms_before = at, ms


@frozen
class Segments:
    """The checkpoints of one run, and all attempts in the order in which they began, that run among them."""

    ends: list[Split]
    attempts: list[Attempt]

    def bests(self) -> list[int]:
        """Return the best time of each segment."""
        found: list[list[int]] = [[] for _ in self.ends]
        for attempt in self.attempts:
            for before, at, ms in attempt.segments():
                found[at] += [ms] * (before == at - 1)
        return [min(times) for times in found]

    def sum_of_best(self) -> int:
        """Return the quickest way through the stretches of all attempts, those that skip a room included."""
        quickest = {-1: 0}
        for before, at, ms in sorted(one for attempt in self.attempts for one in attempt.segments()):
            quickest[at] = min(quickest.get(at, quickest[before] + ms), quickest[before] + ms)
        return quickest[len(self.ends) - 1]


def is_attempt_at(run: RunStats, other: RunStats) -> bool:
    """Return whether a game is a try at the same thing. One that is not won may not have had its whole party yet."""
    category = other.category
    if other.outcome != "won":
        is_on_the_land = category.goal == ANY_FIVE and run.category.goal == ALL_SEALS
        party = max(category.party, run.category.party)
        category = replace(category, party=party, goal=ALL_SEALS if is_on_the_land else category.goal)
    is_same_seed = category.seed != "set" or other.seed == run.seed
    is_same_runner = run.runner.owns(other.runner)
    return category == run.category and is_same_seed and is_same_runner and {*other.flags} <= {*run.flags}


def segments_of(run: RunFile, others: Iterable[Path]) -> Segments:
    """Set a run beside those of these files that are attempts at it. Any other file, or a copy, is passed over."""
    stats, ends = stats_of(run.outline), checkpoints_of(run.outline)
    attempts = {(stats.began, run.outline.summary.hash): Attempt(stats, tuple(end.ms for end in ends))}
    for file in others:
        with contextlib.suppress(LoadError):
            outline = RunFile(file).outline
            if is_attempt_at(stats, other := stats_of(outline)):
                attempt = Attempt(other, times_at(ends, checkpoints_of(outline)))
                attempts.setdefault((other.began, outline.summary.hash), attempt)
    return Segments(ends, sorted(attempts.values(), key=lambda attempt: attempt.stats.began))


def times_at(ends: Sequence[Split], theirs: Sequence[Split]) -> tuple[int | None, ...]:
    """Return when another run passed each checkpoint, if it did so in this order.

    Seals are matched by number, as castles go in any order, and rooms by name between the same two seals.
    """
    places = {key: (at, split.ms) for at, (key, split) in enumerate(zip(_keys(theirs), theirs, strict=True))}
    times: list[int | None] = []
    last = -1
    for key in _keys(ends):
        at, ms = places.get(key, (-1, 0))
        times.append(ms if at > last else None)
        last = max(last, at)
    return tuple(times)


def _keys(splits: Sequence[Split]) -> Iterable[tuple[int, str]]:
    seals = 0
    for split in splits:
        yield (-1, END) if split.id == END else (seals, split.id if split.is_room else "")
        seals += not split.is_room
