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

SKULL = icon(
    (
        disc(8, 6.8, 6),
        box(4.6, 10, 11.4, 15, corner=1),
        *(disc(x, 7.4, 1.8, ERASED) for x in (5.4, 10.6)),
        *(stroke(x, 12.4, x, 15.5, ink=ERASED, width=0.9) for x in (6.8, 9.2)),
    )
)
SHIELD = icon((polygon(8, 1, 14, 3, 13.4, 10, 8, 15, 2.6, 10, 2, 3),))
SWORD = icon(
    (
        polygon(15, 1, 14.4, 5, 7.6, 11.4, 4.6, 8.4, 11, 1.6),
        stroke(2.6, 7.6, 8.4, 13.4, width=1.8),
        stroke(5.5, 10.5, 1.6, 14.4, width=2.2),
    )
)
INTENTS = {
    "strike": SWORD,
    "shoot": icon(
        (
            stroke(4, 1, 8, 4, 9, 8, 8, 12, 4, 15, width=2),
            stroke(4, 1, 4, 15, width=0.9),
            stroke(1, 8, 12, 8, width=1.5),
            polygon(11, 4.8, 16, 8, 11, 11.2),
        )
    ),
    "cast": icon((polygon(11.5, 0, 9, 6, 14, 6, 4.5, 16, 7, 9.5, 2, 9.5),)),
    "charge": icon((polygon(1, 2, 8.5, 8, 1, 14), polygon(8, 2, 15.5, 8, 8, 14))),
    "breath": icon((disc(8, 10.4, 5), polygon(3, 10, 4, 4, 6.4, 6, 9, 0, 13, 10), disc(8, 12, 2.1, ERASED))),
    "burrow": icon((polygon(8, 1, 13.5, 7, 2.5, 7), box(6.2, 6, 9.8, 11), box(1, 12.4, 15, 15))),
    "shove": icon((box(1, 6.2, 6, 9.8), polygon(5.5, 2.5, 11.5, 8, 5.5, 13.5), box(12.4, 2, 15, 14))),
    "force": icon((box(3, 1, 13, 15), stroke(9, 0, 6, 6, 10, 9, 7, 16, ink=ERASED, width=1.7))),
    "advance": icon((polygon(3, 2, 9, 2, 9, 8, 14.5, 10.5, 14.5, 14, 3, 14),)),
    "rest": icon((stroke(3.5, 3.5, 12, 3.5, 4, 12.5, 12.5, 12.5, width=2.2),)),
}
"""The sign of each kind of a hazard's intent."""
