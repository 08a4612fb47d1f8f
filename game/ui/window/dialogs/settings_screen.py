"""The settings, and the keys."""

from collections.abc import Mapping
from functools import partial

from engine.texts.catalogue import Text
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Line, Span
from game.client.keys import FIXED_BINDINGS, USUAL, rebound
from game.client.model import FieldView
from game.session.runs.runner import LONGEST_NAME, name_runner, read_runner
from game.ui.window.dialogs.boxes import ListDialog, showing_errors
from game.ui.window.dialogs.form import Form
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell
from game.ui.window.title.mod_list import ModList

MODIFIERS = ("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt", "lgui", "rgui", "mode", "unknown")


class SettingsScreen(ListDialog):
    width = 68
    title_id = "settings"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._runner = read_runner(shell.home)

    def rows(self) -> list[Row]:
        shell, word, settings = self.shell, self.shell.word, self.shell.settings
        return [
            Row(word("settings.language"), shell.switch_language, self._note(word("this_language"), "language")),
            Row(word("settings.look"), shell.next_look, self._note(word(f"look.{settings.look}"), "next_look")),
            self._switch("music", "music"),
            self._switch("effects"),
            self._switch("animation"),
            self._switch("hints"),
            Row(word("menu.threshold"), self._ask_threshold, self._note(f"{settings.threshold}%")),
            Row(word("settings.keys"), lambda: shell.stage.open(KeysScreen(shell)), self._note("›")),
            self._switch("timer"),
            Row(word("settings.runner"), self._ask_name, self._note(self._runner.name[:20] or "›")),
            Row(word("mods"), lambda: shell.stage.open(ModList(shell)), self._note(f"{len(shell.mods)} ›")),
            Row(word("full_screen"), partial(shell.stage.act, "full_screen"), self._note("", "full_screen")),
        ]

    def _switch(self, name: str, action: str = "") -> Row:
        state = self.shell.word("on" if getattr(self.shell.settings, name) else "off")
        return Row(self.shell.word(f"settings.{name}"), partial(self.shell.switch, name), self._note(state, action))

    def _note(self, value: str, action: str = "") -> Line:
        return [Span(value, THEME.accent), Span((self.shell.key(action) if action else "").rjust(5), THEME.dim)]

    def _ask_name(self) -> None:
        field = FieldView("name", Text("ui.settings.runner"), "text", 0, LONGEST_NAME)
        now = {"name": self._runner.name or self.shell.settings.name}
        self.shell.stage.open(Form(self.shell, [Text("ui.settings.runner.about")], [field], now, self._set_name))

    def _set_name(self, values: Mapping[str, int | str]) -> None:
        with showing_errors(self.shell):
            self._runner = name_runner(self.shell.home, str(values["name"]))

    def _ask_threshold(self) -> None:
        field = FieldView("threshold", Text("ui.menu.threshold.field"), "number", 0, 100)
        now = {"threshold": self.shell.settings.threshold}
        self.shell.stage.open(Form(self.shell, [Text("ui.menu.threshold.about")], [field], now, self._set_threshold))

    def _set_threshold(self, values: Mapping[str, int | str]) -> None:
        self.shell.settings.threshold = int(values["threshold"])
        self.shell.keep_settings()


class KeysScreen(ListDialog):
    width = 68
    about_id = "keys.about"
    title_id = "settings.keys"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._waiting: str | None = None

    def rows(self) -> list[Row]:
        word = self.shell.word
        rows = [
            Row(
                word(f"action.{action}"),
                partial(self._wait_for, action),
                [Span(word("keys.press") if action == self._waiting else self.shell.key(action), THEME.accent)],
            )
            for action in USUAL
        ]
        return [*rows, Row(word("keys.reset"), partial(self._keep, USUAL))]

    def catch(self, key: str) -> bool:
        if self._waiting is None:
            return False
        if key.removeprefix("shortcut+") in MODIFIERS:
            return True
        if key in FIXED_BINDINGS:
            self._waiting = None
        else:
            self._keep(rebound(self.shell.keys, {self._waiting: key}))
        return True

    def _wait_for(self, action: str) -> None:
        self._waiting = action

    def _keep(self, keys: Mapping[str, str]) -> None:
        self._waiting = None
        self.shell.settings.keys = {action: key for action, key in keys.items() if key != USUAL[action]}
        self.shell.keep_settings()
