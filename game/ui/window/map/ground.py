"""Lays tiles side by side: furniture on the floor about it, walls with faces, roads that join, borders that fray."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels, laid_over
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import MapView
from game.ui.window.look.gallery import Gallery, PreparedSprite
from game.ui.window.map.arrays import NOTHING, kinds_in, scatter

SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""North, west, south, east: each is a quarter turn of numpy's from the one before."""
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
FRAYS = ("2233221112332212", "2112234332112232", "2332112233432112")
"""How deep a neighbour reaches into a tile, pixel by pixel along their border."""
ROAD_HALF_WIDTH = 3.9
WALL_SHADOW = np.array([0.55, 0.7, 0.86])[:, None, None]
MARGIN = 2
PATCH = 2 * MARGIN + 1
"""The side of the square of tiles that decides how the one in its middle looks."""
TILES_KEPT = 6144
Piece = tuple[PreparedSprite, int]


@dataclass(frozen=True, slots=True, eq=False)
class _TileSet:
    """What one map is laid with. `laid` has the tiles made so far, by all that each depends on."""

    sprites: tuple[PreparedSprite, ...]
    floors: frozenset[PreparedSprite]
    usual: PreparedSprite
    laid: dict[tuple[bytes, int, int], Pixels] = field(default_factory=dict)


def ground(gallery: Gallery, view: MapView, window: Rect, beat: int) -> Pixels:
    """The tiles of `window`. What is not known is left clear."""
    sprites = tuple(gallery.prepared(tile.look, view.setting) for tile in view.legend)
    floors = frozenset(
        prepared
        for prepared, tile in zip(sprites, view.legend, strict=True)
        if _is_floor(prepared, tile.walkable, view)
    )
    tile_set, kinds = _tile_set_of(sprites, floors), kinds_in(view, window.inset(-MARGIN, -MARGIN))
    rows, columns = np.nonzero(kinds[MARGIN:-MARGIN, MARGIN:-MARGIN] != NOTHING)
    patches = sliding_window_view(kinds, (PATCH, PATCH))[rows, columns]
    is_moving = np.array([prepared.sprite.moves for prepared in sprites] + [False])[patches].any(axis=(1, 2))
    frame = beat % math.lcm(*(len(prepared.drawings) for prepared in sprites if prepared.sprite.moves))
    frames = np.where(is_moving | tile_set.usual.sprite.moves, frame, 0)
    if len(tile_set.laid) > TILES_KEPT:
        tile_set.laid.clear()
    pixels = np.zeros((window.height, SIDE, window.width, SIDE, 4), np.uint8)
    for row, column, patch, frame in zip(rows.tolist(), columns.tolist(), patches, frames.tolist(), strict=True):
        key = patch.tobytes(), scatter(window.x + column, window.y + row), frame
        if (tile := tile_set.laid.get(key)) is None:
            tile = tile_set.laid[key] = _middle_of(tile_set, patch.tolist(), *key[1:])
        pixels[row, :, column] = tile
    return pixels.reshape(window.height * SIDE, window.width * SIDE, 4)


@lru_cache(maxsize=2)
def _tile_set_of(sprites: tuple[PreparedSprite, ...], floors: frozenset[PreparedSprite]) -> _TileSet:
    return _TileSet(sprites, floors, next((prepared for prepared in sprites if prepared in floors), sprites[0]))


def _middle_of(tile_set: _TileSet, patch: list[list[int]], chance: int, beat: int) -> Pixels:
    tiles = [[None if kind == NOTHING else tile_set.sprites[kind] for kind in row] for row in patch]
    tile, base = tiles[MARGIN][MARGIN], _base(tiles, MARGIN, MARGIN, tile_set)
    assert tile and base
    near = [tiles[MARGIN + dy][MARGIN + dx] for dx, dy in SIDES]
    return _tile(tile, base, near, [_base(tiles, MARGIN + dx, MARGIN + dy, tile_set) for dx, dy in SIDES], chance, beat)


