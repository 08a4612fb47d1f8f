"""The records of a run file, and the summary that each keyframe gives of those before it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import structs

from engine.ecs.snapshots import pack
from engine.errors import LimitError, LoadError
from engine.packs.loading import PackName
from engine.storage.limits import (
    LARGEST_FRAME,
    LARGEST_RUN,
    LARGEST_STATE,
    LARGEST_SUMMARY,
    MOST_COMMANDS,
    decoded,
    deflated,
    inflated,
)
from engine.storage.runs.view_changes import Change, Path
from engine.turns.agenda import Setup
from engine.turns.news import Mark, News
from engine.turns.session import Moment

FORMAT, VERSION = "run", 2
Count = Annotated[int, msgspec.Meta(ge=0, le=MOST_COMMANDS)]
Offset = Annotated[int, msgspec.Meta(ge=0, le=LARGEST_RUN)]
Ms = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]
Packs = Annotated[tuple[PackName, ...], msgspec.Meta(min_length=1, max_length=1000)]
Time = Annotated[int, msgspec.Meta(ge=0, le=2**46)]
"""Milliseconds since 1970, in UTC. Records of format version 1 have 0."""
Why = Literal["loaded", "taken_over", "taken_back"]
Reason = Literal["program", "developer", "rehearsed", "guided", "passed_on"]
Name = Annotated[str, msgspec.Meta(max_length=200)]
PERSON, PROGRAM = "person", "program"


class Record(msgspec.Struct, tag_field="record", forbid_unknown_fields=True):
    pass


class Origin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the recorder says of how a run began. Nothing can prove it.

    `player` is `person`, `program`, or `bot:` or `tool:` and a name. `runner` is what a person calls themselves, and
    `runner_key` tells their home folder from another's.
    """

    player: str = PROGRAM
    seed: Literal["set", "random", "daily"] = "set"
    is_practice: bool = False
    runner: Name = ""
    runner_key: Name = ""


class Header(Record, tag="header"):
    """The first record of a run: its rules, setup and origin.

    `hash` and `marks` are those of the start. `wording` is a hash of all the texts that the film draws on.
    A run that begins at a save, and not at its seed, has in `start` the count of commands before it.
    """

    format: str
    version: int
    fingerprint: str
    packs: Packs
    setup: Setup
    hash: bytes
    marks: list[Mark]
    origin: Origin
    wording: str
    time: Time = 0
    start: Count | None = None


