"""Every floor of the castle, with what each room says and hides."""

from msgspec.structs import replace

from engine.grid.points import Point
from engine.window.drawing.canvas import Canvas
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Line, Span, wrap_all
from game.client.model import FloorView, View
from game.ui.window.dialogs.boxes import Browser
from game.ui.window.look.palette import NEWS, THEME
from game.ui.window.map.panel import MapPanel
from game.ui.window.panels.tips import describe
from game.ui.window.shell import Shell

LIST_WIDTH, TEXT_ROWS = 40, 10


class Plans(Browser):
    def __init__(self, shell: Shell, view: View, floors: list[FloorView]) -> None:
        super().__init__(shell)
        floors = [replace(one, map=replace(one.map, lit=["1" * len(row) for row in one.map.lit])) for one in floors]
        rooms = [(floor, room) for floor in floors for room in floor.rooms]
        self._view, self._rooms = view, sorted(rooms, key=lambda pair: pair[1].number)
        self._is_tall = len(floors) > 1
        self._map = MapPanel(shell, self._point_at, lambda point: describe(shell, self._floor_view(), point, list))
        self._map.shows_whole = True
        for floor in floors:
            if floor.has_party:
                self._point_at(floor.map.party, floor)

    def draw(self, canvas: Canvas) -> None:
        shell = self.shell
        listed, page = self.box(canvas, shell.word("gm.plans"), *canvas.area[2:]).split_columns(LIST_WIDTH)
        self.menu.draw(canvas, listed, self.rows())
        floor, room = self._rooms[self.menu.cursor]
        plan, words = page.split_columns(1)[1].split_rows(-TEXT_ROWS)
        self._map.shows_party = floor.has_party
        self._map.draw(canvas, plan, self._floor_view(), floor.map, None)
        self._draw_numbers(canvas, floor)
        paragraphs: list[Line] = [
            [Span(shell.say(room.name), THEME.accent, True)],
            *([Span(shell.say(fact), NEWS["note"])] for fact in room.facts),
            [Span(shell.say(room.text), THEME.bright)],
        ]
        self.scroll.draw(canvas, words, wrap_all(paragraphs, words.width - 2))

    def _draw_numbers(self, canvas: Canvas, shown: FloorView) -> None:
        for index, (floor, room) in enumerate(self._rooms):
            if floor is shown and self._map.camera:
                number, is_chosen = str(room.number), index == self.menu.cursor
                area = self._map.camera.cells_over((room.x, room.y))._replace(width=len(number), height=1)
                canvas.fill(area, THEME.accent if is_chosen else THEME.paper)
                canvas.write(area, [Span(number, THEME.paper if is_chosen else THEME.bright, True)])

    def _floor_view(self) -> View:
        return replace(self._view, map=self._rooms[self.menu.cursor][0].map, prompt=None)

    def _point_at(self, point: Point, floor: FloorView | None = None) -> None:
        floor = floor or self._rooms[self.menu.cursor][0]
        nearest = min(floor.rooms, key=lambda room: abs(room.x - point[0]) + abs(room.y - point[1]))
        self.menu.point_at(self._rooms.index((floor, nearest)))

    def rows(self) -> list[Row]:
        rows = []
        for floor, room in self._rooms:
            storey = self.shell.word("gm.floor", n=floor.map.floor) if self._is_tall else ""
            note = [Span(storey, THEME.dim), Span(" ●" if room.is_visited else "  ", THEME.accent)]
            rows.append(Row(f"{room.number}. {self.shell.say(room.name)}", lambda: None, note))
        return rows
