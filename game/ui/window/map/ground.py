"""Lays tiles side by side: furniture on the floor about it, walls with faces, roads that join, borders that fray."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels, laid_over
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import LookView, MapView
from game.ui.window.look.gallery import Gallery, PreparedSprite
from game.ui.window.map.arrays import NOTHING, kinds_in, scatter
from game.ui.window.map.forms import Form, Neighbours, form_of, shaped, spilt

SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""North, west, south, east: each is a quarter turn of numpy's from the one before."""
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
FRAYS = ("2233221112332212", "2112234332112232", "2332112233432112")
"""How deep a neighbour reaches into a tile, pixel by pixel along their border."""
NUDGES = ((0, 0), (-2, 1), (2, -2), (1, 2), (-1, -3), (3, 0), (-3, -1), (0, 2))
"""How far from the middle of its tile a sprite that spills may stand, so that a wood shows no rows."""
ROAD_HALF_WIDTH = 3.9
WALL_SHADOW = np.array([0.55, 0.7, 0.86])[:, None, None]
MARGIN = 2
PATCH = 2 * MARGIN + 1
"""The side of the square of tiles that decides how the one in its middle looks."""
TILES_KEPT = 8192
Patch = list[list[PreparedSprite | None]]
Piece = tuple[PreparedSprite, int, Form]
"""A sprite, the number of its drawing, and the form that its neighbours give it."""


@dataclass(frozen=True, slots=True, eq=False)
class _TileSet:
    """What one map is laid with. `laid` has the tiles made so far, by all that each depends on."""

    sprites: tuple[PreparedSprite, ...]
    walkable: frozenset[PreparedSprite]
    floors: frozenset[PreparedSprite]
    usual: PreparedSprite
    named: Callable[[str], PreparedSprite]
    laid: dict[tuple[bytes, int, int, int], Pixels] = field(default_factory=dict)


def ground(gallery: Gallery, view: MapView, window: Rect, beat: int) -> Pixels:
    """The tiles of `window`. What is not known is left clear."""
    tile_set = _tile_set_of(gallery, tuple((tile.look, tile.walkable) for tile in view.legend), view.setting)
    kinds = kinds_in(view, window.inset(-MARGIN, -MARGIN))
    rows, columns = np.nonzero(kinds[MARGIN:-MARGIN, MARGIN:-MARGIN] != NOTHING)
    patches = sliding_window_view(kinds, (PATCH, PATCH))[rows, columns]
    periods = np.array([_period(prepared, tile_set) for prepared in tile_set.sprites] + [1])
    frames = beat % np.lcm(np.lcm.reduce(periods[patches].reshape(-1, PATCH**2), 1), _period(tile_set.usual, tile_set))
    if len(tile_set.laid) > TILES_KEPT:
        tile_set.laid.clear()
    pixels = np.zeros((window.height, SIDE, window.width, SIDE, 4), np.uint8)
    for row, column, patch, frame in zip(rows.tolist(), columns.tolist(), patches, frames.tolist(), strict=True):
        key = patch.tobytes(), window.x + column, window.y + row, frame
        if (tile := tile_set.laid.get(key)) is None:
            tiles = [[None if kind == NOTHING else tile_set.sprites[kind] for kind in line] for line in patch.tolist()]
            tile = tile_set.laid[key] = _overhung(_middle_of(tiles, tile_set, *key[1:]), tiles, *key[1:])
        pixels[row, :, column] = tile
    return pixels.reshape(window.height * SIDE, window.width * SIDE, 4)


@lru_cache(maxsize=3)
def _tile_set_of(gallery: Gallery, legend: tuple[tuple[LookView, bool], ...], setting: str) -> _TileSet:
    sprites = tuple(gallery.prepared(look, setting) for look, _ in legend)
    walkable = frozenset(prepared for prepared, (_, is_walkable) in zip(sprites, legend, strict=True) if is_walkable)
    floors = [
        prepared
        for prepared in sprites
        if prepared.is_opaque
        and not (_is_way(prepared) or prepared.sideways or prepared.piece)
        and prepared in walkable
    ]

    def named(name: str) -> PreparedSprite:
        return gallery.prepared(LookView((name,), "", "#000000", None), setting)

    return _TileSet(sprites, walkable, frozenset(floors), floors[0] if floors else named("floor"), named)


def _period(prepared: PreparedSprite, tile_set: _TileSet) -> int:
    """Return after how many beats a sprite, and what it is said to stand on, look the same again."""
    under = [tile_set.named(name) for name in (prepared.sprite.on, prepared.sprite.else_on) if name]
    return math.lcm(*(len(one.drawings) for one in (prepared, *under) if one.sprite.moves))


def _is_way(prepared: PreparedSprite | None) -> bool:
    return prepared is not None and (prepared.sprite.edge == "path" or prepared.sprite.turns)


def _base(tiles: Patch, x: int, y: int, tile_set: _TileSet) -> PreparedSprite | None:
    """Return what is under a tile: the wall for a window, water for a bridge, and else the commonest floor near."""
    tile = tiles[y][x]
    if tile is None or (tile.is_opaque and tile.sprite.edge != "path"):
        return tile
    if tile.sprite.on:
        return tile_set.named(tile.sprite.on)
    near = [prepared for dx, dy in SIDES * 2 + CORNERS if (prepared := tiles[y + dy][x + dx])]
    walls = [prepared for prepared in near if tile.is_wall and tile.sideways and prepared.is_opaque and prepared.faces]
    water = [prepared for prepared in near if tile.sprite.turns and prepared.is_opaque and prepared.sprite.moves]
    floors = [prepared for prepared in near if prepared in tile_set.floors]
    sills = [prepared for prepared in floors if tile.sideways and prepared.sprite.edge == "square"]
    if counted := Counter(walls or water or sills or floors).most_common(1):
        return counted[0][0]
    return tile_set.named(tile.sprite.else_on) if tile.sprite.else_on else tile_set.usual


