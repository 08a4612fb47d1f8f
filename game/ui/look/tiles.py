"""Drawings for the square tiles. Whatever has none here is shown by the glyph of its look."""

from engine.window.sketches import ERASED, Sketch, box, disc, polygon, shade, stroke

FIRST_DRAWING = 0xE800
SOFT, HALF, DARK = shade(1, 0.3), shade(1, 0.6), shade(0.45)


def _tuft(x: float, y: float) -> Sketch:
    return tuple(stroke(x + lean / 3, y, x + lean, y - 2.6, ink=HALF, width=0.7) for lean in (-1.4, 0, 1.4))


def _pine(x: float, top: float, size: float) -> Sketch:
    foot = top + 2.2 * size
    return (
        box(x - 0.6, foot, x + 0.6, foot + 1.8, DARK),
        polygon(x, top + 0.6 * size, x + size, foot, x - size, foot, ink=shade(0.72)),
        polygon(x, top, x + 0.75 * size, top + 1.35 * size, x - 0.75 * size, top + 1.35 * size),
    )


def _wave(x: float, y: float) -> Sketch:
    return (stroke(x, y, x + 1.8, y - 1, x + 3.6, y, x + 5.4, y - 1, x + 7, y, ink=HALF, width=0.8),)


def _hill(x: float, y: float, size: float) -> Sketch:
    peak = y - 1.1 * size
    return (polygon(x - size, y, x, peak, x + size, y, ink=shade(0.6)), polygon(x - size, y, x, peak, x + 0.8, y))


_BRICKS = ((0.4, 9.6, 0.4), (10.6, 16, 0.4), (0, 4.6, 5.7), (5.6, 15.4, 5.7), (0.4, 8, 11), (9, 16, 11))
_DOOR = (box(2.5, 1.5, 13.5, 15, corner=2), *(stroke(x, 2, x, 15, ink=DARK, width=0.6) for x in (6, 10)))
_REEDS = tuple(stroke(x, 13, x + lean, top, width=0.8) for x, lean, top in ((5, -1, 6), (8, 0, 3), (11, 1, 7)))

TERRAIN: dict[str, tuple[Sketch, ...]] = {
    "wall": (tuple(box(left, top, right, top + 4.3, HALF) for left, right, top in _BRICKS),),
    "floor": ((box(0.5, 0.5, 15.2, 15.2, shade(1, 0.13), corner=1), disc(8, 8, 0.7, HALF)),),
    "boards": (tuple(box(0, y, 16, y + 4.4, shade(1, 0.17)) for y in (0.4, 5.7, 11)),),
    "earth": ((disc(5, 6, 0.6, HALF), disc(11, 11, 0.7, HALF)), (disc(10, 5, 0.6, HALF), disc(6, 11, 0.6, HALF))),
    "grass": (_tuft(5, 7) + _tuft(11, 13), _tuft(9, 9), _tuft(5, 12)),
    "meadow": (_tuft(5, 7), _tuft(10, 12), (), _tuft(11, 6) + _tuft(5, 13), ()),
    "tree": (_pine(8, 1, 5.4),),
    "forest": (_pine(8, 1, 5.2), _pine(5, 0.5, 3.8) + _pine(11, 5, 4), _pine(11, 0.5, 3.6) + _pine(5.5, 4, 4.4)),
    "hills": (_hill(8, 13, 7), _hill(10.5, 9, 5) + _hill(6, 14, 5.5)),
    "marsh": ((*_tuft(6, 8), stroke(2, 9, 10, 9, ink=SOFT)), (*_tuft(10, 12), stroke(6, 13, 14, 13, ink=SOFT)), ()),
    "reeds": (_REEDS,),
    "river": (_wave(1, 5) + _wave(8, 12), _wave(7, 6) + _wave(2, 12)),
    "water": (_wave(1, 5) + _wave(8, 12), _wave(7, 6) + _wave(2, 12)),
    "shallows": (_wave(4, 9), _wave(7, 6)),
    "road": ((disc(5, 6, 0.6, SOFT), disc(11, 11, 0.7, SOFT)), (disc(10, 5, 0.6, SOFT),)),
    "bridge": (tuple(box(x, 1, x + 3, 15, HALF) for x in (0.4, 4.4, 8.4, 12.4)),),
    "door": ((*_DOOR, disc(11.6, 9, 1, shade(0.2))),),
    "locked_door": ((*_DOOR, disc(8, 7, 2, shade(0.1)), polygon(8, 7, 9.8, 12, 6.2, 12, ink=shade(0.1))),),
    "open_door": ((box(1, 1.5, 15, 16, HALF, corner=2), box(2.4, 3, 13.6, 16, ERASED), box(1, 2, 4.5, 16)),),
    "stairs": (tuple(box(2 + 3 * step, 11 - 3 * step, 4.5 + 3 * step, 14) for step in range(4)),),
    "pillar": ((disc(8, 8, 6, shade(0.6)), disc(7.5, 7.5, 4.4)),),
    "barrel": ((box(3.5, 2, 12.5, 14, corner=3), *(stroke(3.5, y, 12.5, y, ink=DARK) for y in (5.3, 10.7))),),
    "crate": ((box(2.5, 2.5, 13.5, 13.5), box(4, 4, 12, 12, DARK), stroke(3, 3, 13, 13), stroke(3, 13, 13, 3)),),
    "table": ((box(1.5, 4.5, 14.5, 7.5), box(3, 7.5, 4.5, 13, shade(0.7)), box(11.5, 7.5, 13, 13, shade(0.7))),),
    "bed": ((box(1, 4, 2.4, 13), box(1, 8, 15, 11, shade(0.7)), box(3, 6, 6.5, 8), box(13.6, 7, 15, 13)),),
    "hearth": ((polygon(8, 1, 11, 6, 12, 5, 13, 11, 10.5, 14, 5.5, 14, 3, 11, 5, 5, 6, 7), disc(8, 12, 2, DARK)),),
    "shelf": ((box(2, 1.5, 14, 14.5), *(box(3.2, y, 12.8, y + 2.8, shade(0.3)) for y in (2.7, 6.6, 10.5))),),
    "hay": (tuple(stroke(x, y, x + 5, y + dy, width=0.6) for x, y, dy in ((2, 5, 2), (8, 6, -2), (4, 12, -2))),),
    "rubble": ((disc(5, 10.5, 2.4), disc(10.5, 5.5, 1.7, HALF), disc(11, 11.5, 1.3, shade(0.7))),),
}
"""By the tile's id. A kind with several drawings varies from place to place."""

