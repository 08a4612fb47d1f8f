"""The title as its cover has it. The cursor moves, and any other input is held for the real title."""

from engine.packs.content import Content
from engine.window.display import Display
from engine.window.drawing.canvas import Canvas
from engine.window.input import Input, Pointer, Press, Redraw
from engine.window.sdl_window import SdlWindow
from engine.window.stage import Screen, Stage
from engine.window.widgets.menu import Menu, Row
from game.client.keys import FIXED_BINDINGS
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.ink_look import print_in_ink
from game.ui.window.look.palette import THEME
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.title.cover import Cover
from game.ui.window.title.page import draw_title

MOVES = {key: action for key, action in FIXED_BINDINGS.items() if action in ("up", "down", "first", "last")}


class EarlyTitle(Screen):
    def __init__(self, cover: Cover) -> None:
        self.menu, self.stage = Menu(), Stage(THEME, MOVES, {})
        self.held: list[Input] = []
        self._words, self._gallery = cover.words, Gallery(Content({"plates": cover.plates}, {}), cover.look)
        self._rows = [Row(label, lambda: None, note) for label, note in cover.rows]
        self.menu.point_at(cover.cursor)
        self.stage.open(self)
        if cover.look == "ink":
            self.stage.finish = print_in_ink

    def receive(self, given: Input) -> None:
        is_move = (isinstance(given, Press) and given.key in MOVES) or (isinstance(given, Pointer) and not given.click)
        if is_move and not self.held:
            self.stage.receive(given)
        elif not isinstance(given, Redraw):
            self.held.append(given)

    def act(self, action: str) -> None:
        self.menu.act(action, self._rows)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self._gallery, self._words, self.menu, self._rows)

    def open_in(self, pane: SdlWindow) -> Display:
        self.show_on(display := Display(pane, TYPEFACE))
        return display

    def show_on(self, display: Display) -> None:
        self.stage.metrics = display.metrics
        display.show(self.stage.draw())
