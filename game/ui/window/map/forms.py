"""The form of a sprite among its neighbours: fences that join, doors that suit their wall, crowns that spill."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Literal

import numpy as np
from PIL import Image

from engine.grid.points import Point
from engine.window.drawing.pixels import Pixels
from game.client.content.art import JOINED_FORMS, SPILL
from game.client.content.art import SPRITE_SIDE as SIDE
from game.ui.window.look.gallery import PreparedSprite

Form = Literal["plain", "face", "sideways"] | tuple[str, ...]
"""Of one that joins, it is the square of the drawing that each of its `QUARTERS` is taken from."""
Neighbours = Mapping[Point, PreparedSprite | None]
"""By the step that leads to each. What is not known is `None`."""
WAIST = 6
"""The upper quarters are the smaller, which leaves the lower ones room for the front of what stands up."""
QUARTERS = {
    (-1, -1): np.s_[:WAIST, : SIDE // 2],
    (1, -1): np.s_[:WAIST, SIDE // 2 :],
    (-1, 1): np.s_[WAIST:, : SIDE // 2],
    (1, 1): np.s_[WAIST:, SIDE // 2 :],
}


def form_of(prepared: PreparedSprite, around: Neighbours, walkable: Container[PreparedSprite]) -> Form:
    """Return the form of a sprite with these neighbours."""
    if prepared.sideways:
        ease = {step: _ease(other, walkable) for step, other in around.items()}
        return "sideways" if ease[-1, 0] + ease[1, 0] > ease[0, -1] + ease[0, 1] else "plain"
    if not prepared.sprite.joins:
        return "plain"
    return _quarters({step: _joins(prepared, other, walkable) for step, other in around.items()})


def _quarters(joined: Mapping[Point, bool]) -> Form:
    return tuple(
        "amid"
        if joined[dx, 0] and joined[0, dy] and joined[dx, dy]
        else JOINED_FORMS[joined[dx, 0] + 2 * joined[0, dy]]
        for dx, dy in QUARTERS
    )


def _ease(other: PreparedSprite | None, walkable: Container[PreparedSprite]) -> int:
    """Return how likely it is that the way through a door leads to this neighbour."""
    if other is None:
        return 1
    if other.is_wall or other.sideways:
        return 0
    return 3 if other.sprite.joins == "ways" else 2 if other in walkable else 1


def _joins(prepared: PreparedSprite, other: PreparedSprite | None, walkable: Container[PreparedSprite]) -> bool:
    kind = prepared.sprite.joins
    if other is None:
        return kind != "walls"
    if other is prepared or (other.sideways and not prepared.is_opaque):
        return True
    if kind == "ways":
        return other in walkable and other.sprite.edge != "ragged"
    return kind == "walls" and other.is_wall


def shaped(prepared: PreparedSprite, number: int, form: Form) -> Pixels:
    """Return one square of a sprite in this form."""
    if form == "plain":
        return prepared.square(number)
    if isinstance(form, str):
        drawings = prepared.faces if form == "face" else prepared.sideways
        return drawings[number % len(drawings)]
    pixels, squares = np.empty((SIDE, SIDE, 4), np.uint8), np.hsplit(prepared.drawings[number], len(JOINED_FORMS))
    for quarter, name in zip(QUARTERS.values(), form, strict=True):
        pixels[quarter] = squares[JOINED_FORMS.index(name)][quarter]
    return pixels


def block(prepared: PreparedSprite, columns: int, rows: int, start: int) -> Pixels:
    """Return a rectangle of a sprite that joins. Its drawings are taken in turn from number `start`."""

    def square(x: int, y: int) -> Pixels:
        joined = {(dx, dy): 0 <= x + dx < columns and 0 <= y + dy < rows for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return shaped(prepared, (start + x + y) % len(prepared.drawings), _quarters(joined))

    return np.vstack([np.hstack([square(x, y) for x in range(columns)]) for y in range(rows)])


@lru_cache(maxsize=1024)
def spilt(prepared: PreparedSprite, number: int, right: int, down: int) -> Pixels:
    """Return what falls on a square of a sprite that stands so many pixels from it."""
    left, top = SPILL - right, SPILL - down
    return np.asarray(Image.fromarray(prepared.drawings[number]).crop((left, top, left + SIDE, top + SIDE)))
