"""The rules, a chapter at a time."""

from functools import partial

from engine.texts import Text
from engine.window.canvas import Canvas
from engine.window.columns import tabulate
from engine.window.menu import PICK, Menu, Row
from engine.window.prose import Line, Span, wrap
from engine.window.scroll import Scroll
from game.content.rulebook import Chapter
from game.ui.dialogs import Dialog
from game.ui.look.palette import COOL, GOOD, THEME
from game.ui.shell import Shell
from game.view.tables import rule_table

WIDTH, HEIGHT, CONTENTS_WIDTH = 124, 60, 27
MARK_COLOURS = {"ruling": COOL, "online": GOOD}


class Rulebook(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._content = shell.rules_in_play.content
        self._chapters = list(self._content[Chapter].values())
        self._contents = Menu()
        self._turn_to(0)

    def act(self, action: str) -> None:
        super().act(action)
        self._scroll.act(action)
        if action in ("left", "right", "switch"):
            self._turn_to((self._open + (-1 if action == "left" else 1)) % len(self._chapters))
        elif action.startswith(PICK):
            self._contents.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        word = self.shell.word
        inside, foot = self.box(canvas, word("rules"), WIDTH, HEIGHT).split_rows(-1)
        contents, page = inside.split_columns(CONTENTS_WIDTH)
        self._contents.point_at(self._open)
        self._contents.draw(canvas, contents, self._rows())
        self._scroll.draw(canvas, page.split_rows(-1)[0], self._lines(page.width - 2))
        canvas.write(foot, [Span(word("rules.keys"), THEME.faint)])

    def _turn_to(self, chapter: int) -> None:
        self._open, self._scroll = chapter, Scroll()

    def _rows(self) -> list[Row]:
        names = (self.shell.say(Text(chapter.name)) for chapter in self._chapters)
        return [Row(name, partial(self._turn_to, number)) for number, name in enumerate(names)]

    def _lines(self, width: int) -> list[Line]:
        say, chapter = self.shell.say, self._chapters[self._open]
        lines: list[Line] = [[Span(say(Text(chapter.name)), THEME.accent, True)]]
        for part in chapter.parts:
            if part.text:
                mark = [Span(f"{self.shell.word(f'rules.{part.mark}')} ", MARK_COLOURS[part.mark])] if part.mark else []
                lines += [(), *wrap([*mark, Span(say(Text(part.text)), THEME.ink)], width)]
            if part.table:
                heading, *rows = ([say(cell) for cell in row] for row in rule_table(self._content, part.table))
                lines += [(), *tabulate(heading, rows, width, THEME)]
        return lines
