"""A dialog with a list of chapters at the left, and the open one at the right."""

from collections.abc import Callable
from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.input import PICK
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span
from engine.window.widgets.scroll import Scroll
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell

WIDTH, HEIGHT, CONTENTS_WIDTH = 124, 60, 27
Page = tuple[str, Callable[[int], list[Line]]]
"""A chapter's name, and its lines at a given width."""


class ChapterDialog(Dialog):
    title = ""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._contents = Menu()
        self._turn_to(0)

    def pages(self) -> list[Page]:
        raise NotImplementedError

    def act(self, action: str) -> None:
        super().act(action)
        self._scroll.act(action)
        if action in ("left", "right", "switch"):
            self._turn_to((self._open + (-1 if action == "left" else 1)) % len(self.pages()))
        elif action.startswith(PICK):
            self._contents.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        word, (name, lines) = self.shell.word, self.pages()[self._open]
        inside, foot = self.box(canvas, word(self.title), WIDTH, HEIGHT).split_rows(-1)
        contents, page = inside.split_columns(CONTENTS_WIDTH)
        self._contents.point_at(self._open)
        self._contents.draw(canvas, contents, self._rows())
        self._scroll.draw(canvas, page.split_rows(-1)[0], [[Span(name, THEME.accent, True)], *lines(page.width - 2)])
        canvas.write(foot, [Span(word("pages.keys"), THEME.faint)])

    def _turn_to(self, page: int) -> None:
        self._open, self._scroll = page, Scroll()

    def _rows(self) -> list[Row]:
        return [Row(name, partial(self._turn_to, number)) for number, (name, _) in enumerate(self.pages())]
