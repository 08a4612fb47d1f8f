"""The land or the plan on the play screen: a camera on the party, a cursor to look about with, and clicks on tiles."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.colours import Colour
from engine.window.drawing.geometry import Metrics, Rect
from engine.window.drawing.pixels import Pixels
from engine.window.widgets.prose import Line, Span
from game.client.content.art import SPRITE_SIDE
from game.client.map_queries import PLACES, is_lit, tile_at
from game.client.model import LookView, MapView, View
from game.ui.window.look.heroes import HERO_COLOUR, look_of_hero
from game.ui.window.look.hours import hour_of
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.map.arrays import known_part
from game.ui.window.map.arrows import name_tile, point_at, point_at_what_is_seen
from game.ui.window.map.camera import Camera
from game.ui.window.map.labels import name_places
from game.ui.window.map.painting import MapPicture, in_letters, in_pixels, with_brackets
from game.ui.window.map.trail import Trail
from game.ui.window.shell import Shell

TILE_TO_ROW = 1.65
USUAL_SCALE = 2
MOST_ZOOM = 3
BEAT_SECONDS = 0.3


class MapPanel:
    def __init__(
        self, shell: Shell, clicked: Callable[[Point], object], describe: Callable[[Point], list[Line]]
    ) -> None:
        self._shell, self._clicked, self._describe = shell, clicked, describe
        self.shows_whole, self.shows_party = False, True
        self.cursor: Point | None = None
        """Where the player is looking by keyboard."""
        self.ghost: Point | None = None
        self.target: Point | None = None
        """Where a route that is being followed leads next."""
        self.pointed: Point | None = None
        """The tile that was under the mouse in the last frame."""
        self.pointers: list[tuple[str, Point, Colour]] = []
        """Who at a table points at which tile."""
        self.camera: Camera | None = None
        self._zoom, self._trail = 0, Trail()
        self._labels: dict[Rect, Point] = {}
        self._painted: tuple[MapView, MapPicture, Pixels] | None = None

    def zoom(self, step: int) -> None:
        self._zoom, self.shows_whole = max(-1, min(self._zoom + step, MOST_ZOOM)), False

    def move_cursor(self, view: MapView, step: Point) -> None:
        x, y = self.cursor or view.party
        self.cursor = max(0, min(x + step[0], len(view.rows[0]) - 1)), max(0, min(y + step[1], len(view.rows) - 1))

    def look_at_next(self, view: MapView) -> None:
        """Move the cursor to the next thing, from the nearest outwards and round again."""
        things = {token.point for token in view.tokens if token.kind != "circle"} - {view.party}
        order = sorted(things, key=lambda point: (math.dist(point, view.party), point)) or [view.party]
        self.cursor = order[(order.index(self.cursor) + 1) % len(order) if self.cursor in order else 0]

    def draw(
        self, canvas: Canvas, rect: Rect, whole_view: View, view: MapView, goal: Point | None, covered: int = 0
    ) -> None:
        """Draw the map. Its last `covered` rows of text will be drawn over."""
        camera = self.camera = self._aim_camera(canvas.metrics, rect, view, covered)
        peopled = self._trail.with_followers(view) if self.shows_party else view
        pointed = camera.tile_at(*canvas.pointer) if canvas.pointer and canvas.is_pointed_at(rect) else None
        if pointed and view.kind == "land":
            pointed = self._place_near(canvas, view, pointed)
        self.pointed = pointed
        marks: dict[Point, Colour] = {point: ink for _, point, ink in self.pointers if camera.shows(point)}
        if (aim := self.target or goal or view.temple) and aim != view.party and camera.shows(aim):
            marks[aim] = COOL
        if looked_at := pointed or self.cursor:
            marks[looked_at] = THEME.bright
            names = [one.name for one in peopled.tokens if one.kind == "follower" and one.point == looked_at]
            named = [[Span(self._shell.say(name), THEME.accent, True)] for name in names]
            canvas.tip = [*named, *self._describe(looked_at)]
            if canvas.tip and view.kind == "plan" and (self.target or self._shell.settings.timer):  # Routes name tiles.
                canvas.tip.append([Span(self._shell.word("tip.tile", x=looked_at[0], y=looked_at[1]), THEME.faint)])
            canvas.tip_at = camera.cell_of(looked_at[0] + 0.5, looked_at[1] + 0.9)
        canvas.spots.append(Spot(rect, wheel=lambda turns: self.zoom(-turns)))
        if pointed and tile_at(view, pointed):
            canvas.spots.append(Spot(rect, lambda: self._clicked(pointed)))
        self._paint(canvas, camera, peopled, self._picture(canvas, camera, whole_view), marks)
        if view.kind == "land":
            self._labels = name_places(self._shell, canvas, camera, view, goal, self.shows_whole)
        elif not self.shows_whole:
            point_at_what_is_seen(self._shell, canvas, camera, view, self._clicked)
        for name, point, ink in self.pointers:
            name_tile(canvas, camera, point, ink, name)
        if self.ghost and not camera.shows(self.ghost):
            point_at(canvas, camera, self.ghost, THEME.bright, self._shell.word("race.ghost_tip"))
        if aim and not camera.shows(aim):
            point_at(canvas, camera, aim, COOL, self._shell.say(Text("service.temple")) * (aim == view.temple))

    def _place_near(self, canvas: Canvas, view: MapView, point: Point) -> Point:
        """Return the place whose name or enlarged picture is pointed at, or else the tile itself."""
        named = [place for label, place in self._labels.items() if canvas.is_pointed_at(label)]
        places = [one.point for one in view.tokens if one.kind in PLACES and self.shows_whole]
        return next(iter(named + [place for place in places if math.dist(place, point) < 2]), point)

    def _aim_camera(self, metrics: Metrics, rect: Rect, view: MapView, covered: int) -> Camera:
        side = self._tile_side(metrics)
        if self.shows_whole:
            return Camera.fitting(metrics, rect, side, known_part(view))
        camera = replace(Camera.following(metrics, rect, side, view, self.cursor or view.party), covered=covered)
        threats = [one.point for one in view.tokens if one.kind == "hazards" and is_lit(view, one.point)]
        if threats and view.kind == "plan" and not self.cursor:
            return camera.taking_in(min(threats, key=partial(math.dist, view.party))).taking_in(view.party)
        return camera

    def _tile_side(self, metrics: Metrics) -> int:
        """Return a tile's side in pixels, a whole number of them to each of a sprite's.

        It goes by the screen's density, not the window's size, so a larger window shows more tiles. It grows only to
        stay about as high as a row of text, or to let the whole map fill its panel.
        """
        rows = metrics.cell_height / SPRITE_SIDE
        largest = max(USUAL_SCALE, round(rows * TILE_TO_ROW))
        usual = min(largest, max(USUAL_SCALE, round(USUAL_SCALE * metrics.density), round(rows)))
        side = SPRITE_SIDE * ((largest if self.shows_whole else usual) + self._zoom)
        return side * 3 // 4 if self._shell.gallery.look == "letters" else side

    def _picture(self, canvas: Canvas, camera: Camera, view: View) -> MapPicture:
        shell, gallery = self._shell, self._shell.gallery
        leaders = (look_of_hero(shell, hero) for hero in view.party if hero.is_leader)
        leader = next(leaders, LookView((), "@", HERO_COLOUR, None)) if self.shows_party else None
        is_still = gallery.look != "colour" or camera.side <= SPRITE_SIDE or self.shows_whole
        beat = 0 if is_still else canvas.clock.beat(BEAT_SECONDS)
        is_far = view.map is not None and view.map.kind == "land" and self.shows_whole
        return MapPicture(gallery, camera.window, hour_of(view), leader, beat, self.ghost, is_far)

    def _paint(
        self, canvas: Canvas, camera: Camera, view: MapView, picture: MapPicture, marks: dict[Point, Colour]
    ) -> None:
        if picture.gallery.look == "letters":
            console = in_letters(view, picture)
            for (x, y), ink in marks.items():
                if picture.window.holds(x, y):
                    console.fg[y - camera.top, x - camera.left] = THEME.paper
                    console.bg[y - camera.top, x - camera.left] = ink
            canvas.tiles(camera.rect, console, camera.side)
            return
        if not (self._painted and self._painted[0] is view and self._painted[1] == picture):
            self._painted = view, picture, in_pixels(view, picture)
        pixels = self._painted[2]
        for point, ink in marks.items():
            pixels = with_brackets(pixels, picture, point, ink)
        canvas.raster(camera.rect, pixels, camera.side / SPRITE_SIDE)
