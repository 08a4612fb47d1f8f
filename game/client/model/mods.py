"""The panels that mods add."""

from msgspec import Struct

from engine.texts.catalogue import Text


class PanelRow(Struct, frozen=True):
    """A label, and beside it a `value`, a `gauge` of so many out of so many, or the value written on the gauge.

    A gauge is coloured as risk points are, red when it is low.
    """

    label: Text
    value: Text | None = None
    gauge: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.label, Text) or not isinstance(self.value, Text | None):
            raise TypeError('the label and the value of a row are made with text("ID")')
        if self.gauge is not None and list(map(type, self.gauge)) != [int, int]:
            raise TypeError("a gauge is two whole numbers")


class Panel(Struct, frozen=True):
    """A mod's corner of the screen. It is data, so the window, the text mode and replays without the mod show it."""

    title: Text
    rows: list[PanelRow]

    def __post_init__(self) -> None:
        if not isinstance(self.title, Text):
            raise TypeError('the title of a panel is made with text("ID")')
        if not isinstance(self.rows, list) or not all(isinstance(row, PanelRow) for row in self.rows):
            raise TypeError("the rows of a panel are a list of PanelRow")