class Frame(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One frame of the film: how the players' view changed, the news, and the wording of ids not seen before."""

    changes: list[Change]
    news: list[News] = []
    wording: dict[str, dict[str, str]] = {}

    def deflated(self) -> bytes:
        """Compress the frame for a record. It is then a tenth of the size, and not parsed until somebody watches."""
        return deflated(pack(self))

    @classmethod
    def inflated(cls, data: bytes) -> "Frame":
        return decoded(inflated(data, LARGEST_FRAME, "a frame of its film"), cls, "a frame of its film")


class UnreadFrame(msgspec.Struct, forbid_unknown_fields=True):
    """A frame whose new values are still msgpack, for a seek that will never show most of them."""

    changes: list[tuple[Path, msgspec.Raw]]
    news: list[News] = []
    wording: dict[str, dict[str, str]] = {}

    @classmethod
    def inflated(cls, data: bytes) -> "UnreadFrame":
        return decoded(inflated(data, LARGEST_FRAME, "a frame of its film"), cls, "a frame of its film")


class Played(Record, tag="command", omit_defaults=True):
    """The record of one command. `ms` is time played so far, and `time` when it was given."""

    seat: str
    command: dict[str, Any]
    ms: Ms
    hash: bytes
    frame: bytes
    marks: list[Mark] = []
    outcome: str | None = None
    time: Time = 0


class Keyframe(Record, tag="keyframe"):
    """A record of all that it takes to play or watch from here, without reading anything before it.

    `at` is where it begins in the file. `frame` has the whole view, the log as its news, and the wording of both.
    The rest is left deflated, so that reading a run does not pay for every one.
    """

    at: Offset
    summary: bytes
    frame: bytes
    moment: bytes

    def unpacked(self) -> Moment:
        return decoded(inflated(self.moment, LARGEST_STATE, "a keyframe"), Moment, "a keyframe")

    def summed_up(self) -> "Summary":
        return decoded(inflated(self.summary, LARGEST_SUMMARY, "a summary"), Summary, "a summary")


class Forked(Record, tag="forked"):
    """A record that from here the run differs from the one it was copied from."""

    why: Why = "loaded"


class RulesChanged(Record, tag="rules"):
    """A record that from here the run goes on under other rules."""

    fingerprint: str
    packs: Packs


class Flagged(Record, tag="flagged"):
    """A record that from here the run is unranked."""

    reason: Reason


class Paused(Record, tag="paused"):
    """A record that the player left the game. `ms` is time played so far, and `time` when they had opened it."""

    ms: Ms
    time: Time


class Resumed(Record, tag="resumed"):
    """A record that the game was opened again, whether it had been closed or killed."""


Body = Played | Keyframe | Forked | RulesChanged | Flagged | Paused | Resumed


class Marked(msgspec.Struct, frozen=True, array_like=True):
    command: Count
    ms: Ms
    mark: Mark


class KeyframePosition(msgspec.Struct, frozen=True, array_like=True):
    """A keyframe: after which command it was made, and where in the file it begins."""

    command: Count
    ms: Ms
    at: Offset


class Summary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The totals of a run's records up to some point. A keyframe's summary has that keyframe as its last stop."""

    commands: Count
    ms: Ms
    hash: bytes
    outcome: str | None
    marks: tuple[Marked, ...]
    forks: tuple[Why, ...]
    changes: tuple[RulesChanged, ...]
    stops: tuple[KeyframePosition, ...]
    flags: tuple[Reason, ...] = ()
    time: Time = 0
    resumed: Count = 0

    @classmethod
    def of_start(cls, header: Header) -> "Summary":
        marks = tuple(Marked(header.start or 0, 0, mark) for mark in header.marks)
        return cls(header.start or 0, 0, header.hash, None, marks, (), (), (), (), header.time)

    def after(self, record: Body) -> "Summary":
        if isinstance(record, Played):
            if (commands := self.commands + 1) > MOST_COMMANDS:
                raise LimitError(f"it has more than the limit of {MOST_COMMANDS} commands")
            marks = self.marks + tuple(Marked(commands, record.ms, mark) for mark in record.marks)
            kept = self.forks, self.changes, self.stops, self.flags
            return Summary(commands, record.ms, record.hash, record.outcome, marks, *kept, record.time, self.resumed)
        if isinstance(record, Resumed):
            return structs.replace(self, resumed=min(self.resumed + 1, MOST_COMMANDS))
        if isinstance(record, Paused):
            return structs.replace(self, ms=record.ms, time=max(self.time, record.time))
        if isinstance(record, Flagged):
            return structs.replace(self, flags=tuple(sorted({*self.flags, record.reason})))
        if isinstance(record, Forked):
            return structs.replace(self, forks=tuple(sorted({*self.forks, record.why})))
        if isinstance(record, RulesChanged):
            return structs.replace(self, changes=(*self.changes, record))
        return self.with_stop(record.at)

    def with_stop(self, at: int) -> "Summary":
        return structs.replace(self, stops=(*self.stops, KeyframePosition(self.commands, self.ms, at)))

    def check_place_of(self, keyframe: Keyframe, at: int) -> None:
        """Raise `LoadError` unless this summary and the keyframe that it was read from both say that it is at `at`."""
        if keyframe.at != at or self.stops[-1:] != (KeyframePosition(self.commands, self.ms, at),):
            raise LoadError("a keyframe is out of its place")


class Outline(msgspec.Struct, frozen=True):
    """A run's header and summary, as the file states them."""

    header: Header
    summary: Summary

    @property
    def first(self) -> int:
        """How many commands had been given when it began."""
        return self.header.start or 0

    @property
    def all_rules(self) -> tuple[Header | RulesChanged, ...]:
        return (self.header, *self.summary.changes)

    @property
    def latest_rules(self) -> Header | RulesChanged:
        return self.all_rules[-1]
