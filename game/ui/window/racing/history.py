"""The list of all runs, with the personal bests, and what can be done with each."""

import contextlib
from collections.abc import Collection, Sequence
from functools import partial

from engine.errors import EngineError, LoadError
from engine.storage.runs.reader import RunFile
from engine.storage.writing import replace_file
from engine.texts.catalogue import Text
from engine.window.widgets.menu import LazyRows, Row
from engine.window.widgets.prose import Span
from game.client.prose import error_text
from game.rules.story.content import Feat
from game.session.folders import SPLITS
from game.session.runs.codes import code_of
from game.session.runs.stats import RunStats, clock_time, personal_bests
from game.session.save_library import SavedGame
from game.ui.window.dialogs.boxes import ListDialog, Message, copy_row
from game.ui.window.games import open_game, race_ghost, watch_run
from game.ui.window.look.icons import CROWN
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.racing.run_texts import category_name, splits_file, wording_of_splits
from game.ui.window.shell import Shell

INKS = {"won": GOOD, "lost": BAD}


class History(ListDialog):
    width = 118

    def __init__(self, shell: Shell, entries: Sequence[SavedGame] = ()) -> None:
        super().__init__(shell)
        self._runs = [(entry, entry.stats) for entry in entries or shell.save_library.entries() if entry.stats]
        self._bests = personal_bests(stats for _, stats in self._runs)
        self._shows_all = True

    def title(self) -> str:
        return self.shell.word("history")

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.word("history.about" if self._runs else "history.none", crown=CROWN)]

    def rows(self) -> Sequence[Row]:
        runs = self._runs if self._shows_all else [run for run in self._runs if self._is_best(run[1])]
        switch = Row(self.shell.word("history.bests" if self._shows_all else "history.all"), self._switch)
        return LazyRows([None, *runs] if self._bests else [*runs], lambda run: self._row(*run) if run else switch)

    def _is_best(self, stats: RunStats) -> bool:
        return any(self._bests.get(category) is stats for category in stats.categories)

    def _switch(self) -> None:
        self._shows_all = not self._shows_all

    def _row(self, entry: SavedGame, stats: RunStats) -> Row:
        shell = self.shell
        note = [
            Span(f"{CROWN} " * self._is_best(stats) + "* " * (not stats.is_ranked), THEME.accent),
            Span(
                shell.word(f"outcome.{stats.outcome if stats.outcome in INKS else 'unfinished'}"),
                INKS.get(stats.outcome or "", THEME.dim),
            ),
            Span(clock_time(stats.ms).rjust(9), THEME.bright),
            Span(f"  {entry.written:%Y-%m-%d %H:%M}", THEME.faint),
        ]
        label = shell.say(category_name(shell.rules.content, stats.category))
        records = [category.feat for category in stats.categories if self._bests.get(category) is stats]
        return Row(label, lambda: shell.stage.open(OneRun(shell, entry, stats, records)), note)


class OneRun(ListDialog):
    width = 84

    def __init__(self, shell: Shell, entry: SavedGame, stats: RunStats, records: Collection[str | None] = ()) -> None:
        """`records` are the feats in whose categories it is the best."""
        super().__init__(shell)
        self._entry, self._stats, self._records = entry, stats, records
        self._category = category_name(shell.rules.content, stats.category, stats.splits)
        with contextlib.suppress(LoadError):
            self.catalogue = wording_of_splits(RunFile(entry.file), shell.rules.catalogue)

    def title(self) -> str:
        return self._entry.file.name

    def paragraphs(self) -> Sequence[str]:
        shell, stats = self.shell, self._stats
        time = clock_time(stats.ms, tenths=True)
        figures = shell.word("history.figures", seed=self._entry.seed, n=stats.commands, time=time)
        flags = [shell.word("history.flags", flags=[Text(f"ui.flag.{flag}") for flag in stats.flags])]
        splits = " · ".join(f"{shell.say(split.name)} {clock_time(split.ms)}" for split in stats.splits)
        written = shell.rules.content[Feat]
        feats = [
            shell.word("history.feat", feat=Text(written[name].name if name in written else name))
            + f" {CROWN}" * (name in self._records)
            for name in stats.feats
        ]
        return [
            shell.say(self._category),
            figures,
            *filter(None, [" · ".join(feats)]),
            *flags * bool(stats.flags),
            *filter(None, [splits]),
        ]

    def rows(self) -> list[Row]:
        shell, word, file, stats = self.shell, self.shell.word, self._entry.file, self._stats
        code = code_of(shell.rules.content, stats.seed, self._entry.options)
        return [
            Row(word("history.watch"), partial(watch_run, shell, file)),
            *[Row(word("title.continue"), partial(open_game, shell, file))] * (stats.outcome is None),
            *[Row(word("history.race"), partial(race_ghost, shell, file)), copy_row(shell, code)]
            * (not stats.hides_seed),
            *[Row(word("history.export"), self._export)] * bool(stats.splits),
        ]

    def _export(self) -> None:
        shell = self.shell
        file = shell.save_library.new_file(SPLITS)
        try:
            replace_file(file, splits_file(RunFile(self._entry.file), shell.rules, shell.language))
            told = Text("ui.history.exported", {"file": str(file)})
        except EngineError as error:
            told = error_text(error)
        shell.stage.open(Message(shell, told))
