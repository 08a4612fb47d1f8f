"""The list of all runs, with the personal bests."""

from collections.abc import Sequence

from engine.texts.plain_text import as_plain
from engine.window.widgets.menu import LazyRows, Row
from engine.window.widgets.prose import Span
from game.client.runs.texts import category_name
from game.session.runs.bests import Contest, personal_bests
from game.session.runs.runner import read_runner
from game.session.runs.stats import RunStats, clock_time
from game.session.save_library import SavedGame
from game.ui.window.dialogs.boxes import ListDialog
from game.ui.window.look.icons import CROWN
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.racing.one_run import OneRun
from game.ui.window.shell import Shell

LONGEST_NAME_LISTED = 16
INKS = {"won": GOOD, "lost": BAD}


class History(ListDialog):
    width = 118

    def __init__(self, shell: Shell, entries: Sequence[SavedGame] = ()) -> None:
        super().__init__(shell)
        self._runs = [(entry, entry.stats) for entry in entries or shell.save_library.entries() if entry.stats]
        self._runner = read_runner(shell.home)
        self._records: dict[int, list[Contest]] = {}
        """By the identity of a run's stats, as two runs may be equal."""
        for contest, best in personal_bests(one for _, one in self._runs if self._runner.owns(one.runner)).items():
            self._records.setdefault(id(best), []).append(contest)
        self._shows_all = True

    def title(self) -> str:
        return self.shell.word("history")

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.word("history.about" if self._runs else "history.none", crown=CROWN)]

    def rows(self) -> Sequence[Row]:
        runs = self._runs if self._shows_all else [run for run in self._runs if id(run[1]) in self._records]
        switch = Row(self.shell.word("history.bests" if self._shows_all else "history.all"), self._switch)
        return LazyRows([None, *runs] if self._records else [*runs], lambda run: self._row(*run) if run else switch)

    def _switch(self) -> None:
        self._shows_all = not self._shows_all

    def _row(self, entry: SavedGame, stats: RunStats) -> Row:
        shell, records = self.shell, self._records.get(id(stats), [])
        whose = "" if self._runner.owns(stats.runner) else as_plain(stats.runner.name) or shell.word("history.somebody")
        note = [
            Span(f"{whose[:LONGEST_NAME_LISTED]} " * bool(whose), COOL),
            Span(f"{CROWN} " * bool(records), THEME.accent if any(not one.seed for one in records) else THEME.dim),
            Span("* " * (not stats.is_ranked), THEME.accent),
            Span(
                shell.word(f"outcome.{stats.outcome if stats.outcome in INKS else 'unfinished'}"),
                INKS.get(stats.outcome or "", THEME.dim),
            ),
            Span(clock_time(stats.ms, tenths=True).rjust(10), THEME.bright),
            Span(str(stats.commands).rjust(6), THEME.dim),
            Span(f"  {entry.written:%Y-%m-%d %H:%M}", THEME.faint),
        ]
        label = shell.say(category_name(shell.rules.content, stats.category))
        return Row(label, lambda: shell.stage.open(OneRun(shell, entry, stats, records)), note)
