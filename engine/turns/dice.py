"""Seeded streams, dice, and the check that gives both its odds and its roll."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import TypeVar

from engine.ecs.components import Entity, component
from engine.texts.catalogue import Text
from engine.values.frozen import frozen

T = TypeVar("T")
_EMPTY_HASH = blake2b(digest_size=8)


def draw(seed: str, stream: str, number: int) -> int:
    """Return a stream's draw of this `number`.

    Its 64 bits depend on nothing else, so no library's upgrade can change a seed.
    """
    return Stream(seed, stream, number).below(2**64)


@component("engine.Drawn")
@frozen
class Drawn:
    """How many draws play has made from a stream, which is the stream's whole state."""

    count: int


class Stream:
    """A stream read from its start, for pure functions of the seed such as making a map."""

    __slots__ = ("_drawn", "_start")

    def __init__(self, seed: str, name: str, drawn: int = 0) -> None:
        self._start = f"{len(seed)}:{seed}{len(name)}:{name}".encode()
        self._drawn = drawn

    def below(self, limit: int) -> int:
        if limit == 1:
            self._drawn += 1
            return 0
        hashed = _EMPTY_HASH.copy()  # A third quicker than making one.
        hashed.update(b"%b%d" % (self._start, self._drawn))
        self._drawn += 1
        return int.from_bytes(hashed.digest()) % limit

    def digests(self, count: int) -> list[bytes]:
        """Return so many draws at once, each as its eight bytes with the highest first."""
        start, found = _EMPTY_HASH.copy(), []
        start.update(self._start)
        for number in range(self._drawn, self._drawn + count):
            hashed = start.copy()
            hashed.update(b"%d" % number)
            found.append(hashed.digest())
        self._drawn += count
        return found

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.dealt(options, len(options))

    def dealt(self, options: Sequence[T], most: int) -> list[T]:
        """Return the first `most` items of what `shuffled` would give."""
        left = list(options)
        return [left.pop(int.from_bytes(drawn) % len(left)) for drawn in self.digests(len(options[:most]))]


@dataclass(frozen=True)
class Dice:
    """A handful of dice and how to read them. Where `read` gives None, they are thrown again."""

    sides: tuple[int, ...]
    read: Callable[[tuple[int, ...]], int | None] = sum

    @cached_property
    def totals(self) -> Counter[int]:
        """The number of ways in which each total can fall."""
        throws = itertools.product(*(range(1, sides + 1) for sides in self.sides))
        return Counter(total for faces in throws if (total := self.read(faces)) is not None)


@dataclass(frozen=True, slots=True)
class Modifier:
    """A bonus, and the reason that the player is shown."""

    reason: Text
    amount: int


class Amendable:
    """The base of a proposal that keeps `modifiers`."""

    __slots__ = ()
    modifiers: list[Modifier]

    def add(self, reason: Text, bonus: int) -> None:
        """Add a bonus, which may be negative, with the reason that the player is shown."""
        if not isinstance(reason, Text) or not isinstance(bonus, int):
            raise TypeError(f'add takes text("ID") and a whole number, not {reason!r:.40} and {bonus!r:.40}')
        if bonus:
            self.modifiers.append(Modifier(reason, bonus))

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)


@dataclass
class Check:
    """A roll that succeeds or fails. It is emitted once as a proposal, so any system can add a modifier.

    Bonuses come off the need. A check with `on` succeeds on those totals instead.

    >>> check = Check("climb", Text("climb"), Dice((6,)), need=5)
    >>> check.add(Text("rope"), 1)
    >>> check.chance
    Fraction(1, 2)
    """

    purpose: str
    about: Text
    dice: Dice
    need: int = 0
    _: KW_ONLY
    on: tuple[int, ...] | None = None
    actor: Entity | None = None
    target: Entity | None = None
    least_need: int | None = None
    most_need: int | None = None
    modifiers: list[Modifier] = field(default_factory=list)
    odds_known: bool = True
    prepared: bool = False
    faces: tuple[int, ...] = ()
    """As they fell, once it has been rolled."""

    def add(self, reason: Text, bonus: int) -> None:
        """Add a bonus with its reason. A positive one makes the check easier, and a negative one harder."""
        if bonus:
            self.modifiers.append(Modifier(reason, bonus))

    @property
    def final_need(self) -> int:
        need = self.need - sum(modifier.amount for modifier in self.modifiers)
        need = need if self.least_need is None else max(need, self.least_need)
        return need if self.most_need is None else min(need, self.most_need)

    def succeeds(self, total: int) -> bool:
        return total >= self.final_need if self.on is None else total in self.on

    @property
    def chance(self) -> Fraction:
        return _chance(self.dice, self.final_need, self.on)


@lru_cache(maxsize=256)
def _chance(dice: Dice, need: int, on: tuple[int, ...] | None) -> Fraction:
    ways = sum(ways for total, ways in dice.totals.items() if (total >= need if on is None else total in on))
    return Fraction(ways, dice.totals.total())
