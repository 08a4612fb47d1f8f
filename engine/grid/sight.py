"""Field of view, in integers. What a party has seen is hashed, so no library may choose it.

A line of sight leaves the eye's centre. A wall stops it if it crosses the wall's middle line, the one across its way:
in effect each wall is the diamond between the midpoints of its sides.

| A cell | Is seen if it is within the radius, and |
|---|---|
| clear | the line to its centre, moved a hair to one side or the other, is not stopped |
| a wall | some line is stopped by it |

The first rule reads the same from both ends, so whoever can be seen can see back.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_WALL, _CLEAR = 0, 1


def field_of_view(transparent: NDArray[np.bool_], eye: tuple[int, int], radius: int) -> NDArray[np.bool_]:
    """Return the cells that are seen from `eye`, which is `(x, y)`. Nothing is seen beyond the array's edge.

    >>> field_of_view(np.array([[True, True, False, True]]), (0, 0), 9).astype(int).tolist()
    [[1, 1, 1, 0]]
    """
    x, y = eye
    radius = min(radius, sum(transparent.shape))
    top, left = max(y - radius, 0), max(x - radius, 0)
    near = slice(top, y + radius + 1), slice(left, x + radius + 1)
    window, visible = transparent[near], np.zeros(transparent.shape, np.bool_)
    visible[near] = _seen_in(window.tobytes(), window.shape, x - left, y - top, radius)
    return visible


@lru_cache(maxsize=2048)
def _seen_in(window: bytes, shape: tuple[int, int], x: int, y: int, radius: int) -> NDArray[np.bool_]:
    """Cast shadows up, down, left and right. Cached, as much of the walking is over old ground."""
    height, width = shape
    seen, eye = bytearray(len(window)), y * width + x
    seen[eye] = 1
    _scan(window, seen, eye, -width, 1, y, -x, width - 1 - x)
    _scan(window, seen, eye, width, 1, height - 1 - y, -x, width - 1 - x)
    _scan(window, seen, eye, -1, width, x, -y, height - 1 - y)
    _scan(window, seen, eye, 1, width, width - 1 - x, -y, height - 1 - y)
    disc = _disc(radius)[radius - y : radius - y + height, radius - x : radius - x + width]
    visible: NDArray[np.bool_] = np.ndarray(shape, np.bool_, seen) & disc
    return visible


def _scan(cells: bytes, seen: bytearray, eye: int, ahead: int, aside: int, rows: int, least: int, most: int) -> None:
    """Mark what is seen in one quarter, row by row. `ahead` and `aside` are strides; columns run `least` to `most`.

    A beam is the lines between two slopes, each a fraction of columns to rows.
    """
    beams = [(1, -1, 1, 1, 1)]
    while beams:
        depth, low, low_run, high, high_run = beams.pop()
        while depth <= rows:
            first = (2 * depth * low + low_run) // (2 * low_run)
            last = -((high_run - 2 * depth * high) // (2 * high_run))
            if first < least:
                first = least
            if last > most:
                last = most
            if first > last:
                break
            start = eye + depth * ahead + first * aside
            end = start + (last - first) * aside
            row = cells[start : end + 1 : aside]
            # A clear cell at either end may have its centre outside the beam.
            lit_from = start + aside if row[0] and first * low_run < depth * low else start
            lit_to = end - aside if row[-1] and last * high_run > depth * high else end
            if lit_from <= lit_to:
                seen[lit_from : lit_to + 1 : aside] = b"\1" * ((lit_to - lit_from) // aside + 1)
            if _WALL not in row:
                depth += 1
                continue
            opens = row.find(_CLEAR)
            while opens >= 0:
                if opens:
                    low, low_run = 2 * (first + opens) - 1, 2 * depth
                if (closes := row.find(_WALL, opens)) < 0:
                    beams.append((depth + 1, low, low_run, high, high_run))
                    break
                beams.append((depth + 1, low, low_run, 2 * (first + closes) - 1, 2 * depth))
                opens = row.find(_CLEAR, closes)
            break


@lru_cache(maxsize=8)
def _disc(radius: int) -> NDArray[np.bool_]:
    rows, columns = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(rows * rows + columns * columns <= radius * radius + radius)
