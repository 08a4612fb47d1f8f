"""A dialog with a page for each hero."""

from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell


class HeroTabs(Dialog):
    """A dialog with a tab for each hero. Its `action` is also the name of its title."""

    size = 120, 30

    def __init__(self, shell: Shell, controller: Controller, page: int) -> None:
        super().__init__(shell)
        self.controller = controller
        self.turn_to(page)

    def names(self) -> list[str]:
        return [self.shell.say(hero.name) for hero in self.controller.view.party]

    def turn_to(self, page: int) -> None:
        self.page = page % len(self.names())

    def act(self, action: str) -> None:
        super().act(action)
        if action in ("left", "right", "switch"):
            self.turn_to(self.page + (-1 if action == "left" else 1))

    def draw_tabs(self, canvas: Canvas) -> Rect:
        """Draw the box and its tabs, and return the room for the page."""
        theme = canvas.theme
        tabs, body = self.box(canvas, self.shell.word(self.action), *self.size).inset(0, -1).split_rows(2)
        x = tabs.x - 1
        for page, name in enumerate(self.names()):
            is_open = page == self.page
            label = [Span("▶ " * is_open + name, theme.accent if is_open else theme.dim, is_open)]
            x = canvas.button(x, tabs.y, label, partial(self.turn_to, page)).right
        if x < tabs.right - 3:
            canvas.write(tabs.row(0), [Span("← →", theme.faint)], "right")
        canvas.rule(tabs.row(1))
        return body
