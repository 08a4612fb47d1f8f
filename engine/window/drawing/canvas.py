"""One frame, described without a window: text cells, what shows through them, and where the mouse does something."""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL.Image import Image
from tcod.console import Console

from engine.window.clock import Clock
from engine.window.drawing.colours import Colour, Theme
from engine.window.drawing.font import BOLD
from engine.window.drawing.geometry import Metrics, Rect
from engine.window.drawing.layers import Backing, Layer, Picture, Raster, Stamp, Stamps, Tiles
from engine.window.drawing.pixels import Pixels
from engine.window.widgets.prose import Line, Span, length, plain, shortened, wrap

Align = Literal["left", "centre", "right"]
TIP_WIDTH = 46


class Spot(Struct, frozen=True):
    rect: Rect
    click: Callable[[], object] | None = None
    hover: Callable[[], object] | None = None
    wheel: Callable[[int], object] | None = None


class Canvas:
    """One frame. Tiles and pictures show through holes in the text, so whatever is drawn later covers them."""

    def __init__(self, metrics: Metrics, theme: Theme, clock: Clock) -> None:
        self.metrics, self.theme, self.clock = metrics, theme, clock
        self.pointer: tuple[float, float] | None = None
        self.margin = theme.paper
        """The colour of what the grid leaves of the window."""
        self.area = Rect(0, 0, metrics.columns, metrics.rows)
        self.console = Console(metrics.columns, metrics.rows)
        self.underlay: list[Layer] = []
        self.spots: list[Spot] = []
        self.tip: Sequence[Line] = ()
        """Paragraphs to show beside `tip_at`, or else beside the pointer."""
        self.tip_at: tuple[float, float] | None = None
        self.clipped: list[str] = []
        """The lines that had no room."""
        self._cells = self.console.rgba
        self._numbers = self._cells.view(np.uint32).reshape(metrics.rows, metrics.columns, 3)
        """Each cell's character, ink and background as one number each, which numpy writes many times sooner."""
        self._first_unveiled = 0
        self.fill(self.area, theme.paper)

    def fill(self, rect: Rect, colour: Colour, opacity: int = 255) -> None:
        self._numbers[_slices(rect)] = ord(" "), _as_number(self.theme.ink), _as_number(colour, opacity)

    def tint(self, rect: Rect, colour: Colour) -> None:
        """Change the background and keep the text."""
        self._cells["bg"][_slices(rect)] = (*colour, 255)

    def write(self, rect: Rect, line: Line, align: Align = "left") -> None:
        """Write a line on the first row of `rect`, cut short if it does not fit."""
        if not (rect.height and 0 <= rect.y < self.area.height and rect.x >= 0):
            self.clipped += filter(None, [plain(line)])
            return
        lettered, room = _lettered(tuple(line)), min(rect.width, self.area.width - rect.x)
        if len(lettered) > room:
            lettered = _lettered(tuple(self._cut(line, room)))
        spare = rect.width - len(lettered)
        x = rect.x + (0 if align == "left" else spare // 2 if align == "centre" else spare)
        cells = self._numbers[rect.y, x : x + len(lettered), :2]
        cells[:] = lettered[: len(cells)]

    def write_lines(self, rect: Rect, lines: Iterable[Line], align: Align = "left") -> None:
        for row, line in enumerate(lines):
            self.write(Rect(rect.x, rect.y + row, rect.width, row < rect.height), line, align)

    def rule(self, rect: Rect, title: Line = ()) -> None:
        self.write(rect, [Span("─" * rect.width, self.theme.rule)])
        if title:
            gap = Span(" ", self.theme.rule)
            self.write(rect.inset(1), [gap, *self._cut(title, rect.width - 4), gap])

    def frame(self, rect: Rect, title: Line = (), edge: Colour | None = None) -> Rect:
        """Draw a panel with a border, and return the room inside it."""
        edge = edge or self.theme.rule
        self.fill(rect, self.theme.panel)
        span = rect.width - 2
        rows = [f"┌{'─' * span}┐", *[f"│{' ' * span}│"] * (rect.height - 2), f"└{'─' * span}┘"]
        self.write_lines(rect, ([Span(row, edge)] for row in rows))
        if title:
            self.write(rect.inset(1), [Span(" ", edge), *self._cut(title, span - 2), Span(" ", edge)])
        return rect.inset(2, 1)

    def tiles(self, rect: Rect, console: Console, side: int) -> None:
        self._lay(Tiles(rect, console, side))

    def raster(self, rect: Rect, pixels: Pixels, zoom: float) -> None:
        self._lay(Raster(rect, pixels, zoom))

    def picture(
        self, rect: Rect, paint: Callable[..., Image], *subject: Hashable, shift: tuple[int, int] = (0, 0)
    ) -> None:
        self._lay(Picture(rect, paint, subject, shift))

    def stamps(self, rect: Rect, stamps: Sequence[Stamp]) -> None:
        self._lay(Stamps(rect, stamps))

    def recolour(self, rect: Rect, change: Callable[[Pixels], Pixels], *, but: Sequence[int] = ()) -> None:
        """Change the colours of the text and its backgrounds so far, `but` for the ink of some characters."""
        cells = self._cells[_slices(rect)]
        is_kept = np.isin(cells["ch"], but)[..., None]
        cells["fg"][..., :3] = np.where(is_kept, 255, change(cells["fg"][..., :3]))
        cells["bg"][..., :3] = change(cells["bg"][..., :3])
        # A part of the frame belongs to the top screen, and what lies under a veil is not its own.
        for layer in self.underlay if rect == self.area else self.underlay[self._first_unveiled :]:
            if isinstance(layer, Backing) and rect.holds(layer.rect.x, layer.rect.y):
                layer.pixels[..., :3] = change(layer.pixels[..., :3])

    def veil(self) -> None:
        """Darken all that is drawn so far and put it out of the mouse's reach."""
        self._cells["fg"][..., :3] //= 3
        self._cells["bg"][..., :3] //= 2
        self._cells["bg"][..., 3] |= 160
        self.spots, self.tip, self.tip_at = [], (), None
        self._first_unveiled = len(self.underlay)

    def is_pointed_at(self, rect: Rect) -> bool:
        return self.pointer is not None and rect.holds(*self.pointer)

    def button(self, x: int, y: int, label: Line, click: Callable[[], object]) -> Rect:
        rect = Rect(x, y, length(label) + 2, 1)
        if self.is_pointed_at(rect):
            self.tint(rect, self.theme.selected)
        gap = Span(" ", self.theme.ink)
        self.write(rect, [gap, *label, gap])
        self.spots.append(Spot(rect, click))
        return rect

    def draw_tip(self) -> None:
        if not (self.tip and (at := self.tip_at or self.pointer)):
            return
        lines = [line for paragraph in self.tip for line in wrap(paragraph, TIP_WIDTH)]
        width, height = max(map(length, lines)) + 2, min(len(lines), self.area.height)
        x, y = int(at[0]) + 3, int(at[1]) + 1
        rect = Rect(min(x, self.area.width - width), min(y, self.area.height - height), width, height)
        self.fill(rect, self.theme.selected)
        self.write_lines(rect.inset(1), lines)

    def written_parts(self) -> list[Rect]:
        """Return bands of rows that hold all the text. With no graphics card, even a clear pixel costs time."""
        is_written = (self._cells["ch"] != ord(" ")) | (self._cells["bg"][..., 3] > 0)
        lefts, rights = is_written.argmax(1), self.area.width - is_written[:, ::-1].argmax(1)
        parts, y = [], 0
        for (left, right), rows in groupby(zip(lefts.tolist(), rights.tolist(), strict=True)):
            parts.append(Rect(left, y, right - left, len(list(rows))))
            y = parts[-1].bottom
        return parts

    def text(self) -> str:
        """Return all the text of the frame, a row to a line."""
        return "\n".join("".join(map(chr, row)).rstrip() for row in (self.console.ch % BOLD).tolist())

    def _cut(self, line: Line, width: int) -> Line:
        if length(line) > width:
            self.clipped.append(plain(line))
        return shortened(line, width)

    def _lay(self, layer: Layer) -> None:
        backing = self._cells["bg"][_slices(layer.rect)].copy()
        if backing.size:
            self.underlay += [Backing(layer.rect, backing), layer] if backing[..., 3].any() else [layer]
            self.fill(layer.rect, self.theme.paper, opacity=0)


@lru_cache(maxsize=1024)
def _lettered(line: tuple[Span, ...]) -> NDArray[np.uint32]:
    """Return the character and the ink of each cell of a line."""
    codes = [ord(letter) + BOLD * is_bold for text, _, is_bold in line for letter in text]
    inks = [ink for text, colour, _ in line for ink in [_as_number(colour)] * len(text)]
    return np.array([codes, inks], np.uint32).T


def _as_number(colour: Colour, opacity: int = 255) -> int:
    return int.from_bytes((*colour, opacity), sys.byteorder)


def _slices(rect: Rect) -> tuple[slice, slice]:
    return slice(max(0, rect.y), max(0, rect.bottom)), slice(max(0, rect.x), max(0, rect.right))
