"""Stamps for one moment of a spell or a breath. `share` is how much of the act is over."""

import math
from collections.abc import Iterator

from engine.window.drawing.colours import Colour
from engine.window.drawing.layers import Stamp
from game.ui.window.field import paints
from game.ui.window.field.timeline import Act, along
from game.ui.window.field.tokens import Stamper

SPARKS = 8
BURNING = 0.5
"""The share of a breath for which each tile is alight."""


def _glow(stamper: Stamper, act: Act, share: float, ink: Colour) -> Iterator[Stamp]:
    """Yield a ring of sparks that turns and widens round a fighter."""
    spark, reach = (stamper.inks.light, ink, stamper.side // 3), 0.3 + 0.5 * share
    for at in range(SPARKS):
        turn = math.tau * (at / SPARKS + share / 4)
        spot = stamper.pixel(act.path[0], reach * math.cos(turn), reach * math.sin(turn))
        yield Stamp(paints.burst, spark, *spot, min(1, 3 * (1 - share)))


def _bolt(stamper: Stamper, act: Act, share: float, ink: Colour) -> Iterator[Stamp]:
    """Yield a star that flies straight, with a tail."""
    for lag in (0.3, 0.2, 0.1):
        spot = stamper.pixel(along(act.path, max(0, share - lag)))
        yield Stamp(paints.dot, (ink, stamper.inks.light, stamper.side // 4), *spot, 1 - 2.5 * lag)
    yield Stamp(paints.burst, (stamper.inks.light, ink, stamper.side * 2 // 3), *stamper.pixel(along(act.path, share)))


def _breath(stamper: Stamper, act: Act, share: float, ink: Colour) -> Iterator[Stamp]:
    """Yield a wave that rolls over the tiles, from the nearest."""
    mouth, *tiles = act.path
    farthest = max((math.dist(mouth, tile) for tile in tiles), default=0) or 1
    for tile in tiles:
        if 0 <= (burnt := (share - (1 - BURNING) * math.dist(mouth, tile) / farthest) / BURNING) < 1:
            yield Stamp(
                paints.burst, (ink, stamper.inks.light, stamper.side * 5 // 4), *stamper.pixel(tile), 1 - burnt**2
            )


MAGIC = {"glow": _glow, "bolt": _bolt, "breath": _breath}
