"""Chooses how large the field is drawn, and which part of it."""

from engine.grid.points import Point, steps_between
from engine.window.drawing.geometry import Metrics, Rect
from game.client.content.art import SPRITE_SIDE
from game.ui.window.field.scene import Scene, box_round
from game.ui.window.map.camera import Camera

COMFORTABLE_ROWS, MOST_ROWS = 2.2, 3.7
"""The height of a tile, in rows of text."""
NEARLY = 0.88
MOST_ZOOM = 3
QUICKEST_PACE = 5


class Framing:
    """Shows the whole field if its tiles are then large enough, and else the part where the fighting is.

    The camera stays put for as long as it shows all that matters, so that tiles do not slide from under the mouse.
    """

    def __init__(self) -> None:
        self._zoom = 0
        self._kept: tuple[tuple[object, ...], Camera] | None = None

    def zoom(self, step: int) -> None:
        """Zoom in, or out as far as the whole field."""
        self._zoom = max(-1, min(self._zoom + step, MOST_ZOOM))

    def camera(self, metrics: Metrics, rect: Rect, scene: Scene, cursor: Point | None) -> Camera:
        bounds, key = scene.bounds, (metrics, rect, scene.bounds, self._zoom)
        comfortable = SPRITE_SIDE * max(1, round(metrics.cell_height * COMFORTABLE_ROWS / SPRITE_SIDE))
        side = _side_that_fits(metrics, rect, bounds)
        if self._zoom > 0:
            x, y = cursor or scene.plan.party
            wanted, side = Rect(x - 1, y - 1, 3, 3), max(comfortable, side - side % SPRITE_SIDE)
            side += self._zoom * SPRITE_SIDE
        elif self._zoom == 0 and side < comfortable:
            wanted = box_round([*scene.action, *filter(None, [cursor])])
            side = max(side, min(comfortable, _side_that_fits(metrics, rect, wanted.inset(-1, -1))))
        else:
            wanted = bounds
        if not (self._kept and self._kept[0] == key and _shows(self._kept[1], wanted, bounds)):
            pixels = metrics.pixels(rect)
            across, down = pixels.width / side, pixels.height / side
            # Room is left for the other heroes' moves, or the field would slide as each one's turn came.
            roomy = wanted if self._zoom else _with_room_to_walk(scene, wanted)
            middle_x = _middle(wanted.x, wanted.right, across, roomy.x + roomy.width / 2)
            middle_y = _middle(wanted.y, wanted.bottom, down, roomy.y + roomy.height / 2)
            left = _first_tile(bounds.x, bounds.width, across, middle_x)
            top = _first_tile(bounds.y, bounds.height, down, middle_y)
            self._kept = key, Camera(metrics, rect, side, left, top)
        return self._kept[1]


def _with_room_to_walk(scene: Scene, wanted: Rect) -> Rect:
    heroes = [figure.at for figure in scene.figures.values() if figure.side == "hero"]
    near = (tile for tile in scene.field.tiles if any(steps_between(tile, at) <= QUICKEST_PACE for at in heroes))
    return box_round([(wanted.x, wanted.y), (wanted.right - 1, wanted.bottom - 1), *near])


def _middle(start: int, end: int, shown: float, liked: float) -> float:
    """Return the middle nearest to the `liked` one from which all of `start` to `end` is shown, along one axis."""
    spare = max(0, int(shown) - (end - start)) / 2
    return max((start + end) / 2 - spare, min(liked, (start + end) / 2 + spare))


def _side_that_fits(metrics: Metrics, rect: Rect, tiles: Rect) -> int:
    """Return the largest side that shows these tiles. Whole pixels are preferred if they are nearly as large."""
    side = Camera.fitting(metrics, rect, round(metrics.cell_height * MOST_ROWS), tiles).side
    whole = side - side % SPRITE_SIDE
    return whole if whole >= NEARLY * side else side


def _shows(camera: Camera, tiles: Rect, bounds: Rect) -> bool:
    first = max(tiles.x, bounds.x), max(tiles.y, bounds.y)
    last = min(tiles.right, bounds.right) - 1, min(tiles.bottom, bounds.bottom) - 1
    return camera.shows(first) and camera.shows(last)


def _first_tile(start: int, length: int, shown: float, middle: float) -> int:
    """Return the first tile shown along one axis: a field that fits is centred, and no other is left early."""
    if length <= shown:
        return start - (int(shown) - length + 1) // 2
    return max(start, min(round(middle - int(shown) / 2), start + length - int(shown)))
