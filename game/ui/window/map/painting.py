"""A part of a map with all that stands on it, as pixel art or as letters."""

from collections.abc import Iterator

import numpy as np
from tcod.console import Console

from engine.grid.points import Point
from engine.values.frozen import frozen
from engine.window.drawing.colours import Colour, colour
from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels, from_letters, laid_over
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.map_queries import PLACES, is_lit
from game.client.model import FIRST_TILE, LookView, MapView, TokenView
from game.rules.core.units import ASLEEP
from game.ui.window.look import palette
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.hours import Hour
from game.ui.window.look.ink_look import BLACK, PAPER, RED
from game.ui.window.map.arrays import NOTHING, kinds_in, scatter, sight_in
from game.ui.window.map.dark import dark_depth, stained, under_the_dark
from game.ui.window.map.ground import ground
from game.ui.window.map.landscape import landscape
from game.ui.window.map.light import lit, remembered_light, tile_light

OUT_OF_SIGHT = 0.62
GHOST_COLOUR = "#b9a6ff"
DRAWN_AS_TILES = ("door", "stairs", "exit")
RING = """
....oooooooo....
..oo########oo..
.o##........##o.
o##..........##o
.o###......###o.
..oo########oo..
"""
ALARM = ".ooo. .o#o. .o#o. .o#o. .ooo. .o#o. .ooo."
SNORE = "oooooo o####o ooo#oo oo#ooo o####o oooooo"
BRACKET = "####o #oooo #o... #o... oo..."


@frozen
class MapPicture:
    """All that a picture of a map depends on, but for the view."""

    gallery: Gallery
    window: Rect
    hour: Hour
    leader: LookView | None
    beat: int
    ghost: Point | None = None
    is_far: bool = False
    """From far off, places and the party are drawn twice as large."""
    has_light: bool = True


def without_the_party(view: MapView, picture: MapPicture) -> Pixels:
    """Return the lit ground and the tokens on it."""
    gallery, window = picture.gallery, picture.window
    if view.kind == "land":
        pixels = landscape(gallery, view, window, picture.beat)
        pixels = under_the_dark(pixels, view, window, is_ink=gallery.look == "ink")
    else:
        pixels = ground(gallery, view, window, picture.beat)
    if picture.has_light:
        pixels = lit(gallery, view, window, pixels, picture.hour, picture.beat)
    is_ink, times = gallery.look == "ink", 2 if picture.is_far else 1
    for overlay in view.overlays:
        art = gallery.prepared(overlay.look, view.setting).square(picture.beat)
        for point in overlay.points:
            _stamp(pixels, window, point, art)
    for token in sorted(_tokens_in(view, window), key=lambda token: token.kind == "hazards"):
        if token.kind not in DRAWN_AS_TILES:
            is_faint = not is_lit(view, token.point)
            for art in _token_art(view, token, picture):
                shown = _faded(art, is_ink) if is_faint else art
                _stamp(pixels, window, token.point, shown, times if token.kind in PLACES else 1)
    return pixels


def in_pixels(view: MapView, picture: MapPicture) -> Pixels:
    gallery, window, pixels = picture.gallery, picture.window, without_the_party(view, picture)
    is_ink, times = gallery.look == "ink", 2 if picture.is_far else 1
    if picture.ghost:
        pale = gallery.token(LookView(("phantom",), "@", GHOST_COLOUR, None)).copy()
        pale[..., 3] = pale[..., 3] * 0.75
        _stamp(pixels, window, picture.ghost, pale, times)
    _stamp(pixels, window, view.party, _mark(RING, RED if is_ink else palette.THEME.accent, is_ink, (10, 0)), times)
    if picture.leader:
        _stamp(pixels, window, view.party, gallery.token(picture.leader), times)
    return pixels


def with_brackets(pixels: Pixels, picture: MapPicture, point: Point, ink: Colour) -> Pixels:
    """Return the pixels with a mark on the four corners of a tile."""
    is_ink, marked = picture.gallery.look == "ink", pixels.copy()
    corner = _mark(BRACKET, RED if is_ink else ink, is_ink, (0, 0))
    _stamp(marked, picture.window, point, np.maximum.reduce([np.rot90(corner, turns) for turns in range(4)]))
    return marked


