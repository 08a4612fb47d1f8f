"""A part of a map as arrays, for drawing."""

import numpy as np
from numpy.typing import NDArray

from engine.window.drawing.geometry import Rect
from game.client.model import FIRST_TILE, MapView

NOTHING = -1


def known_part(view: MapView) -> Rect:
    down, across = np.nonzero(kinds_in(view, Rect(0, 0, len(view.rows[0]), len(view.rows))) != NOTHING)
    return Rect(int(across.min()), int(down.min()), int(np.ptp(across)) + 1, int(np.ptp(down)) + 1)


def kinds_in(view: MapView, window: Rect) -> NDArray[np.int32]:
    """Return the tiles of `window` as indices into the legend. Unseen, void or off the map is `NOTHING`."""
    kinds = _part(view.rows, window) - FIRST_TILE
    for index in (index for index, tile in enumerate(view.legend) if tile.id == "void"):
        kinds[kinds == index] = NOTHING
    return np.maximum(kinds, NOTHING)


def sight_in(view: MapView, window: Rect) -> NDArray[np.bool_]:
    return np.asarray(_part(view.lit, window) == ord("1"))


def sky_in(view: MapView, window: Rect) -> NDArray[np.bool_]:
    """Return the tiles that the sky lights, which on the land is all of them."""
    return np.asarray((_part(view.sky, window) == ord("1")) | (view.kind == "land"))


def scatter(x: int, y: int) -> int:
    """Return a number for a spot that looks like chance and never changes."""
    return (x * 73_856_093 ^ y * 19_349_663 ^ x * y * 83_492_791) % 1009


def _part(rows: list[str], window: Rect) -> NDArray[np.int32]:
    """Return the character codes of a part of the rows. What is off the map is 0."""
    part = np.zeros((window.height, window.width), np.int32)
    left, top = max(0, window.x), max(0, window.y)
    inside = [row[left : max(0, window.right)] for row in rows[top : max(0, window.bottom)]]
    if codes := "".join(inside).encode("utf-32-le"):
        cells = np.frombuffer(codes, np.int32).reshape(len(inside), -1)
        part[top - window.y :, left - window.x :][: cells.shape[0], : cells.shape[1]] = cells
    return part
