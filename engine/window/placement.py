"""Where a window goes on the desktop, and the file that remembers it. All lengths are in SDL's window units."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from engine.errors import WriteError
from engine.storage.writing import replace_file
from engine.window.drawing.geometry import SMALLEST_WINDOW, Rect

PLACEMENT_FILE = "window.json"
Coordinate = Annotated[int, msgspec.Meta(gt=-(2**20), lt=2**20)]


class Placement(msgspec.Struct, frozen=True):
    """The inside of the window as it is, or would be, when neither maximised nor full screen."""

    x: Coordinate
    y: Coordinate
    width: Coordinate
    height: Coordinate
    maximised: bool = False
    full_screen: bool = False

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class Borders(NamedTuple):
    """The thickness of a window's frame. `top` includes the title bar."""

    top: int = 0
    left: int = 0
    bottom: int = 0
    right: int = 0


def read_placement(file: Path) -> Placement | None:
    """Return None if the file is missing or damaged: the window then opens as it did the first time."""
    with contextlib.suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(file.read_bytes(), type=Placement)
    return None


def write_placement(file: Path, placement: Placement) -> None:
    """Write it if that is possible. A full disk must not stop the game for this."""
    with contextlib.suppress(WriteError):
        replace_file(file, msgspec.json.encode(placement) + b"\n")


def centred(size: tuple[int, int], screen: Rect, borders: Borders) -> Rect:
    """Return the inside of a window in the middle of the screen, shrunk until its frame fits.

    >>> centred((1920, 1200), Rect(0, 0, 1920, 1020), Borders(45, 11, 11, 11))
    Rect(x=11, y=45, width=1898, height=964)
    """
    return _moved_into(_room_in(screen, borders), screen.centred(*size))


def restored(wanted: Rect, screens: Sequence[Rect], borders: Borders) -> Rect:
    """Return `wanted` if it and its title bar are in sight, or else the nearest place where they are.

    `screens` are the monitors less their task bars, the primary one first. It takes a window whose monitor has gone.
    """
    wanted = wanted._replace(width=max(wanted.width, SMALLEST_WINDOW[0]), height=max(wanted.height, SMALLEST_WINDOW[1]))
    # The side borders are left out: Windows counts an invisible margin, which hangs over the edge of a snapped window.
    corners = [(x, y) for x in (wanted.x, wanted.right - 1) for y in (wanted.y - borders.top, wanted.bottom - 1)]
    if all(any(screen.holds(*corner) for screen in screens) for corner in corners):
        return wanted
    screen = max(screens, key=lambda screen: _shared_area(screen, wanted))
    if not _shared_area(screen, wanted):
        return centred((wanted.width, wanted.height), screen, borders)
    return _moved_into(_room_in(screen, borders), wanted)


def _room_in(screen: Rect, borders: Borders) -> Rect:
    width, height = screen.width - borders.left - borders.right, screen.height - borders.top - borders.bottom
    return Rect(screen.x + borders.left, screen.y + borders.top, width, height)


def _moved_into(room: Rect, rect: Rect) -> Rect:
    """Move and shrink `rect` to fit. Where even the smallest window is too large, its top left stays in sight."""
    width = max(min(rect.width, room.width), SMALLEST_WINDOW[0])
    height = max(min(rect.height, room.height), SMALLEST_WINDOW[1])
    x, y = max(min(rect.x, room.right - width), room.x), max(min(rect.y, room.bottom - height), room.y)
    return Rect(x, y, width, height)


def _shared_area(one: Rect, other: Rect) -> int:
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    return max(across, 0) * max(down, 0)
