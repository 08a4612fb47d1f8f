"""The rules, a chapter at a time."""

from functools import partial

from engine.texts.catalogue import Text
from engine.window.widgets.columns import tabulate
from engine.window.widgets.prose import Line, Span, wrap
from game.client.content.rulebook import Chapter
from game.rules.core.view.rulebook_tables import rule_table
from game.ui.window.dialogs.chapters import ChapterDialog, Page
from game.ui.window.look.palette import COOL, GOOD, THEME

MARK_COLOURS = {"ruling": COOL, "online": GOOD}


class Rulebook(ChapterDialog):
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
