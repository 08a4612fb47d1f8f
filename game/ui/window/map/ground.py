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
from game.ui.window.look.gallery import Gallery, TileArt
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
Piece = tuple[TileArt, int]


@dataclass(frozen=True, slots=True, eq=False)
class _Tileset:
    """The art that one map is laid with. `laid` has the tiles made so far, by all that each depends on."""

    arts: tuple[TileArt, ...]
    floors: frozenset[TileArt]
    usual: TileArt
    laid: dict[tuple[bytes, int, int], Pixels] = field(default_factory=dict)


def ground(gallery: Gallery, view: MapView, window: Rect, beat: int) -> Pixels:
    """Paint the tiles of `window`. What is not known is left clear."""
    arts = tuple(gallery.tile_art(tile.look, view.setting) for tile in view.legend)
    floors = frozenset(art for art, tile in zip(arts, view.legend, strict=True) if _is_floor(art, tile.walkable, view))
    tileset, kinds = _tileset_of(arts, floors), kinds_in(view, window.inset(-MARGIN, -MARGIN))
    rows, columns = np.nonzero(kinds[MARGIN:-MARGIN, MARGIN:-MARGIN] != NOTHING)
    patches = sliding_window_view(kinds, (PATCH, PATCH))[rows, columns]
    is_moving = np.array([art.sprite.moves for art in arts] + [False])[patches].any(axis=(1, 2))
    frame = beat % math.lcm(*(len(art.drawings) for art in arts if art.sprite.moves))
    frames = np.where(is_moving | tileset.usual.sprite.moves, frame, 0)
    if len(tileset.laid) > TILES_KEPT:
        tileset.laid.clear()
    pixels = np.zeros((window.height, SIDE, window.width, SIDE, 4), np.uint8)
    for row, column, patch, frame in zip(rows.tolist(), columns.tolist(), patches, frames.tolist(), strict=True):
        key = patch.tobytes(), scatter(window.x + column, window.y + row), frame
        if (tile := tileset.laid.get(key)) is None:
            tile = tileset.laid[key] = _middle_of(tileset, patch.tolist(), *key[1:])
        pixels[row, :, column] = tile
    return pixels.reshape(window.height * SIDE, window.width * SIDE, 4)


@lru_cache(maxsize=2)
def _tileset_of(arts: tuple[TileArt, ...], floors: frozenset[TileArt]) -> _Tileset:
    return _Tileset(arts, floors, next((art for art in arts if art in floors), arts[0]))


def _middle_of(tileset: _Tileset, patch: list[list[int]], variant: int, beat: int) -> Pixels:
    tiles = [[None if kind == NOTHING else tileset.arts[kind] for kind in row] for row in patch]
    tile, base = tiles[MARGIN][MARGIN], _base(tiles, MARGIN, MARGIN, tileset)
    assert tile and base
    near = [tiles[MARGIN + dy][MARGIN + dx] for dx, dy in SIDES]
    return _tile(tile, base, near, [_base(tiles, MARGIN + dx, MARGIN + dy, tileset) for dx, dy in SIDES], variant, beat)


def _is_way(art: TileArt | None) -> bool:
    return art is not None and (art.sprite.edge == "path" or art.sprite.turns)


def _is_floor(art: TileArt, is_walkable: bool, view: MapView) -> bool:
    """Return whether other things may stand on it."""
    return art.is_opaque and not _is_way(art) and (not art.sprite.moves if view.kind == "land" else is_walkable)


def _base(tiles: list[list[TileArt | None]], x: int, y: int, tileset: _Tileset) -> TileArt | None:
    """Return what lies under a tile that does not fill its square: water for a bridge, or the commonest floor."""
    tile = tiles[y][x]
    if tile is None or (tile.is_opaque and tile.sprite.edge != "path"):
        return tile
    near = [art for dx, dy in SIDES * 2 + CORNERS if (art := tiles[y + dy][x + dx])]
    water = [art for art in near if tile.sprite.turns and art.is_opaque and art.sprite.moves]
    counted = Counter(water or (art for art in near if art in tileset.floors)).most_common(1)
    return counted[0][0] if counted else tileset.usual


def _tile(
    tile: TileArt,
    base: TileArt,
    near: list[TileArt | None],
    near_bases: list[TileArt | None],
    variant: int,
    beat: int,
) -> Pixels:
    def piece(art: TileArt) -> Piece:
        return art, (beat if art.sprite.moves else variant) % len(art.drawings)

    north, west, south, east = near
    if tile.faces and south is not None and not south.faces:
        return _on_floor(tile.faces[variant % len(tile.faces)], base)
    frays = tuple(piece(other) if other and _frays_into(other, base) else None for other in near_bases)
    joins: tuple[bool, ...] = ()
    if tile.sprite.edge == "path":
        joins = tuple(map(_is_way, near))
    is_turned = tile.sprite.turns and _is_way(north) + _is_way(south) > _is_way(west) + _is_way(east)
    is_shaded = north is not None and bool(north.faces) and not tile.faces
    over = None if tile is base else piece(tile)
    return _composed(piece(base), frays, variant % len(FRAYS), over, joins, is_turned, is_shaded)


def _on_floor(pixels: Pixels, base: TileArt) -> Pixels:
    return pixels if pixels[..., 3].all() else laid_over(base.drawings[0], pixels)


def _frays_into(other: TileArt, base: TileArt) -> bool:
    """Return whether one ground reaches into another: land does into water, and the calmer into the busier."""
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
    """Return how far each pixel is from the middle of a road that leaves by these sides."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    arm = np.hypot(x, np.maximum(y, 0))
    return np.asarray(np.minimum.reduce([np.hypot(x, y), *(np.rot90(arm, at) for at, on in enumerate(joins) if on)]))
