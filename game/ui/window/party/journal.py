"""The journal: quests, rumours, the clock of the dark, and the mods' panels."""

from collections.abc import Iterable
from functools import partial

from engine.window.drawing.colours import Colour
from engine.window.widgets.prose import Line, Span, wrap, wrap_all
from game.client.model import View
from game.ui.window.dialogs.chapters import ChapterDialog, Page
from game.ui.window.look.icons import MOON, SEAL, TICK
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.panels.mods import panel_paragraphs
from game.ui.window.panels.traits import trait_line
from game.ui.window.shell import Shell


class JournalDialog(ChapterDialog):
    title = action = "journal"

    def __init__(self, shell: Shell, view: View, *, at_panels: bool = False) -> None:
        super().__init__(shell)
        self._view = view
        if at_panels:
            self._turn_to(len(self.pages()) - 1)

    def pages(self) -> list[Page]:
        word = self.shell.word
        chapters = [
            (word("journal.quests"), self._quests()),
            (word("journal.rumours"), self._entries("rumour", "", THEME.ink)),
            *[(word("journal.dark"), self._omens())] * bool(self._view.omens),
        ]
        pages: list[Page] = [(name, partial(self._lines, paragraphs)) for name, paragraphs in chapters]
        return pages + [(word("journal.panels"), self._panels)] * bool(self._view.panels)

    def _panels(self, width: int) -> list[Line]:
        panels = panel_paragraphs(self.shell, self._view.panels)
        return [line for rows in panels for line in ((), *wrap_all(rows, width, hang=3))]

    def _lines(self, paragraphs: Iterable[Line], width: int) -> list[Line]:
        lines = [line for paragraph in paragraphs for line in ((), *wrap(paragraph, width, hang=3))]
        return lines or [(), [Span(self.shell.word("journal.empty"), THEME.faint)]]

    def _quests(self) -> Iterable[Line]:
        say, view = self.shell.say, self._view
        yield [Span(say(view.goal), THEME.bright, True)]
        if view.sign:
            yield [
                Span(self.shell.word("sign", sign=view.sign.name) + " ", COOL, True),
                Span(say(view.sign.about), COOL),
            ]
        yield from (trait_line(self.shell, burden) for burden in view.burdens)
        if view.seals:
            yield [Span(f"{SEAL} ", THEME.accent), Span(", ".join(map(say, view.seals)), THEME.ink)]
        if view.companions:
            yield [Span(self.shell.word("journal.companions", names=view.companions), COOL)]
        yield from self._entries("quest", "", THEME.ink)
        yield from self._entries("settled", f"{TICK} ", THEME.faint)

    def _entries(self, kind: str, mark: str, ink: Colour) -> Iterable[Line]:
        for entry in self._view.journal_entries(kind):
            day = Span(self.shell.word("journal.day", day=entry.day) + " ", THEME.faint)
            yield [Span(mark, GOOD), day, Span(self.shell.say(entry.text), ink)]

    def _omens(self) -> Iterable[Line]:
        for omen in self._view.omens:
            has_come = omen.day <= self._view.day
            yield [
                Span(f"{MOON} " * has_come, BAD),
                Span(self.shell.word("journal.day", day=omen.day) + " ", THEME.faint),
                Span(self.shell.say(omen.name) + ". ", BAD if has_come else THEME.bright, True),
                Span(self.shell.say(omen.about), THEME.ink),
            ]
