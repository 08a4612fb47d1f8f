"""The rules as a player reads them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from engine.packs.content import Words, collection

Mark = Literal["online", "ruling"]
TableName = Literal[
    "modifiers", "classes", "levels", "armour", "melee", "missiles", "things", "manners", "needs", "spells",
    "invisibility", "bottles", "magic", "presets", "options", "knacks", "tactics", "surfaces", "field_spells",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Section:
    """A paragraph, then a `table` made from the rule data. With no `mark`, the paragraph is a printed rule."""

    text: Words | None = None
    mark: Mark | None = None
    table: TableName | None = None


@collection("chapters")
@dataclass(frozen=True, slots=True)
class Chapter:
    name: Words
    parts: tuple[Section, ...]
    cosmetic: ClassVar[bool] = True