def _is_way(prepared: PreparedSprite | None) -> bool:
    return prepared is not None and (prepared.sprite.edge == "path" or prepared.sprite.turns)


def _is_floor(prepared: PreparedSprite, is_walkable: bool, view: MapView) -> bool:
    """Whether other things may stand on it."""
    return (
        prepared.is_opaque
        and not _is_way(prepared)
        and (not prepared.sprite.moves if view.kind == "land" else is_walkable)
    )


def _base(tiles: list[list[PreparedSprite | None]], x: int, y: int, tile_set: _TileSet) -> PreparedSprite | None:
    """What is under a tile that does not fill its square: water for a bridge, and else the commonest floor near."""
    tile = tiles[y][x]
    if tile is None or (tile.is_opaque and tile.sprite.edge != "path"):
        return tile
    near = [prepared for dx, dy in SIDES * 2 + CORNERS if (prepared := tiles[y + dy][x + dx])]
    water = [prepared for prepared in near if tile.sprite.turns and prepared.is_opaque and prepared.sprite.moves]
    counted = Counter(water or (prepared for prepared in near if prepared in tile_set.floors)).most_common(1)
    return counted[0][0] if counted else tile_set.usual


def _tile(
    tile: PreparedSprite,
    base: PreparedSprite,
    near: list[PreparedSprite | None],
    near_bases: list[PreparedSprite | None],
    chance: int,
    beat: int,
) -> Pixels:
    def piece(prepared: PreparedSprite) -> Piece:
        return prepared, (beat if prepared.sprite.moves else chance) % len(prepared.drawings)

    north, west, south, east = near
    if tile.faces and south is not None and not south.faces:
        return _on_floor(tile.faces[chance % len(tile.faces)], base)
    frays = tuple(piece(other) if other and _frays_into(other, base) else None for other in near_bases)
    joins: tuple[bool, ...] = ()
    if tile.sprite.edge == "path":
        joins = tuple(map(_is_way, near))
    is_turned = tile.sprite.turns and _is_way(north) + _is_way(south) > _is_way(west) + _is_way(east)
    is_shaded = north is not None and bool(north.faces) and not tile.faces
    over = None if tile is base else piece(tile)
    return _composed(piece(base), frays, chance % len(FRAYS), over, joins, is_turned, is_shaded)


def _on_floor(pixels: Pixels, base: PreparedSprite) -> Pixels:
    return pixels if pixels[..., 3].all() else laid_over(base.drawings[0], pixels)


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
    over: Piece | None,
    joins: tuple[bool, ...],
    is_turned: bool,
    is_shaded: bool,
) -> Pixels:
    pixels = base[0].drawings[base[1]].copy()
    for turns, fray in enumerate(frays):
        if fray:
            mask = np.rot90(_fray((pattern + turns) % len(FRAYS)), turns)
            pixels[mask] = fray[0].drawings[fray[1]][mask]
    if is_shaded:
        pixels[: len(WALL_SHADOW), :, :3] = pixels[: len(WALL_SHADOW), :, :3] * WALL_SHADOW
    if over is None:
        return pixels
    top = over[0].drawings[over[1]]
    if joins:
        reach = _reach(joins)
        pixels[reach < ROAD_HALF_WIDTH + 1, :3] = pixels[reach < ROAD_HALF_WIDTH + 1, :3] * over[0].verge
        return np.where((reach < ROAD_HALF_WIDTH)[..., None], top, pixels)
    return laid_over(pixels, np.ascontiguousarray(top.swapaxes(0, 1)) if is_turned else top)


@cache
def _fray(pattern: int) -> NDArray[np.bool_]:
    return np.asarray(np.arange(SIDE)[:, None] < np.array([int(depth) for depth in FRAYS[pattern]]))


@cache
def _reach(joins: tuple[bool, ...]) -> NDArray[np.float64]:
    """How far each pixel is from the middle of a road that leaves by these sides."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    arm = np.hypot(x, np.maximum(y, 0))
    return np.asarray(np.minimum.reduce([np.hypot(x, y), *(np.rot90(arm, at) for at, on in enumerate(joins) if on)]))
