"""The rules, a chapter at a time."""

from functools import partial

from engine.texts import Text
from engine.window.columns import tabulate
from engine.window.prose import Line, Span, wrap
from game.content.rulebook import Chapter
from game.ui.look.palette import COOL, GOOD, THEME
from game.ui.pages import Page, Pages
from game.view.tables import rule_table

MARK_COLOURS = {"ruling": COOL, "online": GOOD}


class Rulebook(Pages):
    title = "rules"

    def pages(self) -> list[Page]:
        chapters = self.shell.rules_in_play.content[Chapter].values()
        return [(self.shell.say(Text(chapter.name)), partial(self._lines, chapter)) for chapter in chapters]

    def _lines(self, chapter: Chapter, width: int) -> list[Line]:
        say, content = self.shell.say, self.shell.rules_in_play.content
        lines: list[Line] = []
        for part in chapter.parts:
            if part.text:
                mark = [Span(f"{self.shell.word(f'rules.{part.mark}')} ", MARK_COLOURS[part.mark])] if part.mark else []
                lines += [(), *wrap([*mark, Span(say(Text(part.text)), THEME.ink)], width)]
            if part.table:
                heading, *rows = ([say(cell) for cell in row] for row in rule_table(content, part.table))
                lines += [(), *tabulate(heading, rows, width, THEME)]
        return lines
