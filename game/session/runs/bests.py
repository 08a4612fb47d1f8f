"""Records: the best win of each category and of each seed in it, by time and by commands."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from engine.values.frozen import frozen
from game.session.runs.stats import Category, RunStats

Measure = Literal["time", "commands"]
MS_A_TENTH = 100


@frozen
class Contest:
    """What a record is held in. With no `seed` it is the whole category."""

    category: Category
    seed: str | None = None
    measure: Measure = "time"


def score(stats: RunStats, measure: Measure) -> int:
    """Return a run's tenths of a second, or its commands. Less is better."""
    return stats.ms // MS_A_TENTH if measure == "time" else stats.commands


def contests_of(stats: RunStats) -> Iterator[Contest]:
    """Yield all in which a run could hold a record. A random seed is played once, so it has none of its own."""
    for category in stats.categories:
        for seed in [None] if category.seed == "random" else [None, stats.seed]:
            for measure in get_args(Measure):
                yield Contest(category, seed, measure)


def counts(stats: RunStats) -> bool:
    return stats.outcome == "won" and stats.is_ranked


def personal_bests(runs: Iterable[RunStats]) -> dict[Contest, RunStats]:
    """Return the holder of each record. An equal result does not take it from the earlier run."""
    bests: dict[Contest, RunStats] = {}
    for one in sorted(filter(counts, runs), key=lambda run: (run.began, run.ms)):
        for contest in contests_of(one):
            if score(one, contest.measure) < score(bests.setdefault(contest, one), contest.measure):
                bests[contest] = one
    return bests
