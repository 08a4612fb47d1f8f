"""The tiles of a map, coloured by the light that falls on them."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from engine.window.colours import colour
from game.ui.look import palette
from game.ui.look.tiles import PARTY, glyph_code, tile_codes
from game.view.model import FIRST_TILE, UNSEEN, MapView, TokenView

TORCH_REACH, LANTERN_REACH, DAY_REACH = 9, 5, 14
GRAIN = 0.14
"""How much tiles of one kind differ in brightness, so that a field is not a flat sheet."""


def lit_map(view: MapView, is_night: bool) -> Console:
    codes = _grid(view.rows)
    in_sight = _grid(view.lit) == ord("1")
    x, y = np.meshgrid(np.arange(codes.shape[1]), np.arange(codes.shape[0]))
    scatter = (x * 73_856_093 ^ y * 19_349_663 ^ x * y * 83_492_791) % 1009
    console = Console(codes.shape[1], codes.shape[0])
    ink, ground = np.zeros((*codes.shape, 3)), np.zeros((*codes.shape, 3))
    for index, tile in enumerate(view.legend):
        here = codes == FIRST_TILE + index
        drawings = np.array(tile_codes(tile.id, tile.look.glyph))
        console.ch[here] = drawings[scatter[here] % len(drawings)]
        ink[here], ground[here] = colour(tile.look.colour), colour(tile.look.background or "#000000")

    light = _light(view, is_night, np.hypot(x - view.party[0], y - view.party[1]))
    light[~in_sight] = palette.HAZE if view.kind == "land" and not is_night else palette.REMEMBERED
    light *= (1 - GRAIN / 2 + GRAIN * scatter / 1009)[..., None]
    console.fg[:] = np.clip(ink * light, 0, 255)
    console.bg[:] = np.clip(ground * light, 0, 255)
    console.bg[(codes == ord(UNSEEN)) | ~ground.any(axis=2)] = palette.THEME.paper

    for token in view.tokens:
        at = token.y, token.x
        brightness = 1.0 if in_sight[at] or view.kind == "land" else 0.65
        console.ch[at] = token_code(view, token)
        console.fg[at] = np.multiply(colour(token.look.colour), brightness)
        if token.look.background:
            console.bg[at] = colour(token.look.background)
        elif token.kind == "hazards":
            console.bg[at] = np.multiply(palette.WOUNDED_BAR, 0.6 * brightness)
        elif token.kind in ("place", "site"):
            console.bg[at] //= 3
    console.rgb[view.party[1], view.party[0]] = ord(PARTY), palette.THEME.paper, palette.THEME.accent
    return console


def token_code(view: MapView, token: TokenView) -> int:
    """A door or a stair has the look of its tile, and so that tile's drawing."""
    tile = next((tile for tile in view.legend if tile.look == token.look), None)
    return tile_codes(tile.id, tile.look.glyph)[0] if tile else glyph_code(token.look.glyph)


def _grid(rows: list[str]) -> NDArray[np.uint32]:
    return np.frombuffer("".join(rows).encode("utf-32-le"), np.uint32).reshape(len(rows), -1)


def _light(view: MapView, is_night: bool, distance: NDArray[np.float64]) -> NDArray[np.float64]:
    if view.kind == "plan":
        near, far, reach = palette.TORCHLIGHT, palette.EDGE_OF_SIGHT, TORCH_REACH
    elif is_night:
        near, far, reach = palette.TORCHLIGHT, palette.MOONLIGHT, LANTERN_REACH
    else:
        near, far, reach = palette.DAYLIGHT, palette.FAR_DAYLIGHT, DAY_REACH
    share = np.clip(distance / reach, 0, 1)[..., None]
    return np.asarray(np.array(near) * (1 - share) + np.array(far) * share)