def in_letters(view: MapView, picture: MapPicture) -> Console:
    window = picture.window
    kinds, in_sight = kinds_in(view, window), sight_in(view, window)
    looks = [tile.look for tile in view.legend]
    light = tile_light(picture.gallery, view, window, picture.hour, 0)
    light[~in_sight] = remembered_light(view, window, picture.hour)[~in_sight]
    console = Console(window.width, window.height)
    console.ch[:] = np.array([ord(picture.gallery.glyph(look)) for look in looks])[kinds]
    console.fg[:] = np.clip(np.array([colour(look.colour) for look in looks])[kinds] * light * 1.15, 0, 255)
    console.bg[:] = np.clip(np.array([colour(look.background or "#000000") for look in looks])[kinds] * light, 0, 255)
    if view.dark:
        is_dark = dark_depth(view, window) > 0.5
        console.fg[is_dark], console.bg[is_dark] = stained(console.fg[is_dark]), stained(console.bg[is_dark])
    console.rgb[kinds == NOTHING] = ord(" "), palette.THEME.ink, palette.THEME.paper
    for overlay in view.overlays:
        look = overlay.look
        for x, y in (point for point in overlay.points if window.holds(*point)):
            at = y - window.y, x - window.x
            console.ch[at], console.fg[at] = ord(picture.gallery.glyph(look)), colour(look.colour)
            console.bg[at] = colour(look.background) if look.background else console.bg[at]
    for token in _tokens_in(view, window):
        at = token.y - window.y, token.x - window.x
        console.ch[at] = ord("✓" if token.site and token.site.is_taken else picture.gallery.glyph(token.look))
        console.fg[at] = np.multiply(colour(token.look.colour), 1 if in_sight[at] else OUT_OF_SIGHT)
        console.bg[at] = palette.WOUNDED_BAR if token.kind == "hazards" else console.bg[at] // 2
    if picture.ghost and window.holds(*picture.ghost):
        at = picture.ghost[1] - window.y, picture.ghost[0] - window.x
        console.ch[at], console.fg[at] = ord("&"), colour(GHOST_COLOUR)
    if picture.leader and window.holds(*view.party):
        at = view.party[1] - window.y, view.party[0] - window.x
        console.rgb[at] = ord("@"), palette.THEME.paper, palette.THEME.accent
    return console


def _tokens_in(view: MapView, window: Rect) -> Iterator[TokenView]:
    """Yield the tokens to draw. A thing on a landmark is left out, as the landmark is its picture."""
    for token in (token for token in view.tokens if window.holds(token.x, token.y)):
        kind = ord(view.rows[token.y][token.x]) - FIRST_TILE
        if token.kind != "thing" or kind < 0 or view.legend[kind].look.piece is None:
            yield token


def _token_art(view: MapView, token: TokenView, picture: MapPicture) -> Iterator[Pixels]:
    gallery, look = picture.gallery, token.look
    if token.site and token.site.is_taken:
        yield gallery.token(LookView(look.ids[1:], look.glyph, look.colour, None))
    prepared = gallery.prepared(look, view.setting)
    yield prepared.square(picture.beat if prepared.sprite.moves else scatter(token.id, 1))
    if token.kind == "hazards":
        is_ink = gallery.look == "ink"
        if token.manner == ASLEEP:
            yield _mark(SNORE, BLACK if is_ink else palette.COOL, is_ink, (picture.beat // 3 % 2, 10))
        else:
            yield _mark(ALARM, RED if is_ink else palette.BAD, is_ink, (0, 12))


def _mark(drawing: str, ink: Colour, is_ink: bool, corner: tuple[int, int]) -> Pixels:
    rim = PAPER if is_ink else palette.THEME.paper
    small = from_letters(drawing, {"#": "#" + bytes(ink).hex(), "o": "#" + bytes(rim).hex()})
    pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
    room = pixels[corner[0] : corner[0] + len(small), corner[1] : corner[1] + len(small[0])]
    room[:] = small[: len(room), : len(room[0])]
    return pixels


def _faded(art: Pixels, is_ink: bool) -> Pixels:
    faded = art.copy()
    faded[..., :3] = art[..., :3] * OUT_OF_SIGHT + np.array(PAPER) * (1 - OUT_OF_SIGHT) * is_ink
    return faded


def _stamp(pixels: Pixels, window: Rect, point: Point, art: Pixels, times: int = 1) -> None:
    """Lay art over a tile. Enlarged art stands on its tile, and is moved in from the edges of the picture."""
    if window.holds(*point):
        side = SIDE * times
        x, y = (point[0] - window.x) * SIDE - (side - SIDE) // 2, (point[1] - window.y) * SIDE - (side - SIDE)
        x, y = max(0, min(x, pixels.shape[1] - side)), max(0, y)
        area = pixels[y : y + side, x : x + side]
        area[:] = laid_over(area, art.repeat(times, 0).repeat(times, 1))
