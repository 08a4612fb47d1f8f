"""`@frozen`: a frozen dataclass with slots, which is quicker to define.

`dataclass` compiles each method of each class, and that is a third of a launch. These share three of the six.
Public classes keep `@dataclass`, from which the reference reads their signatures.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Do as `@dataclass(frozen=True, slots=True)` does.

    >>> @frozen
    ... class Purse:
    ...     coins: int = 0
    >>> Purse(3), Purse(3) == Purse(3) != Purse(), len({Purse(3), Purse(3)})
    (Purse(coins=3), True, 1)
    """
    doc, cls.__doc__ = cls.__doc__, cls.__name__  # Or `dataclass` would work out a signature to stand for it.
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)
    compared = attrgetter("__class__", *(one.name for one in fields(made)))
    hashed = attrgetter("__class__.__name__", *(one.name for one in fields(made) if one.hash is not False))

    def is_equal(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    made.__doc__, made.__eq__, made.__hash__, made.__repr__ = doc, is_equal, lambda self: hash(hashed(self)), _repr
    return cast(type[T], made)


def _repr(self: Any) -> str:
    values = ", ".join(f"{one.name}={getattr(self, one.name)!r}" for one in fields(self))
    return f"{type(self).__qualname__}({values})"