_TOWERS = (1, 2, 2.7, 2, 2.7, 3.5, 3.8, 3.5, 3.8, 2, 5.5, 2, 5.5, 7, 10.5, 7, 10.5, 2, 12.2, 2, 12.2, 3.5, 13.3, 3.5)
_CHEST = (box(2, 3.5, 14, 13, corner=1.5), stroke(2, 7.5, 14, 7.5, ink=DARK, width=1), box(7, 6, 9, 10, shade(0.2)))
TOKENS: dict[str, Sketch] = {
    "○": (disc(8, 8, 4.4), disc(8, 8, 3, ERASED)),
    "●": (disc(8, 8, 5.6), disc(8, 8, 4.3, ERASED), disc(8, 8, 2.8)),
    "⌂": (polygon(8, 1, 15.5, 8, 13, 8, 13, 14.5, 3, 14.5, 3, 8, 0.5, 8), box(6.7, 9.5, 9.3, 14.5, shade(0.2))),
    "Ω": (polygon(*_TOWERS, 13.3, 2, 15, 2, 15, 14.5, 1, 14.5), box(6.3, 9.5, 9.7, 14.5, shade(0.2), corner=1)),
    "■": _CHEST,
    "□": (box(2, 3, 14, 13, corner=1), box(3.3, 4.3, 12.7, 8, shade(0.2))),
    "≣": TERRAIN["shelf"][0],
    "∩": TERRAIN["hills"][0],
}
"""By the glyph of a look."""

PARTY = chr(FIRST_DRAWING)
_FIGURE = (
    disc(7, 4, 2.6),
    polygon(5, 7.2, 9, 7.2, 11, 15, 3, 15),
    stroke(13, 1, 13, 15, width=1),
    stroke(9, 8.5, 13, 9),
)
DRAWINGS: dict[str, Sketch] = {**TOKENS, PARTY: _FIGURE}


def _enrolled(sketch: Sketch) -> int:
    code = FIRST_DRAWING + len(DRAWINGS)
    DRAWINGS[chr(code)] = sketch
    return code


_TERRAIN_CODES = {tile: tuple(map(_enrolled, sketches)) for tile, sketches in TERRAIN.items()}


def tile_codes(tile_id: str, glyph: str) -> tuple[int, ...]:
    return _TERRAIN_CODES.get(tile_id) or (glyph_code(glyph),)


def glyph_code(glyph: str) -> int:
    return ord(glyph[:1] or " ")
