"""The codex: feats, curses, and all that has been met in any run."""

from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Line, Span, wrap_all
from game.client.codex_pages import WITH_MARKS, CodexEntry, codex_pages
from game.client.model import LookView
from game.ui.window.dialogs.boxes import Browser, token_icon
from game.ui.window.look import pictures
from game.ui.window.look.icons import TICK
from game.ui.window.look.palette import GOOD, THEME
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH, PICTURE_ROWS = 118, 30, 44, 12


class CodexDialog(Browser):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._pages, self._open = codex_pages(shell.rules.content, shell.codex()), 0

    def act(self, action: str) -> None:
        if action in ("left", "right", "switch"):
            self._turn_to((self._open + (-1 if action == "left" else 1)) % len(self._pages))
        else:
            super().act(action)

    def rows(self) -> list[Row]:
        page, say = self._pages[self._open], self.shell.say
        ticks = [Span(TICK, GOOD)] if page.id in WITH_MARKS else []
        return [
            Row(say(entry.name), lambda: None, ticks * entry.is_met, not entry.is_met, icon=partial(self._icon, entry))
            for entry in page.entries
        ]

    def draw(self, canvas: Canvas) -> None:
        word, page = self.shell.word, self._pages[self._open]
        tabs, body = self.box(canvas, word("codex"), WIDTH, HEIGHT).inset(0, -1).split_rows(2)
        x = tabs.x - 1
        for number, one in enumerate(self._pages):
            label = f"{word(f'codex.{one.id}')} {one.met}/{len(one.entries)}"
            ink = THEME.accent if one is page else THEME.dim
            x = canvas.button(x, tabs.y, [Span(label, ink, one is page)], partial(self._turn_to, number)).right
        canvas.write(tabs.row(0).split_columns(-3)[1], [Span("← →", THEME.faint)])
        canvas.rule(tabs.row(1))
        listed, shown = body.split_columns(LIST_WIDTH)
        if page.entries:
            self.menu.draw(canvas, listed, self.rows())
            self._draw_entry(canvas, shown.inset(3, 1), page.entries[self.menu.cursor])

    def _turn_to(self, page: int) -> None:
        self._open = page
        self.menu.point_at(0)

    def _icon(self, entry: CodexEntry, canvas: Canvas, rect: Rect) -> None:
        if isinstance(entry.picture, LookView):
            token_icon(self.shell, entry.picture)(canvas, rect)
        elif entry.picture:
            canvas.picture(rect, pictures.icon, self.shell.gallery, (entry.picture, "moment_seal"))

    def _draw_entry(self, canvas: Canvas, rect: Rect, entry: CodexEntry) -> None:
        shell, page = self.shell, self._pages[self._open]
        picture, words = rect.split_rows(min(PICTURE_ROWS, rect.height // 2))
        if isinstance(entry.picture, LookView):
            canvas.picture(picture, pictures.portrait, shell.gallery, entry.picture, "well")
        elif page.id == "castles":
            canvas.picture(picture, pictures.plate, shell.gallery, (entry.picture,), 1.0)
        else:
            canvas.picture(picture, pictures.icon, shell.gallery, (entry.picture,))
        paragraphs: list[Line] = [
            (),
            [Span(shell.say(entry.name), THEME.accent, True)],
            [Span(shell.say(entry.about) if entry.about else "", THEME.bright)],
            (),
            [Span(shell.word(f"codex.{page.id}.about") if page.id in WITH_MARKS else "", THEME.dim)],
        ]
        self.scroll.draw(canvas, words, wrap_all(paragraphs, words.width - 2))
