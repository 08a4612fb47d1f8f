"""The installed mods, to turn on and off."""

from collections.abc import Sequence
from functools import partial

from engine.errors import EngineError, Problem
from engine.packs.manifest import Pack
from engine.texts.catalogue import Text
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.session.mods import installed_mods, mod_notices
from game.ui.window.dialogs.boxes import ListDialog, Message, Question
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.shell import Shell

MOST_PROBLEMS = 3


class ModList(ListDialog):
    width = 84

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._problems: list[Problem] = []
        self._installed = {pack.manifest.id: pack for pack in installed_mods(self._problems)}
        self._notices = mod_notices()

    def title(self) -> str:
        return self.shell.word("mods")

    def paragraphs(self) -> Sequence[str]:
        broken = [self.shell.word("mods.broken", why=str(problem)) for problem in self._problems[:MOST_PROBLEMS]]
        notices = [self.shell.say(notice) for notice in self._notices[: MOST_PROBLEMS - len(broken)]]
        return [self.shell.word("mods.about", folder=str(self.shell.home / "mods")), *broken, *notices]

    def rows(self) -> list[Row]:
        gone = [name for name in self.shell.settings.mods if name not in self._installed]
        missing = [Span(self.shell.word("mods.missing"), BAD)]
        return [
            *map(self._row, self._installed.values()),
            *(Row(name, partial(self._switch, name), missing) for name in gone),
        ]

    def _row(self, pack: Pack) -> Row:
        word, manifest = self.shell.word, pack.manifest
        is_on = manifest.id in self.shell.settings.mods
        note = [
            Span(word("mods.code" if manifest.code else "mods.data"), BAD if manifest.code else THEME.dim),
            Span(word("on" if is_on else "off").rjust(7), THEME.accent if is_on else THEME.faint),
        ]
        switch = partial(self._switch, manifest.id)
        warning = [Text("ui.mods.trust", {"name": manifest.id})]
        ask = partial(self.shell.stage.open, Question(self.shell, warning, switch))
        return Row(f"{manifest.id} {manifest.version}", ask if manifest.code and not is_on else switch, note)

    def _switch(self, name: str) -> None:
        enabled = self.shell.settings.mods
        try:
            self.shell.enable([one for one in enabled if one != name] if name in enabled else [*enabled, name])
        except EngineError as error:
            self.shell.stage.open(Message(self.shell, Text("ui.mods.failed", {"why": str(error)})))
