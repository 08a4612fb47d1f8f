"""The picture of a place: its plate, or else a room seen from within, put together from the sprites of its tiles."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.values.frozen import frozen
from engine.window.drawing.colours import colour
from engine.window.drawing.pixels import Pixels, covering, doubled, from_letters
from game.client.content.art import INKS, JOINED_FORMS
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import SceneryView, View
from game.ui.window.look import palette
from game.ui.window.look.gallery import Gallery, PreparedSprite
from game.ui.window.look.hours import SKY_LIGHT, Hour, hour_of
from game.ui.window.look.ink_look import engraved
from game.ui.window.map.forms import block

WIDTH, HEIGHT, HORIZON = 160, 84, 48
SKIES: dict[Hour, tuple[str, str, str]] = {
    "day": ("#3b6294", "#93b4c4", "#b9cbd6"),
    "evening": ("#33295a", "#c47a5c", "#8a5a78"),
    "night": ("#0b1028", "#22325c", "#2a3558"),
}
"""The colours overhead, at the horizon, and of the clouds."""
CLOUD = """
..........######............
......#############.........
....##################.###..
############################
"""
CLOUDS = ((10, 5), (68, 11), (120, 3))
STARS = ((9, 3), (31, 14), (52, 6), (70, 17), (77, 2), (104, 7), (121, 15), (133, 9), (145, 13), (155, 4))
STANDS = ((0, 64, 2), (128, 66, 2), (32, 55, 1), (112, 56, 1), (16, 83, 2), (114, 84, 2), (49, 53, 1), (96, 54, 1))
"""Where furniture goes, the best places first: its left, its foot, and how many times it is enlarged."""
HOUSES = ((30, 2, 0), (106, 2, 1), (-22, 3, 4), (59, 3, 2), (136, 3, 5))
"""The left of each, its width in squares, and how far below the horizon it stands."""
SHORTEST_ROW = 4
"""With fewer kinds of furniture than this, some are shown twice."""
IN_THE_DARK = 0.45


@frozen
class Place:
    """All that a backdrop depends on. `plates` are tried in turn if there is no `scenery`."""

    setting: str
    plates: tuple[str, ...]
    scenery: SceneryView | None
    hour: Hour


def place_of(view: View) -> Place:
    """Return where the party is: a room, a settlement, or the open land."""
    setting, tokens = (view.map.setting, view.map.tokens) if view.map else ("", [])
    here = [one.look for one in tokens if one.kind == "place" and view.map and one.point == view.map.party]
    return Place(setting, (*(look.ids[0] for look in here if look.ids), setting, "meadow"), view.scenery, hour_of(view))


def backdrop(gallery: Gallery, place: Place, strength: float, width: int, height: int) -> Image.Image:
    """Return the picture of a place for `Canvas.picture`. The look of letters has none."""
    if gallery.look == "letters":
        return Image.new("RGBA", (width, height))
    pixels = _in_colour(gallery.in_colour, place)
    image = covering(engraved(pixels) if gallery.look == "ink" else pixels, width, height)
    image.putalpha(round(255 * strength))
    return image


def _in_colour(gallery: Gallery, place: Place) -> Pixels:
    scenery = place.scenery
    names = gallery.plates_of_room(place.setting, scenery.room) if scenery else place.plates
    is_night = place.hour == "night" and (scenery is None or scenery.is_outdoors)
    plate = gallery.plate_by_night(*names) if is_night else gallery.plate(*names)
    if plate is not None:
        return plate
    return _room(gallery, place, scenery) if scenery else np.zeros((HEIGHT, WIDTH, 4), np.uint8)


def _room(gallery: Gallery, place: Place, scenery: SceneryView) -> Pixels:
    inside, around = (
        [gallery.whole(look, place.setting) for look in looks] for looks in (scenery.inside, scenery.around)
    )
    grounds = [one for one in inside if _is_ground(one)] or [gallery.named("floor", place.setting)]
    walls = [one for one in around + inside if one.is_wall and not one.sideways and not _is_ground(one)]
    beyond = [one for one in around if _is_ground(one) and (one.sprite.moves or one.is_wall)]
    furniture = [one for one in inside if not (_is_ground(one) or one.is_wall or one.sideways)]
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    _lay_ground(image, grounds, beyond)
    if scenery.is_outdoors:
        for wall in reversed(walls[:2]):
            _raise_edge(image, wall, is_behind=wall is not walls[0])
    else:
        _raise_wall(image, walls[0] if walls else gallery.named("wall", place.setting))
        if walls and not walls[0].is_opaque:
            _hang_ceiling(image)
    if walls and (walls[0].faces or not scenery.is_outdoors):
        for opening, left in zip((one for one in around if one.sideways), (64, 28, 100), strict=False):
            _stand(image, doubled(opening.square(0)), left, HORIZON - 4 * opening.is_wall)
    _furnish(image, furniture, STANDS[:2] + STANDS[4:6] if beyond else STANDS)
    light = _light(gallery, place, scenery)
    pixels = np.array(image)
    pixels[..., :3] = np.minimum(pixels[..., :3] * light, 255)
    behind = _sky("night" if scenery.is_dark else place.hour)
    behind.alpha_composite(Image.fromarray(pixels))
    return np.asarray(behind)


def _is_ground(prepared: PreparedSprite) -> bool:
    """Return whether it lies flat, as a floor, a path, water or a drop does."""
    sprite = prepared.sprite
    is_flat = prepared.is_opaque and not (prepared.faces or prepared.sideways or prepared.is_large)
    return is_flat or sprite.joins == "ways" or sprite.turns or sprite.flat


def _form(prepared: PreparedSprite, name: str, number: int = 0) -> Pixels:
    """Return one square of a sprite, in this form if it joins."""
    if not prepared.sprite.joins:
        return prepared.square(number)
    return np.hsplit(prepared.drawings[number % len(prepared.drawings)], len(JOINED_FORMS))[JOINED_FORMS.index(name)]


def _texture(prepared: PreparedSprite) -> Pixels:
    """Return three squares by three of a sprite amid its like."""
    rows = [np.hstack([_form(prepared, "amid", 2 * row + column) for column in range(3)]) for row in range(3)]
    return np.vstack(rows)


def _lay_ground(image: Image.Image, grounds: list[PreparedSprite], beyond: list[PreparedSprite]) -> None:
    """Lay the commonest ground in perspective. A path or carpet runs up the middle, and water lies across the back."""
    down, across = np.mgrid[: HEIGHT - HORIZON, -WIDTH // 2 : WIDTH // 2]
    nearness = 0.7 + down / 40
    x, y = (across / nearness).astype(int), (60 * np.log(nearness)).astype(int)
    runners = [one for one in grounds if one.sprite.joins and not one.is_wall]
    waters = [one for one in grounds if one.sprite.moves or one.is_wall] + beyond
    main = next((one for one in grounds if one not in runners + waters), grounds[0])
    ripple = np.sin(across / 9) + np.sin(across / 23)
    layers = [(main, down >= 0)]
    layers += [(one, np.abs(x + np.sin(y / 5) * (not one.is_opaque) * 2) < 22) for one in runners[:1]]
    layers += [(one, down < (24 if one is grounds[0] else 9) + ripple) for one in waters[:1]]
    for prepared, where in layers:
        pixels = _texture(prepared)[y % (3 * SIDE), x % (3 * SIDE)] * where[..., None]
        image.alpha_composite(Image.fromarray(pixels.astype(np.uint8)), (0, HORIZON))


def _raise_wall(image: Image.Image, wall: PreparedSprite, height: int = HORIZON) -> None:
    """Stand a wall across the back, with its shadow on the ground."""
    pixels = np.tile(_texture(wall), (1, WIDTH // (3 * SIDE) + 1, 1))[-height:]
    pixels[..., :3] = pixels[..., :3] * np.interp(range(height), (0, 1, 2, height), (0.9, 0.9, 0.5, 0.7))[:, None, None]
    image.paste(INKS["K"], (0, HORIZON - height - 1, WIDTH, HORIZON + 1))
    _stand(image, pixels, 0, HORIZON)
    _stand(image, np.full((3, WIDTH, 4), (0, 0, 0, 80), np.uint8), 0, HORIZON + 4)


def _hang_ceiling(image: Image.Image) -> None:
    """Close a cave overhead with a jagged vault."""
    for x in range(WIDTH):
        depth = abs(x - WIDTH // 2) ** 2 // 320 + abs(x % 14 - 7) * (x // 14 * 5 % 3) + abs(x % 6 - 3)
        image.paste(INKS["K"], (x, 0, x + 1, depth + 1))


def _raise_edge(image: Image.Image, edge: PreparedSprite, *, is_behind: bool) -> None:
    """Stand what bounds an outdoor room along the horizon: a wall, a wood, a row of houses or a fence."""
    if edge.is_opaque:
        _raise_wall(image, edge, 36 if is_behind else 33)
    elif edge.sprite.spills:
        for foot, start in ((HORIZON - 9, -12), (HORIZON - 3, -5), (HORIZON + 3, -14)):
            for left in range(start, WIDTH, 15):
                _stand(image, edge.drawings[(left * left + foot) // 7 % len(edge.drawings)], left, foot + left * 7 % 5)
    elif edge.sprite.joins == "mass":
        for number, (left, columns, foot) in enumerate(HOUSES):
            _stand(image, block(edge, columns, 2, number), left, HORIZON + foot)
    else:
        for number, left in enumerate(range(-SIDE, WIDTH, 2 * SIDE)):
            _stand(image, doubled(_form(edge, "across", number)), left, HORIZON + (-2 if is_behind else 5))


def _furnish(image: Image.Image, furniture: list[PreparedSprite], places: Sequence[tuple[int, int, int]]) -> None:
    """Stand landmarks at the back and the rest towards the sides, as the cards of a battle cover the middle."""
    landmarks = [one.drawings[0] for one in furniture if one.is_large]
    for pixels, middle in zip(landmarks, (30, WIDTH - 30), strict=False):
        shown = doubled(pixels) if max(pixels.shape) <= 2 * SIDE else pixels
        _stand(image, shown, middle - shown.shape[1] // 2, HORIZON + 20)
    small = [one for one in furniture if not one.is_large]
    stands = [stand for at, stand in enumerate(places) if stand not in STANDS[:4] or at % 2 >= len(landmarks)]
    chosen = zip(stands[: max(len(small), SHORTEST_ROW)], cycle(small))
    for number, ((left, foot, times), one) in enumerate(sorted(chosen, key=lambda pair: pair[0][1])):
        _stand(image, doubled(one.square(number)) if times == 2 else one.square(number), left, foot)


def _stand(image: Image.Image, pixels: Pixels, left: int, foot: int) -> None:
    image.alpha_composite(Image.fromarray(np.ascontiguousarray(pixels)), (left, foot - len(pixels)))


def _light(gallery: Gallery, place: Place, scenery: SceneryView) -> NDArray[np.float64]:
    """Return what each pixel is multiplied by: the light of the sky, or of the party's torch in rings."""
    if scenery.is_outdoors and not scenery.is_dark and place.hour != "night":
        return np.array(SKY_LIGHT[place.hour])
    down, across = np.mgrid[:HEIGHT, :WIDTH]
    share = np.clip(1 - np.hypot((across - WIDTH / 2) / 110, (down - HORIZON - 8) / 62), 0, 1)
    share = np.floor(share * 8 + (down + across) % 2 * 0.3)[..., None] / 8
    torch = np.array(colour(gallery.palette(place.setting).light[:7])) / 255 * palette.TORCH_STRENGTH
    ambient = palette.MOONLIGHT if scenery.is_outdoors else palette.GLOOM
    return np.asarray((ambient + (torch - ambient) * share) * (IN_THE_DARK if scenery.is_dark else 1))


def _sky(hour: Hour) -> Image.Image:
    """Return the sky in bands, with clouds, far hills, and by night stars."""
    overhead, low, cloud = SKIES[hour]
    down, across = np.mgrid[:HEIGHT, :WIDTH]
    share = np.minimum((down + (down + across) % 2) // 6 * 6 / HORIZON, 1)[..., None]
    rgb = colour(overhead) + np.subtract(colour(low), colour(overhead)) * share
    for top, wave, shade in ((31, 21, 0.72), (38, 13, 0.5)):
        rgb[down > top + 3 * np.sin(across / wave + top) + np.sin(across / 5.5)] = np.multiply(colour(low), shade)
    image = Image.fromarray(rgb.astype(np.uint8)).convert("RGBA")
    for star in STARS if hour == "night" else ():
        image.putpixel(star, (*palette.THEME.ink, 255))
    for corner in CLOUDS:
        image.alpha_composite(Image.fromarray(from_letters(CLOUD, {"#": cloud})), corner)
    return image
