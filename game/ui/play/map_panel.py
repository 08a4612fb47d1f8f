"""The land or the plan: a camera on the party, names for what is seen, and clicks on tiles."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tcod.console import Console

from engine.window.canvas import Canvas, Spot
from engine.window.colours import colour
from engine.window.geometry import Metrics, Rect
from engine.window.prose import Line, Span
from game.ui.look.palette import COOL, THEME
from game.ui.look.pictures import portrait
from game.ui.play.lighting import lit_map, token_code
from game.ui.shell import Shell
from game.view.model import FIRST_TILE, UNSEEN, MapView, TileView, TokenView

Point = tuple[int, int]
TILE_TO_ROW = {"land": 1.1, "plan": 1.35}
SMALLEST_TILE = 4
KEY_ROWS = 2


@dataclass(frozen=True, slots=True)
class Camera:
    """Tile `left`, `top` is in the corner of `rect`, and tiles are `side` pixels wide."""

    metrics: Metrics
    rect: Rect
    side: int
    left: int
    top: int

    def tile_at(self, x: float, y: float) -> Point:
        across, down = (x - self.rect.x) * self.metrics.cell_width, (y - self.rect.y) * self.metrics.cell_height
        return self.left + int(across // self.side), self.top + int(down // self.side)

    def cell_of(self, x: float, y: float) -> tuple[float, float]:
        across, down = (x - self.left) * self.side, (y - self.top) * self.side
        return self.rect.x + across / self.metrics.cell_width, self.rect.y + down / self.metrics.cell_height


class MapPanel:
    def __init__(self, shell: Shell, clicked: Callable[[Point], object]) -> None:
        self._shell, self._clicked = shell, clicked
        self.shows_whole = False
        self.camera: Camera | None = None
        self._lit: tuple[MapView, Console] | None = None

    def draw(self, canvas: Canvas, rect: Rect, view: MapView, *, is_night: bool, goal: Point | None = None) -> None:
        if self._lit is None or self._lit[0] is not view:
            self._lit = view, lit_map(view, is_night)
        whole, pixels = self._lit[1], canvas.metrics.pixels(rect)
        side = round(canvas.metrics.cell_height * TILE_TO_ROW[view.kind])
        if self.shows_whole:
            side = max(SMALLEST_TILE, min(side, pixels.width // whole.width, pixels.height // whole.height))
        across, down = pixels.width // side, pixels.height // side
        left, top = _start(view.party[0], across, whole.width), _start(view.party[1], down, whole.height)
        camera = self.camera = Camera(canvas.metrics, rect, side, left, top)
        shown = Console(across + 1, down + 1)
        shown.bg[:] = THEME.paper
        whole.blit(shown, max(0, -left), max(0, -top), max(0, left), max(0, top))

        pointed = camera.tile_at(*canvas.pointer) if canvas.pointer and canvas.is_pointed_at(rect) else None
        if pointed and tile_at(view, pointed):
            shown.bg[pointed[1] - top, pointed[0] - left] //= 2
            shown.bg[pointed[1] - top, pointed[0] - left] += 70
            canvas.tip = self._tip(view, pointed)
            canvas.spots.append(Spot(rect, lambda: self._clicked(pointed)))
        if goal and goal != view.party:
            # Out of the picture, the mark waits at the edge that is nearest to it.
            x, y = max(0, min(goal[0] - left, across - 1)), max(0, min(goal[1] - top, down - 1))
            is_shown = (x + left, y + top) == goal
            arrow = "←" if goal[0] < x + left else "→" if goal[0] > x + left else "↑" if goal[1] < y + top else "↓"
            code = shown.ch[y, x] if is_shown and token_at(view, goal) else ord("×" if is_shown else arrow)
            shown.rgb[y, x] = code, THEME.paper, COOL
        canvas.tiles(rect, shown, side)
        if view.kind == "land":
            self._name_places(canvas, camera, view, goal)

    def draw_key(self, canvas: Canvas, rect: Rect, view: MapView) -> None:
        """Names what is in sight, for a player with no mouse to point at it."""
        seen = [token for token in view.tokens if view.lit[token.y][token.x] == "1"]
        seen.sort(key=lambda token: (token.kind != "hazards", math.dist((token.x, token.y), view.party)))
        names = {(self._shell.say(token.name), chr(token_code(view, token))): token for token in seen}
        x, y = rect.x, rect.y
        for (name, glyph), token in names.items():
            if x + len(name) + 3 > rect.right and x > rect.x:
                x, y = rect.x, y + 1
            if y < rect.bottom:
                canvas.picture(Rect(x, y, 2, 1), THEME.paper, portrait, glyph, colour(token.look.colour))
                canvas.write(Rect(x + 3, y, rect.right - x - 3, 1), [Span(name, THEME.ink)])
                x += len(name) + 5

    def _tip(self, view: MapView, point: Point) -> list[Line]:
        say = self._shell.say
        tip: list[Line] = [[Span(self._shell.word("party"), THEME.accent, True)]] if point == view.party else []
        for token in view.tokens:
            if (token.x, token.y) == point:
                tip.append([Span(say(token.name), THEME.bright, True)])
                tip += [[Span(say(token.detail), THEME.ink)]] if token.detail else []
        tile = tile_at(view, point)
        return tip or ([[Span(say(tile.name), THEME.ink)]] if tile else [])

    def _name_places(self, canvas: Canvas, camera: Camera, view: MapView, goal: Point | None) -> None:
        """Each name goes beside its place, wherever it hides no token and no other name.

        The whole land is too crowded for that, so there a name may hide a stretch of road, and the party has one too.
        """
        places = [token for token in view.tokens if token.kind in ("place", "site")]
        names = {(token.x, token.y): self._shell.say(token.name) for token in places}
        if self.shows_whole:
            names.setdefault(view.party, self._shell.word("party"))
        kept_clear = places if self.shows_whole else view.tokens
        taken = [_cells(camera, x, y) for x, y in (view.party, *((token.x, token.y) for token in kept_clear))]
        for point in sorted(names, key=lambda point: (point != goal, point != view.party)):
            name, cells = names[point], _cells(camera, *point)
            ink = COOL if point == goal else THEME.accent if point == view.party else THEME.bright
            if not camera.rect.holds(cells.x, cells.y):
                continue
            x = max(camera.rect.x, min(cells.x + (cells.width - len(name)) // 2, camera.rect.right - len(name)))
            rows = (cells.y, cells.bottom, cells.y - 1)
            beside = [(column, row) for row in rows for column in (cells.right, cells.x - len(name))]
            for place in (Rect(*at, len(name), 1) for at in ((x, cells.bottom), (x, cells.y - 1), *beside)):
                fits = camera.rect.holds(place.x, place.y) and place.right <= camera.rect.right
                if fits and not any(_overlap(place, other) for other in taken):
                    canvas.fill(place, THEME.paper, opacity=190)
                    canvas.write(place, [Span(name, ink)])
                    taken.append(Rect(place.x - 1, place.y, place.width + 2, 1))
                    break


def tile_at(view: MapView, point: Point) -> TileView | None:
    x, y = point
    if not (0 <= y < len(view.rows) and 0 <= x < len(view.rows[y])) or view.rows[y][x] == UNSEEN:
        return None
    return view.legend[ord(view.rows[y][x]) - FIRST_TILE]


def token_at(view: MapView, point: Point) -> TokenView | None:
    here = [token for token in view.tokens if (token.x, token.y) == point]
    return min(here, key=lambda token: token.command is None, default=None)


def _start(centre: int, shown: int, whole: int) -> int:
    """The first tile shown: a small map is centred, and a large one follows the party as far as its edges."""
    return (whole - shown) // 2 if whole <= shown else max(0, min(centre - shown // 2, whole - shown))


def _cells(camera: Camera, x: int, y: int) -> Rect:
    """The text cells that a tile touches, but for its very edges."""
    (left, top), (right, bottom) = camera.cell_of(x + 0.15, y + 0.15), camera.cell_of(x + 0.85, y + 0.85)
    return Rect(
        math.floor(left), math.floor(top), math.ceil(right) - math.floor(left), math.ceil(bottom) - math.floor(top)
    )


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom
