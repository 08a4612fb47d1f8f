"""The rules as a player reads them."""

from typing import ClassVar, Literal

from engine.packs.content import Words, collection
from engine.values.frozen import frozen

Mark = Literal["online", "ruling"]
TableName = Literal[
    "modifiers", "classes", "levels", "armour", "melee", "missiles", "things", "manners", "needs", "spells",
    "invisibility", "bottles", "magic", "presets", "options", "knacks", "tactics", "surfaces", "field_spells",
    "signs", "quirks", "boons", "properties", "wraths", "curses", "feats",
]  # fmt: skip


@frozen
class Section:
    """A paragraph, then a `table` made from the rule data. With no `mark`, the paragraph is a printed rule."""

    text: Words | None = None
    mark: Mark | None = None
    table: TableName | None = None


@collection("chapters")
@frozen
class Chapter:
    name: Words
    parts: tuple[Section, ...]
    cosmetic: ClassVar[bool] = True
