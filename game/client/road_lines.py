"""Which tiles of the land's roads join which, for those who draw a road as a line."""

from collections.abc import Container

from engine.grid.points import DIRECTIONS, Point


def ways_on(paved: Container[Point], tile: Point) -> tuple[Point, ...]:
    """Return the steps by which the road leaves a tile. It cuts no corner that it also goes round.

    >>> ways_on({(0, 0), (1, 0), (1, 1), (-1, -1)}, (0, 0))
    ((1, 0), (-1, -1))
    """
    x, y = tile
    return tuple(
        (dx, dy)
        for dx, dy in DIRECTIONS
        if (x + dx, y + dy) in paved and not (dx and dy and ((x + dx, y) in paved or (x, y + dy) in paved))
    )
