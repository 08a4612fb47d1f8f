"""The keys, and how to read the screen."""

from engine.window.canvas import Canvas
from engine.window.prose import Line, Span, wrap
from engine.window.scroll import Scroll
from game.ui.dialogs import Dialog
from game.ui.look.dice import small_dice
from game.ui.look.icons import CROWN
from game.ui.shell import Shell

WIDTH, KEY_WIDTH = 104, 26
TOPICS = ("choose", "back", "log", "step", "explore", "switch", "click", "sheet", "journal", "map", "window")


class Help(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scroll = Scroll()

    def act(self, action: str) -> None:
        self._scroll.act(action)
        if action in ("back", "confirm"):
            self.close()

    def draw(self, canvas: Canvas) -> None:
        word, theme = self.shell.word, canvas.theme
        lines: list[Line] = []
        for topic in TOPICS:
            keys = Span(word(f"help.{topic}.keys").ljust(KEY_WIDTH), theme.accent)
            lines += wrap([keys, Span(word(f"help.{topic}"), theme.ink)], WIDTH - 2, KEY_WIDTH)
        for paragraph in (
            [small_dice((3, 6), (2, 5)), Span(" " + word("help.dice"), theme.ink)],
            [Span(word("help.terms", crown=CROWN), theme.ink)],
            [Span(word("help.saving"), theme.ink)],
        ):
            lines += [(), *wrap(paragraph, WIDTH - 2)]
        self._scroll.draw(canvas, self.box(canvas, word("help"), WIDTH, len(lines)), lines)
