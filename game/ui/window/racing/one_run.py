"""One run of the list: whose it is, its figures and records, and what can be done with it."""

import contextlib
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from engine.errors import EngineError, LoadError
from engine.storage.runs.reader import RunFile
from engine.storage.writing import replace_file
from engine.texts.catalogue import Text, text
from engine.texts.plain_text import as_plain
from engine.window.widgets.menu import Row
from game.client.model import FieldView
from game.client.prose import error_text
from game.client.runs.ghosts import FASTEST_PACE, USUAL_PACE
from game.client.runs.texts import category_name, names_of_records, reasons_of, splits_file, wording_of_splits
from game.rules.story.content import Feat
from game.session.folders import SPLITS
from game.session.runs.bests import Contest
from game.session.runs.codes import code_of
from game.session.runs.runner import read_runner
from game.session.runs.segments import is_attempt_at, segments_of
from game.session.runs.stats import RunStats, clock_time
from game.session.save_library import SavedGame, local_time
from game.ui.window.dialogs.boxes import ListDialog, Message, copy_row
from game.ui.window.dialogs.form import Form
from game.ui.window.games import open_game, race_ghost, watch_run
from game.ui.window.look.icons import CROWN
from game.ui.window.shell import Shell


class OneRun(ListDialog):
    width = 84

    def __init__(self, shell: Shell, entry: SavedGame, stats: RunStats, records: Collection[Contest] = ()) -> None:
        super().__init__(shell)
        self._entry, self._stats, self._records = entry, stats, records
        self._category = category_name(shell.rules.content, stats.category, stats.splits)
        others = shell.save_library.listed
        self._attempts = [other.file for other in others if other.stats and is_attempt_at(stats, other.stats)]
        self._is_own = read_runner(shell.home).owns(stats.runner)
        self._sum_of_best: list[Text] = []
        with contextlib.suppress(LoadError):
            self.catalogue = wording_of_splits(run := RunFile(entry.file), shell.rules.catalogue)
            if stats.outcome == "won" and len((segments := segments_of(run, self._attempts)).attempts) > 1:
                time = clock_time(segments.sum_of_best(), tenths=True)
                self._sum_of_best = [text("ui.history.attempts", n=len(segments.attempts), time=time)]

    def title(self) -> str:
        return self._entry.file.name

    def paragraphs(self) -> Sequence[str]:
        shell, stats = self.shell, self._stats
        time = clock_time(stats.ms, tenths=True)
        figures = shell.word("history.figures", seed=self._entry.seed, n=stats.commands, time=time)
        flags = [shell.word("history.flags", flags=reasons_of(stats))]
        splits = " · ".join(f"{shell.say(split.name)} {clock_time(split.ms, tenths=True)}" for split in stats.splits)
        written = shell.rules.content[Feat]
        feats = [
            shell.word("history.feat", feat=Text(written[name].name if name in written else name))
            + f" {CROWN}" * any(one.category.feat == name for one in self._records)
            for name in stats.feats
        ]
        records = names_of_records(self._records)
        return [
            shell.say(self._category),
            figures,
            *[self._whose()] * bool(stats.began),
            *[shell.word("history.theirs")] * (not self._is_own),
            *[shell.word("history.records", records=records)] * bool(records),
            *map(shell.say, self._sum_of_best),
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
            *[
                Row(word("history.race"), self._race),
                Row(word("history.follow"), partial(race_ghost, shell, file, is_guide=True)),
                copy_row(shell, code),
            ]
            * (not stats.hides_seed),
            *[Row(word("history.export"), self._export)] * bool(stats.splits),
        ]

    def _whose(self) -> str:
        word, stats = self.shell.word, self._stats
        nameless = "program" if "bot" in stats.flags and not stats.runner.key else "you" if self._is_own else "somebody"
        runner = as_plain(stats.runner.name) or word(f"history.{nameless}")
        began = word("history.by", runner=runner, date=f"{local_time(stats.began):%Y-%m-%d %H:%M}")
        return " · ".join([began, *[word("history.resumed", n=stats.resumed)] * bool(stats.resumed)])

    def _race(self) -> None:
        def begin(values: Mapping[str, int | str]) -> None:
            race_ghost(self.shell, self._entry.file, int(values["pace"]))

        if "bot" in self._stats.flags:
            field = FieldView("pace", Text("ui.race.pace"), "number", 1, FASTEST_PACE)
            self.shell.stage.open(Form(self.shell, [Text("ui.race.pace.about")], [field], {"pace": USUAL_PACE}, begin))
        else:
            race_ghost(self.shell, self._entry.file)

    def _export(self) -> None:
        shell = self.shell
        file = shell.save_library.new_file(SPLITS)
        try:
            replace_file(file, splits_file(RunFile(self._entry.file), self._attempts, shell.rules, shell.language))
            told = Text("ui.history.exported", {"file": str(file)})
        except EngineError as error:
            told = error_text(error)
        shell.stage.open(Message(shell, told))
