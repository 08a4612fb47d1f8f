"""Paints the land: grounds with flowing borders, water with banks, curving roads, and trees and mountains on top."""

from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.grid.points import DIRECTIONS, Mask, Point, with_neighbours
from engine.values.frozen import frozen
from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import FIRST_TILE, LookView, MapView
from game.client.road_lines import ways_on
from game.ui.window.look.gallery import Gallery, PreparedSprite
from game.ui.window.look.ink_look import BLACK
from game.ui.window.map.arrays import scatter

SHEET, MARGIN = 48, 3
"""The land is painted in square sheets of so many tiles, each with a margin for what reaches in from the next."""
HALF = SIDE // 2
FRAMES = 4
BORDER_PATTERNS, BORDER_ROUGHNESS = 8, 0.2
ROAD_HALF_WIDTH, STREAM_HALF_WIDTH = 2.7, 5.6
SPRING_TAPER = 4
BANK_SHADE, SHOAL_LIGHT = 0.6, 34
Kinds = NDArray[np.uint8]
Words = NDArray[np.uint32]
"""Pixels with their four bytes as one number, which is quicker to move."""


@frozen
class _Sheet:
    """A part of the land. The pixels that are `moving` have other values in each of `frames`."""

    pixels: Words
    moving: tuple[NDArray[np.intp], ...]
    frames: list[Words]


def landscape(gallery: Gallery, view: MapView, window: Rect, beat: int) -> Pixels:
    """Return the tiles of `window`. What is off the map is left clear."""
    looks, rows = tuple(tile.look for tile in view.legend), tuple(view.rows)
    left, top = max(0, window.x), max(0, window.y)
    right, bottom = min(window.right, len(rows[0])), min(window.bottom, len(rows))
    picture = Image.new("RGBA", (window.width * SIDE, window.height * SIDE))
    for y, x in product(range(top - top % SHEET, bottom, SHEET), range(left - left % SHEET, right, SHEET)):
        sheet = _sheet(gallery, looks, rows, x, y)
        sheet.pixels[sheet.moving] = sheet.frames[beat % FRAMES]
        picture.paste(Image.fromarray(_as_pixels(sheet.pixels)), ((x - window.x) * SIDE, (y - window.y) * SIDE))
    return np.array(picture)


@lru_cache(maxsize=6)
def _sheet(gallery: Gallery, looks: tuple[LookView, ...], rows: tuple[str, ...], left: int, top: int) -> _Sheet:
    whole = np.frombuffer("".join(rows).encode("latin-1"), np.uint8).reshape(len(rows), -1) - FIRST_TILE
    tiles = np.pad(whole, MARGIN, mode="edge")[top : top + SHEET + 2 * MARGIN, left : left + SHEET + 2 * MARGIN]
    down, across = np.indices(tiles.shape)
    chances = np.vectorize(scatter)(across + left, down + top)
    sprites = [gallery.prepared(look, "") for look in looks]
    is_way = np.array([one.sprite.edge == "path" or one.sprite.turns for one in sprites])[tiles]
    moves = np.array([one.sprite.moves for one in sprites])
    grounds = _beneath(tiles, is_way, moves, np.array([one.sprite.turns for one in sprites])[tiles])
    is_wet, is_stream = moves[grounds], _narrow(moves[grounds])
    streams, grounds = grounds[is_stream], _beneath(grounds, is_stream, moves, np.zeros_like(is_stream))
    kinds = _flowing(grounds, chances)
    if streams.size:
        kinds[(_reach_of(is_wet) < _stream_widths(kinds.shape, left, top)) & ~moves[kinds]] = streams[0]
    is_water, atlas = moves[kinds], _atlas(sprites)

    bare = _textured(atlas, kinds, chances)
    pixels = _as_pixels(bare.copy())
    _shade_banks(pixels, is_water, is_ink=gallery.look == "ink")
    is_road = _draw_roads(pixels, is_way, is_water, sprites)
    picture = Image.fromarray(pixels).copy()
    _draw_crossings(picture, tiles, is_way, sprites)
    _plant(picture, [gallery.props(look) for look in looks], grounds, chances, is_road | is_water)

    inner = np.s_[MARGIN * SIDE : -MARGIN * SIDE, MARGIN * SIDE : -MARGIN * SIDE]
    painted = np.asarray(picture).view(np.uint32)[..., 0][inner].copy()
    ys, xs = moving = np.nonzero(is_water[inner] & (painted == bare[inner]))
    return _Sheet(
        painted, moving, [atlas[kinds[inner][moving], frame, ys % SIDE, xs % SIDE] for frame in range(FRAMES)]
    )


