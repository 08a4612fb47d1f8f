"""Small pictures within text, two cells wide. They take code points that Unicode leaves for private use."""

from engine.window.drawing.sketches import ERASED, Sketch, box, disc, polygon, stroke

FIRST_ICON = 0xE100
ICONS: dict[str, Sketch] = {}


def icon(sketch: Sketch) -> str:
    left = FIRST_ICON + 2 * len(ICONS)
    ICONS[chr(left)] = sketch
    return chr(left) + chr(left + 1)


CROWN = icon((polygon(2, 11, 1, 3.5, 5, 7, 8, 2, 11, 7, 15, 3.5, 14, 11), box(2, 12, 14, 13.5)))
MOON = icon((disc(8, 8, 6), disc(11, 6, 5, ERASED)))
SUN = icon(
    (
        *(stroke(*ray) for ray in ((8, 1, 8, 15), (1, 8, 15, 8), (3, 3, 13, 13), (3, 13, 13, 3))),
        disc(8, 8, 4.8, ERASED),
        disc(8, 8, 3.5),
    )
)
TICK = icon((stroke(3, 8.5, 6.5, 12, 13, 4, width=2),))
CROSS = icon((stroke(4, 4, 12, 12, width=2), stroke(4, 12, 12, 4, width=2)))
SEAL = icon((polygon(8, 1, 14, 8, 8, 15, 2, 8),))
NO_SEAL = icon((*ICONS[SEAL[0]], polygon(8, 3, 12.3, 8, 8, 13, 3.7, 8, ink=ERASED)))
