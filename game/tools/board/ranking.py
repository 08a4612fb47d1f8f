"""Sorts runs into those that count, ranked within their categories, and the rest, each with its reason."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from engine.texts.catalogue import Text, text
from game.client.runs.texts import reasons_of
from game.session.runs.bests import Contest, contests_of, score
from game.session.runs.stats import Category, RunStats


@dataclass(slots=True)
class Entry:
    """A file of the board, with its line from `verify`. One that counts has `ranks` and no `reasons`."""

    report: dict[str, Any]
    stats: RunStats | None
    reasons: list[Text] = field(default_factory=list)
    ranks: dict[Contest, int] = field(default_factory=dict)

    def rank(self, category: Category | None = None, *, on_seed: bool = False, by_commands: bool = False) -> int | None:
        if self.stats is None:
            return None
        seed = self.stats.seed if on_seed else None
        return self.ranks.get(Contest(category or self.stats.category, seed, "commands" if by_commands else "time"))


def ranked(entries: Iterable[Entry]) -> dict[Category, list[Entry]]:
    """Fill in each entry's ranks or reasons, and return each category's entries, the best first.

    Equal results share a rank, and are listed by their commands and then by when they began.
    """
    originals: dict[tuple[object, ...], str] = {}
    contests: dict[Contest, list[tuple[Entry, RunStats]]] = {}
    for entry in entries:
        entry.reasons = _reasons(entry)
        if (stats := entry.stats) is None or entry.reasons:
            continue
        original = originals.setdefault(
            (entry.report["digest"], stats.began, stats.ms, stats.runner), entry.report["file"]
        )
        if original != entry.report["file"]:
            entry.reasons = [text("board.copy", file=original)]
            continue
        for contest in contests_of(stats):
            contests.setdefault(contest, []).append((entry, stats))
    tables: dict[Category, list[Entry]] = {}
    for contest, runs in contests.items():
        runs.sort(key=lambda run: (score(run[1], contest.measure), run[1].commands, run[1].began))
        scores = [score(stats, contest.measure) for _, stats in runs]
        for (entry, _), points in zip(runs, scores, strict=True):
            entry.ranks[contest] = bisect_left(scores, points) + 1
        if contest == Contest(contest.category):
            tables[contest.category] = [entry for entry, _ in runs]
    return dict(sorted(tables.items(), key=lambda table: _order(table[0])))


def _reasons(entry: Entry) -> list[Text]:
    report, stats = entry.report, entry.stats
    if stats:
        outcome = [] if stats.outcome == "won" else [Text("board.lost" if stats.outcome else "board.unfinished")]
        return outcome + reasons_of(stats)
    if report["valid"] is False:
        return [text("board.invalid", n=report["first_difference"], error=report["error"])]
    return [text("board.unverified", error=report["error"])]


def _order(category: Category) -> tuple[object, ...]:
    """Put each feat's table after that of its category."""
    return category.preset, category.goal, category.seed, category.options, category.party, category.feat or ""