def _as_pixels(words: Words) -> Pixels:
    return words.view(np.uint8).reshape(*words.shape, 4)


def _narrow(is_wet: Mask) -> Mask:
    """Return the water that is no part of a square of four. It is drawn as a line."""
    squares = np.pad(is_wet[:-1, :-1] & is_wet[1:, :-1] & is_wet[:-1, 1:] & is_wet[1:, 1:], 1)
    return np.asarray(is_wet & ~(squares[:-1, :-1] | squares[1:, :-1] | squares[:-1, 1:] | squares[1:, 1:]))


def _stream_widths(shape: tuple[int, ...], left: int, top: int) -> NDArray[np.float32]:
    """Return how far a stream would reach at each pixel. It varies, so that no bank is ruled straight."""
    y = np.arange(shape[0], dtype=np.float32)[:, None] + top * SIDE
    x = np.arange(shape[1], dtype=np.float32) + left * SIDE
    return np.asarray(STREAM_HALF_WIDTH + 1.3 * np.sin(x / 7 + y / 9) + 0.7 * np.sin(x / 4.3 - y / 3.7), np.float32)


def _beneath(tiles: Kinds, lifted: Mask, moves: Mask, is_over_water: Mask) -> Kinds:
    """Return the tiles with those that are `lifted` replaced by the commonest land, or water, near them."""
    grounds, padded = tiles.copy(), np.pad(np.where(lifted, -1, tiles.astype(int)), 1, constant_values=-1).tolist()
    for y, x in np.argwhere(lifted).tolist():
        near = [kind for dx, dy in DIRECTIONS if (kind := padded[y + 1 + dy][x + 1 + dx]) >= 0]
        fitting = [kind for kind in near if moves[kind] == is_over_water[y, x]]
        grounds[y, x] = max(fitting or near or [0], key=near.count)
    return grounds


def _flowing(grounds: Kinds, chances: NDArray[np.int_]) -> Kinds:
    """Return the ground of each pixel: that which weighs most among the four tiles whose middles are about it."""
    padded = np.pad(grounds, 1, mode="edge")
    corners = np.stack([padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]], axis=-1)
    squares = np.broadcast_to(corners[..., :1, None], (*corners.shape[:2], SIDE, SIDE)).copy()
    patterns = np.pad(chances, ((0, 1), (0, 1))) % BORDER_PATTERNS
    for y, x in np.argwhere((corners != corners[..., :1]).any(axis=-1)).tolist():
        four = corners[y, x].tolist()
        squares[y, x] = corners[y, x][_border(tuple(map(four.index, four)), int(patterns[y, x]))]
    kinds = squares.swapaxes(1, 2).reshape(len(corners) * SIDE, -1)
    return kinds[HALF:-HALF, HALF:-HALF]


@cache
def _border(alike: tuple[int, ...], pattern: int) -> NDArray[np.intp]:
    """Return which corner each pixel of a square takes after. `alike` has the first corner of each one's kind."""
    down, right = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE
    weights = np.zeros((4, SIDE, SIDE))
    for corner, (y, x) in enumerate(product((1 - down, down), (1 - right, right))):
        ripple = np.sin(9 * right + 2.1 * corner + pattern) * np.sin(8 * down + 1.3 * corner * pattern)
        weights[alike[corner]] += y * x * (1 + 2 * BORDER_ROUGHNESS * ripple)
    return np.asarray(weights.argmax(axis=0))


def _atlas(sprites: list[PreparedSprite]) -> Words:
    """Return the drawings by kind and by number, repeated until all kinds have as many."""
    count = max(FRAMES, *(len(one.drawings) for one in sprites))
    drawings = [[one.square(number) for number in range(count)] for one in sprites]
    return np.array(drawings).view(np.uint32)[..., 0]


def _textured(atlas: Words, kinds: Kinds, chances: NDArray[np.int_]) -> Words:
    rows, columns = chances.shape
    within = np.arange(SIDE * SIDE, dtype=np.int32).reshape(1, SIDE, 1, SIDE)
    drawn = kinds.reshape(rows, SIDE, columns, SIDE).astype(np.int32) * atlas.shape[1]
    drawn += (chances % atlas.shape[1]).astype(np.int32)[:, None, :, None]
    return np.asarray(atlas.take(drawn * SIDE**2 + within).reshape(kinds.shape))


