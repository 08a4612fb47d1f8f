"""Words on and beside a map: the names of places, and of what is in sight."""

from engine.grid.points import Point
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.client.map_queries import PLACES, tokens_by_urgency
from game.client.model import MapView
from game.ui.window.look import pictures
from game.ui.window.look.palette import BAD, COOL, THEME
from game.ui.window.map.camera import Camera
from game.ui.window.shell import Shell


def name_places(
    shell: Shell, canvas: Canvas, camera: Camera, view: MapView, goal: Point | None, is_whole: bool
) -> dict[Rect, Point]:
    """Write each place's name beside it, where it hides no token or other name. Return where the names are.

    The whole land is too crowded for that, so there a name may hide a stretch of road, and the party has one too.
    """
    places = [token for token in view.tokens if token.kind in PLACES]
    names = {token.point: shell.say(token.name) for token in places}
    if is_whole:
        names.setdefault(view.party, shell.word("party"))
    kept_clear = places if is_whole else view.tokens
    points = [view.party, *(token.point for token in kept_clear)]
    taken = [camera.cells_over((x, y - up)) for x, y in points for up in range(1 + is_whole)]
    labels = {}
    for point in sorted(names, key=lambda point: (point != goal, point != view.party)):
        name, cells = names[point], camera.cells_over(point)
        ink = COOL if point == goal else THEME.accent if point == view.party else THEME.bright
        if not camera.rect.holds(cells.x, cells.y):
            continue
        x = max(camera.rect.x, min(cells.x + (cells.width - len(name)) // 2, camera.rect.right - len(name)))
        rows = (cells.y, cells.bottom, cells.y - 1)
        beside = [(column, row) for row in rows for column in (cells.right, cells.x - len(name))]
        for place in (Rect(*at, len(name), 1) for at in ((x, cells.bottom), (x, cells.y - 1), *beside)):
            fits = camera.rect.holds(place.x, place.y) and place.right <= camera.rect.right
            if fits and not any(overlap(place, other) for other in taken):
                canvas.fill(place, THEME.paper, opacity=190)
                canvas.write(place, [Span(name, ink)])
                taken.append(place.inset(-1))
                labels[place] = point
                break
    return labels


def name_what_is_seen(shell: Shell, canvas: Canvas, rect: Rect, view: MapView) -> None:
    """List the tokens in sight, hazards first and then the nearest, as far as there is room."""
    seen = tokens_by_urgency(view, only_lit=True)
    x, y = rect.x, rect.y
    for name, token in {shell.say(token.name): token for token in seen}.items():
        if x + len(name) + 3 > rect.right and x > rect.x:
            x, y = rect.x, y + 1
        if y < rect.bottom:
            canvas.picture(Rect(x, y, 2, 1), pictures.token, shell.gallery, token.look)
            ink = BAD if token.kind == "hazards" else THEME.ink
            canvas.write(Rect(x + 3, y, rect.right - x - 3, 1), [Span(name, ink)])
            x += len(name) + 5


def overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom
