"""Commands, and the offers that make them legal: what is shown and what is accepted are one list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from engine.ecs.components import field_types
from engine.errors import IllegalCommand
from engine.texts.catalogue import Text
from engine.texts.plain_text import is_plain
from engine.turns.dice import Check
from engine.values.frozen import frozen

T = TypeVar("T")


class Refusal(Exception):
    """Raised by a rule that finds the command impossible after all. The command is rolled back."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.id)
        self.reason = reason


def command(name: str) -> Callable[[type[T]], type[T]]:
    """Label a frozen dataclass as the command `{"do": name, ...its fields}`. It is emitted as an event."""

    def label(cls: type[T]) -> type[T]:
        cls.__command__ = name  # type: ignore[attr-defined]
        return cls

    return label


class GmCommand:
    """A command of the game master's seat, whoever's turn it is. It is offered only while a person sits there."""

    __slots__ = ()


@command("proceed")
@frozen
class Proceed(GmCommand):
    """The game master's command to let a ruling run by the book."""


@dataclass(frozen=True, slots=True)
class Bounds:
    """The limits of a free field, ends included: a number's value, or the length of a line of text."""

    low: int
    high: int

    def admit(self, value: object) -> bool:
        if isinstance(value, str):
            return self.low <= len(value) <= self.high and is_plain(value)
        return isinstance(value, int) and self.low <= value <= self.high


@dataclass(slots=True)
class Offer:
    """A command that may be given now. Each is emitted as a proposal, so any system can bar it.

    `menu` is the chain of submenus that it sits in, `detail` a line that explains it, and `warning` what it will cost
    for good. A `barred` offer is shown with its reason and is not legal. `odds` builds the check that it leads to;
    that is put off so that accepting a command does not pay for the odds of all the others. It is
    rolled until it succeeds, `attempts` times at most.
    """

    command: Any
    label: Text
    menu: tuple[Text, ...] = ()
    detail: Text | None = None
    warning: Text | None = None
    barred: Text | None = None
    odds: Callable[[], Check | None] | None = None
    attempts: int = 1
    tags: tuple[str, ...] = ()
    """What its words tell a person, for a program: "fight", "shop"."""
    free: Mapping[str, Bounds] = field(default_factory=dict)

    def covers(self, given: object) -> bool:
        """Return whether `given` is this command, but for its free fields."""
        if not self.free:
            return bool(given == self.command)
        fixed = field_types(type(given)).keys() - self.free.keys()
        return all(getattr(given, name) == getattr(self.command, name) for name in fixed)


def command_to_plain(given: Any) -> dict[str, Any]:
    plain = {"do": given.__command__}
    for name in field_types(type(given)):
        if (value := getattr(given, name)) is not None:
            plain[name] = value
    return plain


def command_from_plain(given: object, known: Mapping[str, type]) -> object:
    if not isinstance(given, Mapping) or not isinstance(name := given.get("do"), str):
        raise IllegalCommand('a command is a map with a "do" key')
    if name not in known:
        raise IllegalCommand(f"there is no command {name[:40]!r}")
    fields = {key: value for key, value in given.items() if key != "do"}
    if unknown := [key for key in fields if key not in field_types(known[name])]:
        raise IllegalCommand(f"{name} has no field {str(unknown[0])[:40]!r}")
    try:
        return msgspec.convert(fields, known[name])
    except (ValueError, OverflowError) as error:
        raise IllegalCommand(f"{name}: {error}") from None
