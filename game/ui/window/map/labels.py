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
from game.ui.window.map.name_layout import lay_out_names
from game.ui.window.shell import Shell


def name_places(
    shell: Shell, canvas: Canvas, camera: Camera, view: MapView, goal: Point | None, is_whole: bool
) -> dict[Rect, Point]:
    """Write each place's name beside it, and return where the names are. On the whole land the party has one too."""
    names = {token.point: shell.say(token.name) for token in view.tokens if token.kind in PLACES}
    if is_whole:
        names.setdefault(view.party, shell.word("party"))
    others = frozenset({view.party, *(token.point for token in view.tokens)} - names.keys())
    is_enlarged = is_whole and shell.gallery.look != "letters"
    labels = {}
    for point, lines in lay_out_names(camera, tuple(names.items()), others, is_enlarged=is_enlarged).items():
        ink = COOL if point == goal else THEME.accent if point == view.party else THEME.bright
        for place, words in lines:
            canvas.fill(place, THEME.paper, opacity=255 if shell.gallery.look == "ink" else 190)
            canvas.write(place, [Span(words, ink)])
            labels[place] = point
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
