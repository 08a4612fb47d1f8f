"""A run's category, time and splits, and the flags that keep it out of the records."""

from dataclasses import replace
from typing import Literal

from engine.storage.runs.reader import RunFile
from engine.storage.runs.records import PERSON, Outline
from engine.texts.catalogue import Text
from engine.values.frozen import frozen
from game.rules.core.options import curse_of
from game.session.folders import time_in_name
from game.session.runs.runner import NOBODY, Runner, runner_of

Flag = Literal[
    "loaded", "taken_over", "practice", "modded", "bot", "human_gm", "typed_dice", "rules_changed", "developer",
    "guided", "tool_assisted", "passed_on", "taken_back",
]  # fmt: skip
CAUSES_OF_PRACTICE = ("taken_over", "developer", "guided")
"""Practice with none of these is of a seed that was seen before."""
TOOL = "tool:"
ANY_FIVE, ALL_SEALS = "any_five", "all_seals"
END = "end"


@frozen
class Category:
    """What runs are ranked within. `goal` is `ANY_FIVE`, `ALL_SEALS` or an adventure; `party` is its greatest size.

    A win that is a feat is ranked with all others, and again in a category with that `feat`.
    """

    goal: str
    preset: str
    party: int
    rules: str
    seed: str
    options: tuple[tuple[str, str], ...]
    feat: str | None = None


@frozen
class Split:
    """When a seal was taken, by its adventure, or the `END` of a game that was won, or when a room was reached."""

    id: str
    name: Text
    command: int
    ms: int
    is_room: bool = False


@frozen
class RunStats:
    category: Category
    seed: str
    commands: int
    ms: int
    outcome: str | None
    splits: tuple[Split, ...]
    flags: tuple[Flag, ...]
    feats: tuple[str, ...] = ()
    runner: Runner = NOBODY
    began: int = 0
    """In milliseconds since 1970. A run of format version 1 does not say."""
    resumed: int = 0

    @property
    def categories(self) -> list[Category]:
        return [self.category, *(replace(self.category, feat=feat) for feat in self.feats)]

    @property
    def curse(self) -> int:
        return curse_of(dict(self.category.options).get("curse", ""))

    @property
    def is_ranked(self) -> bool:
        return not self.flags

    @property
    def reasons(self) -> list[str]:
        """Why it does not count, with each kind of practice by its cause."""
        has_cause = any(flag in CAUSES_OF_PRACTICE for flag in self.flags)
        named = (
            "seed_seen" if flag == "practice" else flag for flag in self.flags if flag != "practice" or not has_cause
        )
        return [flag for flag in named if flag != "bot" or "tool_assisted" not in self.flags]

    @property
    def hides_seed(self) -> bool:
        return self.category.seed == "random" and self.outcome is None


def stats_of(run: Outline) -> RunStats:
    header, summary = run.header, run.summary
    marks, outcome = [marked.mark for marked in summary.marks], summary.outcome
    splits = [
        Split(one.mark.id, one.mark.name or Text(one.mark.id), one.command, one.ms)
        for one in summary.marks
        if one.mark.kind == "seal"
    ]
    options = dict(header.setup.options)
    alone, preset = options.pop("adventure", None), options.pop("preset", "")
    if outcome == "won":
        splits.append(Split(END, Text("ui.ending.won"), summary.commands, summary.ms))
    category = Category(
        goal=alone or (ALL_SEALS if any(mark.kind == ALL_SEALS for mark in marks) else ANY_FIVE),
        preset=preset,
        party=max((int(mark.id[:9]) for mark in marks if mark.kind == "party" and mark.id.isdecimal()), default=0),
        rules=header.packs[0].version,
        seed=header.origin.seed,
        options=tuple(options.items()),
    )
    feats = tuple(dict.fromkeys(mark.id for mark in marks if mark.kind == "feat"))
    figures = summary.commands, summary.ms, outcome, tuple(splits), _flags(run), feats
    return RunStats(category, header.setup.seed, *figures, runner_of(header.origin), header.time, summary.resumed)


def checkpoints_of(run: Outline) -> list[Split]:
    """Return the splits, and among them each room as it was first entered. A room's id is `CASTLE/ROOM`."""
    rooms = [
        Split(one.mark.id, one.mark.name or Text(one.mark.id), one.command, one.ms, is_room=True)
        for one in run.summary.marks
        if one.mark.kind == "room" and one.command > run.first
    ]
    return sorted([*rooms, *stats_of(run).splits], key=lambda split: (split.command, not split.is_room))


def clock_time(ms: int, *, tenths: bool = False) -> str:
    """Format a time as a stopwatch shows it.

    >>> clock_time(61_990), clock_time(3_601_250, tenths=True)
    ('1:01', '1:00:01.2')
    """
    minutes, seconds = divmod(ms // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return whole + f".{ms % 1000 // 100}" * tenths


def _flags(run: Outline) -> tuple[Flag, ...]:
    forks, changes, reasons = run.summary.forks, run.summary.changes, run.summary.flags
    flags: dict[Flag, bool] = {
        "loaded": "loaded" in forks or run.header.start is not None,
        "taken_over": "taken_over" in forks,
        "practice": run.header.origin.is_practice
        or "taken_over" in forks
        or bool({"rehearsed", "developer", "guided"} & {*reasons}),
        "modded": any(len(part.packs) > 1 for part in run.all_rules),
        "bot": run.header.origin.player != PERSON or "program" in reasons,
        "human_gm": ("gm", "person") in run.header.setup.options,
        "typed_dice": ("dice", "typed") in run.header.setup.options,
        "rules_changed": bool(changes),
        "developer": "developer" in reasons,
        "guided": "guided" in reasons,
        "tool_assisted": run.header.origin.player.startswith(TOOL),
        "passed_on": "passed_on" in reasons,
        "taken_back": "taken_back" in forks,
    }
    return tuple(flag for flag, holds in flags.items() if holds)


def last_played(run: RunFile) -> int:
    """Return when, in milliseconds since 1970. A file's own time is no guide, as copying changes it.

    A run of format version 1 does not say, so it goes by when it began and how long it is.
    """
    summary = run.outline.summary
    return summary.time or (began + max(0, summary.ms) if (began := time_in_name(run.file)) else 0)