def _number(prepared: PreparedSprite, x: int, y: int, beat: int) -> int:
    """Return which of its drawings a sprite shows on a spot. All pieces of a landmark agree."""
    column, row = prepared.piece or (0, 0)
    number = beat if prepared.sprite.moves else scatter(x - column, y - row)
    return number % math.lcm(len(prepared.drawings), len(prepared.faces) or 1, len(prepared.sideways) or 1)


def _middle_of(tiles: Patch, tile_set: _TileSet, x: int, y: int, beat: int) -> Pixels:
    tile, base = tiles[MARGIN][MARGIN], _base(tiles, MARGIN, MARGIN, tile_set)
    assert tile and base
    around = {(dx, dy): tiles[MARGIN + dy][MARGIN + dx] for dx, dy in SIDES + CORNERS}
    steps = SIDES + CORNERS if base.sprite.joins else SIDES
    bases = {(dx, dy): _base(tiles, MARGIN + dx, MARGIN + dy, tile_set) for dx, dy in steps}
    north, west, south, east = near = [around[step] for step in SIDES]
    has_face = south is not None and not any(one and one.faces for one in (south, bases[0, 1]))

    def piece(prepared: PreparedSprite, neighbours: Neighbours | None = None) -> Piece:
        form = form_of(prepared, neighbours, tile_set.walkable) if neighbours else "plain"
        return prepared, _number(prepared, x, y, beat), "face" if prepared.faces and has_face else form

    frays = tuple(piece(other) if (other := bases[step]) and _frays_into(other, base) else None for step in SIDES)
    joins = tuple(map(_is_way, near)) if tile.sprite.edge == "path" else ()
    is_turned = tile.sprite.turns and _is_way(north) + _is_way(south) > _is_way(west) + _is_way(east)
    is_shaded = any(one and one.faces for one in (north, bases[0, -1])) and not (tile.faces or base.faces)
    under = piece(base, around if base.sideways else bases)
    over: tuple[Piece, ...] = () if tile is base or tile.sprite.spills else (piece(tile, around),)
    path = next((one for one in near if one and one.sprite.joins == "ways"), None)
    if path and over and not tile.sprite.joins and base.sprite.edge == "ragged" and tile in tile_set.walkable:
        over = piece(path, around), *over
    return _composed(under, frays, scatter(x, y) % len(FRAYS), over, joins, is_turned, is_shaded)


def _overhung(pixels: Pixels, tiles: Patch, x: int, y: int, beat: int) -> Pixels:
    """Lay over a tile whatever spills on it, from the back to the front. Gates, furniture and landmarks stay clear."""
    tile = tiles[MARGIN][MARGIN]
    if tile and not (tile.is_opaque or tile.is_wall or tile.sprite.joins or tile.sprite.spills):
        return pixels
    for dy, dx in product((-1, 0, 1), repeat=2):
        if (other := tiles[MARGIN + dy][MARGIN + dx]) and other.sprite.spills:
            right, down = NUDGES[scatter(y + dy, x + dx + 1) % len(NUDGES)]
            number = _number(other, x + dx, y + dy, beat)
            pixels = laid_over(pixels, spilt(other, number, dx * SIDE + right, dy * SIDE + down))
    return pixels


def _frays_into(other: PreparedSprite, base: PreparedSprite) -> bool:
    """Land reaches into water, and the calmer of two grounds into the busier."""
    if other.sprite.edge != "ragged" or base.faces or other is base:
        return False
    if base.sprite.edge != "ragged":
        return not other.sprite.moves
    return (other.sprite.moves, other.busyness) < (base.sprite.moves, base.busyness)


@lru_cache(maxsize=2048)
def _composed(
    base: Piece,
    frays: tuple[Piece | None, ...],
    pattern: int,
    over: tuple[Piece, ...],
    joins: tuple[bool, ...],
    is_turned: bool,
    is_shaded: bool,
) -> Pixels:
    pixels = shaped(*base).copy()
    for turns, fray in enumerate(frays):
        if fray:
            mask = np.rot90(_fray((pattern + turns) % len(FRAYS)), turns)
            pixels[mask] = shaped(*fray)[mask]
    if is_shaded:
        pixels[: len(WALL_SHADOW), :, :3] = pixels[: len(WALL_SHADOW), :, :3] * WALL_SHADOW
    for piece in over:
        top = shaped(*piece)
        if piece[0].sprite.edge == "path":
            reach = _reach(joins)
            pixels[reach < ROAD_HALF_WIDTH + 1, :3] = pixels[reach < ROAD_HALF_WIDTH + 1, :3] * piece[0].verge
            return np.where((reach < ROAD_HALF_WIDTH)[..., None], top, pixels)
        pixels = laid_over(pixels, np.ascontiguousarray(top.swapaxes(0, 1)) if is_turned else top)
    return pixels


@cache
def _fray(pattern: int) -> NDArray[np.bool_]:
    return np.asarray(np.arange(SIDE)[:, None] < np.array([int(depth) for depth in FRAYS[pattern]]))


@cache
def _reach(joins: tuple[bool, ...]) -> NDArray[np.float64]:
    """How far each pixel is from the middle of a road that leaves by these sides."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    arm = np.hypot(x, np.maximum(y, 0))
    return np.asarray(np.minimum.reduce([np.hypot(x, y), *(np.rot90(arm, at) for at, on in enumerate(joins) if on)]))
