"""Arrows at the edge of a map, toward what does not fit on it."""

from collections.abc import Callable
from functools import partial

from engine.grid.points import Point
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.colours import Colour
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.client.map_queries import tokens_by_urgency
from game.client.model import MapView
from game.ui.window.look import pictures
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.map.camera import Camera
from game.ui.window.map.labels import overlap
from game.ui.window.shell import Shell

ARROW_WIDTH = PICTURE_WIDTH = 3


def point_at_what_is_seen(
    shell: Shell, canvas: Canvas, camera: Camera, view: MapView, clicked: Callable[[Point], object]
) -> None:
    """Draw an arrow and a picture for all that the party sees off the panel. Hazards get theirs first."""
    seen = tokens_by_urgency(view, only_lit=True)
    taken = [camera.cells_over(token.point) for token in seen if camera.shows(token.point)]
    for token in seen:
        if camera.shows(token.point) or not (place := _clear_place(camera, token.point, taken)):
            continue
        taken.append(place)
        if _arrow_to(camera, token.point) == "→":
            picture, arrow = place.split_columns(PICTURE_WIDTH)
        else:
            arrow, picture = place.split_columns(ARROW_WIDTH)
        canvas.fill(picture, THEME.panel)
        canvas.picture(picture, pictures.token, shell.gallery, token.look)
        _draw_arrow(canvas, arrow, _arrow_to(camera, token.point), BAD if token.kind == "hazards" else THEME.ink)
        canvas.spots.append(Spot(place, partial(clicked, token.point)))
        if canvas.is_pointed_at(place):
            canvas.tip, canvas.tip_at = [[Span(shell.say(token.name), THEME.bright, True)]], None


def point_at(canvas: Canvas, camera: Camera, goal: Point, ink: Colour, name: str = "") -> None:
    """Draw an arrow toward a tile that is off the panel, with the name of what is there."""
    arrow = _arrow_to(camera, goal)
    sign = " ".join(filter(None, (name, arrow) if arrow == "→" else (arrow, name)))
    _draw_arrow(canvas, _place_at_edge(camera, goal, ARROW_WIDTH - 1 + len(sign)), sign, ink)


def name_tile(canvas: Canvas, camera: Camera, tile: Point, ink: Colour, name: str) -> None:
    """Write a name over a tile, or on an arrow toward it."""
    if not camera.shows(tile):
        point_at(canvas, camera, tile, ink, name)
        return
    rect, cells, width = camera.open_rect, camera.cells_over(tile), len(name) + 2
    left = max(rect.x, min(cells.x + (cells.width - width) // 2, rect.right - width))
    _draw_arrow(canvas, Rect(left, cells.y - 1 if cells.y > rect.y else cells.bottom, width, 1), name, ink)


def _arrow_to(camera: Camera, goal: Point) -> str:
    x, y = camera.nearest_shown(goal)
    return "←" if goal[0] < x else "→" if goal[0] > x else "↑" if goal[1] < y else "↓"


def _clear_place(camera: Camera, goal: Point, taken: list[Rect]) -> Rect | None:
    """Return the place on the edge that is nearest to a goal and hides nothing."""
    rect, best = camera.open_rect, _place_at_edge(camera, goal, ARROW_WIDTH + PICTURE_WIDTH)
    if _arrow_to(camera, goal) in "←→":
        places = [best._replace(y=y) for y in range(rect.y, rect.bottom)]
    else:
        places = [best._replace(x=x) for x in range(rect.x, rect.right - best.width + 1)]
    places.sort(key=lambda place: abs(place.x - best.x) + abs(place.y - best.y))
    return next((place for place in places if not any(overlap(place, other) for other in taken)), None)


def _place_at_edge(camera: Camera, goal: Point, width: int) -> Rect:
    rect, (x, y) = camera.open_rect, camera.nearest_shown(goal)
    column, row = camera.cell_of(x + 0.5, y + 0.5)
    left = rect.x if goal[0] < x else rect.right if goal[0] > x else round(column - width / 2)
    top = rect.y if goal[1] < y else rect.bottom if goal[1] > y else int(row)
    return Rect(max(rect.x, min(left, rect.right - width)), min(top, rect.bottom - 1), width, 1)


def _draw_arrow(canvas: Canvas, place: Rect, arrow: str, ink: Colour) -> None:
    canvas.fill(place, ink)
    canvas.write(place, [Span(arrow, THEME.paper, True)], "centre")