def _shade_banks(pixels: Pixels, is_water: Mask, *, is_ink: bool) -> None:
    bank, shoal = with_neighbours(is_water) & ~is_water, with_neighbours(with_neighbours(~is_water)) & is_water
    if is_ink:
        pixels[bank, :3] = BLACK
    else:
        pixels[bank, :3] = pixels[bank, :3] * BANK_SHADE
        pixels[shoal, :3] = np.minimum(pixels[shoal, :3], 255 - SHOAL_LIGHT) + SHOAL_LIGHT


def _draw_roads(pixels: Pixels, is_way: Mask, is_water: Mask, sprites: list[PreparedSprite]) -> Mask:
    """Draw the roads, and return the pixels that they and their verges cover."""
    reach = _reach_of(is_way)
    covered = np.asarray(reach < ROAD_HALF_WIDTH + 1)
    if road := next((one for one in sprites if one.sprite.edge == "path"), None):
        verge, (ys, xs) = covered & ~is_water, np.nonzero((reach < ROAD_HALF_WIDTH) & ~is_water)
        pixels[verge, :3] = pixels[verge, :3] * road.verge
        pixels[ys, xs] = road.square(0)[ys % SIDE, xs % SIDE]
    return covered


def _reach_of(lines: Mask) -> NDArray[np.float32]:
    """Return how far each pixel is from the curves that run through these tiles."""
    points = {(x, y) for y, x in np.argwhere(lines).tolist()}
    reach = np.full(np.add(lines.shape, 1) * SIDE, SIDE, np.float32)
    for x, y in points:
        square = reach[y * SIDE : (y + 2) * SIDE, x * SIDE : (x + 2) * SIDE]
        np.minimum(square, _reach(ways_on(points, (x, y))), out=square)
    return reach[HALF:-HALF, HALF:-HALF]


@cache
def _reach(ways: tuple[Point, ...]) -> NDArray[np.float32]:
    """Return how far each pixel in and about a tile is from the middle of a line that leaves it by these steps."""
    share, ends = np.linspace(0, 1, 24)[:, None], np.array(ways or [(0, 0)]) * HALF
    curves = [ends[0] * share**2 + ends[1] * (1 - share) ** 2] if len(ends) == 2 else [end * share for end in ends]
    line, (y, x) = np.concatenate(curves), np.mgrid[: 2 * SIDE, : 2 * SIDE] + 0.5 - SIDE
    taper = SPRING_TAPER * (1 - share[:, 0]) if len(ways) == 1 else 0
    return np.asarray((np.hypot(x[..., None] - line[:, 0], y[..., None] - line[:, 1]) + taper).min(axis=-1), np.float32)


def _draw_crossings(picture: Image.Image, tiles: Kinds, is_way: Mask, sprites: list[PreparedSprite]) -> None:
    for y, x in (np.argwhere(is_way[1:-1, 1:-1]) + 1).tolist():
        if (crossing := sprites[tiles[y, x]]).sprite.turns:
            is_turned = is_way[y - 1 : y + 2, x].sum() > is_way[y, x - 1 : x + 2].sum()
            art = Image.fromarray(crossing.square(0).swapaxes(0, 1) if is_turned else crossing.square(0))
            picture.alpha_composite(art, (x * SIDE, y * SIDE))


def _plant(
    picture: Image.Image, props: list[tuple[list[Pixels], int]], grounds: Kinds, chances: NDArray[np.int_], kept: Mask
) -> None:
    """Stand each tile's props on it, from the back to the front, wherever they hide nothing that is `kept`."""
    images = [[Image.fromarray(drawing) for drawing in drawings] for drawings, _ in props]
    pieces = []
    for (y, x), kind in np.ndenumerate(grounds):
        lot = int(chances[y, x])
        for rank in range((props[kind][1] + lot % 100) // 100):
            lot = scatter(lot, rank + 7)
            image = images[kind][lot % len(images[kind])]
            middle, foot = (
                x * SIDE + (3 + lot // 7 % 6 + 7 * (rank + y)) % SIDE,
                y * SIDE + 15 - 7 * (rank % 2) - lot // 43 % 4,
            )
            left, top = middle - image.width // 2, foot - image.height
            if min(left, top) >= 0 and not kept[top + 2 : foot, left + 2 : left + image.width - 2].any():
                pieces.append((foot, left, top, image))
    for _, left, top, image in sorted(pieces, key=lambda piece: piece[:2]):
        picture.alpha_composite(image, (left, top))
