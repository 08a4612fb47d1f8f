"""The log lines, rolls and marks that a command produces. They are history, not state, so outside the digest."""

import msgspec

from engine.texts.catalogue import Text

GM = "gm"


class Roll(msgspec.Struct, frozen=True, omit_defaults=True):
    """Dice as they fell. A check also has `success`, and either a `need` or the totals it succeeds `on`."""

    purpose: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    total: int | float
    actor: int | None = None
    target: int | None = None
    need: int | None = None
    on: tuple[int, ...] | None = None
    success: bool | None = None


class News(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of the log. `kind` says how it should look; a `secret` is for the GM, and the seat that it is `to`."""

    kind: str
    text: Text
    roll: Roll | None = None
    secret: bool = False
    to: str | None = None

    def is_for(self, seat: str) -> bool:
        return not self.secret or seat in (GM, self.to)


class Mark(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A point on a run's timeline, such as a split. Like news, it is history and not state."""

    kind: str
    id: str = ""
    name: Text | None = None
