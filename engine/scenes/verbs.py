"""What scenes are written in. A passage is a block of verbs that run in the order written; games and mods add verbs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from engine.packs.content import INLINE, Behaviour, Ref, Words, behaviour, collection
from engine.packs.content_types import values_in
from engine.values.frozen import frozen

PASSAGES = "passages"
PassageId = Annotated[str, Ref(PASSAGES)]
"""The type of a field that names a passage. The loader checks that there is one."""
FIRST, LAST = -1, 1


class Flow(Struct, frozen=True, kw_only=True):
    """What a verb or a condition declares about itself, so that tools can follow a scene without playing it."""

    jumps: Sequence[str | None] = ()
    """Passages at which the scene may go on, for good. None is ignored, here and in `calls` and `schedules`."""
    calls: Sequence[str | None] = ()
    """Passages that it plays to their end before the scene goes on."""
    schedules: Sequence[str | None] = ()
    """Passages that it leaves to be played at another time and place."""
    blocks: Sequence["Block"] = ()
    """Its nested blocks. The scene goes on after the verb when they are done."""
    runs: Literal["one", "all", "chosen"] = "one"
    """Which of the blocks run: one, all in turn, or the one that the players choose."""
    falls_through: bool = True
    """Whether the scene can go straight on to the next verb, with no jump or block."""
    may_end: bool = False
    """Whether it can end the scene."""
    may_bar: bool = False
    """Whether it can hide or bar the choice that it stands in."""
    sets: Sequence[str] = ()
    clears: Sequence[str] = ()
    counts: Mapping[str, int] = {}
    reads: Sequence[str] = ()
    """The flags and counters that it raises, lowers, adds to and looks at."""
    gives: Sequence[str] = ()
    """The ids of the items that it can give."""

    @property
    def passages(self) -> list[str]:
        """Every passage that it names."""
        return [name for name in (*self.jumps, *self.calls, *self.schedules) if name]

    @property
    def writes(self) -> list[str]:
        """Every flag and counter that it changes."""
        return [*self.sets, *self.clears, *self.counts]


class Verb(Behaviour):
    """Something that a passage does. It is emitted as an event; `world.current(Scene)` is its scene."""

    def scene_flow(self) -> Flow:
        """Declare where it leads and what it changes. By default it may do whatever the types of its fields allow."""
        blocks = [value for value, held in values_in(self, Verb) if held.kind == "family" and held.cls is Verb]
        return Flow(jumps=passages_in(self), blocks=blocks, may_end=True, may_bar=True)


class SimpleVerb(Verb):
    """A verb that leads nowhere and changes no flag. The scene always goes on after it."""

    def scene_flow(self) -> Flow:
        return Flow()


class Condition(Behaviour):
    """A test in `if` or `unless`. A system `@answers` it, given the scene."""

    def scene_flow(self) -> Flow:
        """Declare the flags that it `reads`."""
        return Flow()


Block = tuple[Verb, ...]
"""The type of a field that holds a table of verbs."""
Conditions = tuple[Condition, ...]


def passages_in(table: object, stop_at: type = Verb) -> list[str]:
    """Return the passages that a dataclass names, but for those inside its parts of the type `stop_at`."""
    return [value for value, described in values_in(table, stop_at) if described.ref == PASSAGES]


@collection(PASSAGES)
@frozen
class Passage:
    verbs: Annotated[Block, INLINE]


@frozen
class Choice:
    label: Annotated[Words, INLINE]
    verbs: Annotated[Block, INLINE]


class Guard(Verb):
    """A verb that skips the rest of its block, or hides its choice, unless it passes. It jumps only if it fails."""

    order: ClassVar[int] = FIRST

    def conditions(self) -> tuple[Conditions, Conditions]:
        """Return the conditions that must hold, and those that must not."""
        raise NotImplementedError


@behaviour
@frozen
class If(Guard):
    """Skips its table, or hides its choice, unless every condition holds."""

    if_: Conditions
    else_: PassageId | None = None

    def conditions(self) -> tuple[Conditions, Conditions]:
        return self.if_, ()

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.else_], may_bar=True)


@behaviour
@frozen
class Unless(Guard):
    """Skips its table, or hides its choice, if any of the conditions holds."""

    unless: Conditions

    def conditions(self) -> tuple[Conditions, Conditions]:
        return (), self.unless

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)


@behaviour
@frozen
class Once(Guard):
    """Skips its table, or hides its choice, if this flag is set. Otherwise sets it."""

    once: str

    def conditions(self) -> tuple[Conditions, Conditions]:
        return (), (Flag(self.once),)

    def scene_flow(self) -> Flow:
        return Flow(sets=[self.once], may_bar=True)


@behaviour
@frozen
class Say(SimpleVerb):
    say: Words


@behaviour
@frozen
class Note(SimpleVerb):
    """Tells these words to the game master only."""

    note: Words


@behaviour
@frozen
class Warn(SimpleVerb):
    """Shows these words before its choice is taken, and asks whether the players are sure."""

    warn: Words


@behaviour
@frozen
class Set(Verb):
    set: str

    def scene_flow(self) -> Flow:
        return Flow(sets=[self.set])


@behaviour
@frozen
class Clear(Verb):
    clear: str

    def scene_flow(self) -> Flow:
        return Flow(clears=[self.clear])


@behaviour
@frozen
class Count(Verb):
    """Adds to counters. A flag is a counter above zero."""

    count: dict[str, int]

    def scene_flow(self) -> Flow:
        return Flow(counts=self.count)


@behaviour
@frozen
class Do(Verb):
    """Runs these tables one after another."""

    do: tuple[Block, ...]

    def scene_flow(self) -> Flow:
        return Flow(blocks=self.do, runs="all", falls_through=not self.do)


@behaviour
@frozen
class OneOf(Verb):
    """Runs one of these tables, drawn by lot."""

    one_of: tuple[Block, ...]

    def scene_flow(self) -> Flow:
        return Flow(blocks=self.one_of, falls_through=not self.one_of)


@behaviour
@frozen
class Choices(Verb):
    choices: tuple[Choice, ...]
    order: ClassVar[int] = LAST

    def scene_flow(self) -> Flow:
        return Flow(blocks=[choice.verbs for choice in self.choices], runs="chosen", falls_through=False)


@behaviour
@frozen
class Goto(Verb):
    goto: PassageId
    order: ClassVar[int] = LAST + 1

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.goto], falls_through=False)


@behaviour
@frozen
class Flag(Condition):
    flag: str

    def scene_flow(self) -> Flow:
        return Flow(reads=[self.flag])


@behaviour
@frozen
class AtLeast(Condition):
    at_least: dict[str, int]

    def scene_flow(self) -> Flow:
        return Flow(reads=[*self.at_least])
