"""What every screen shares: the stage, the rules' wording, the settings, and the one game that is open."""

import contextlib
import copy
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, cast, get_args

from engine.errors import EngineError, WriteError
from engine.packs.loading import Rules
from engine.texts.catalogue import Argument, Catalogue, Text, capitalised
from engine.window.drawing.canvas import Canvas
from engine.window.stage import Stage, Step
from game.client.keys import FIXED_BINDINGS, TYPED_BINDINGS, USUAL, key_name, rebound
from game.client.language import first_spoken, next_language
from game.client.settings import LookName, read_settings, write_settings
from game.session.codex import Codex, current_codex
from game.session.folders import home_folder
from game.session.game_session import GameSession, rules_with
from game.session.mods import mod_notices, with_enabled
from game.session.save_library import SaveLibrary
from game.ui.faults.input_log import InputLog
from game.ui.window.look.gallery import Art, Gallery
from game.ui.window.look.ink_look import print_in_ink
from game.ui.window.look.palette import THEME
from game.ui.window.sound import Sound

if TYPE_CHECKING:
    from game.session.runs.livesplit_server import LiveSplit

LOOKS: tuple[LookName, ...] = get_args(LookName)
PHRASES_KEPT = 4096


class Shell:
    """The state that all screens share. A `language` given here holds for this start only."""

    def __init__(self, mods: tuple[str, ...] = (), language: str | None = None) -> None:
        self.home = home_folder()
        self.warnings: list[Text] = []
        self.settings = read_settings(self.home, self.warnings.append)
        self._kept_settings = copy.deepcopy(self.settings)
        self.given_mods = mods
        try:
            self._load_mods(self.settings.mods)
        except EngineError as error:
            self._load_mods([])  # A fault in those of the command line is raised again.
            self.warnings.append(Text("ui.mods.left_out", {"why": str(error)}))
        self.warnings += mod_notices(self.mods)
        self.language = first_spoken(language, self.settings.language, among=self.rules.catalogue.languages)
        self.save_library = SaveLibrary(self.home)
        self.stage = Stage(THEME, {}, TYPED_BINDINGS)
        self.stage.postprocess = self._print_if_in_ink
        self.sound = Sound(self.rules.content)
        self.game_session: GameSession | None = None
        self.hosts_art: Art | None = None
        """At another's table, the content with the pictures of their mods."""
        self.livesplit: LiveSplit | None = None
        self.cleanup = contextlib.ExitStack()
        """What is closed with the game: a connection to a host, or a host."""
        self.friends: set[int] = set()
        """The heroes and allies of the game on the screen, whose hits are good news."""
        self._said: dict[tuple[Catalogue, str, str], str] = {}
        self._gallery_of = lru_cache(maxsize=len(LOOKS))(Gallery)
        self.input_log = InputLog(self.settings, self.language)
        self.is_replaying_report = False
        """Whether it is taking the steps of a report, which may not reach the network."""
        self.reopen_game: Callable[[], object] | None = None
        """Makes the screen of the open game afresh."""
        self.stage.on_step = self._note
        self._follow_settings()

    def codex(self) -> Codex:
        return current_codex(self.home, self.save_library.entries())

    @property
    def gallery(self) -> Gallery:
        return self._gallery_of(self.hosts_art or self.rules_in_play.content, self.settings.look)

    @property
    def rules_in_play(self) -> Rules:
        """The open game's rules, which may have its own mods, or else those for a new game."""
        return self.game_session.rules if self.game_session else self.rules

    @property
    def catalogue(self) -> Catalogue:
        """The words to use now. A film or a host brings its own."""
        for screen in reversed(self.stage.screens):
            if own := getattr(screen, "catalogue", None):
                return cast(Catalogue, own)
        return self.rules_in_play.catalogue

    def say(self, message: Text) -> str:
        return capitalised(self.phrase(message))

    def phrase(self, message: Text) -> str:
        """Word a text for the middle of a line."""
        catalogue = self.catalogue
        key = catalogue, self.language, repr(message)  # A text holds a dict, so it is no key itself.
        if (said := self._said.get(key)) is None:
            if len(self._said) >= PHRASES_KEPT:
                self._said.clear()
            said = self._said[key] = catalogue.phrase(message, self.language)
        return said

    def word(self, name: str, /, **args: Argument) -> str:
        """Return one of the window's own texts."""
        return self.phrase(Text(f"ui.{name}", args))

    def switch_language(self) -> None:
        self.language = self.settings.language = next_language(self.language, self.rules.catalogue.languages)
        self.keep_settings()

    def key(self, action: str) -> str:
        """Return what is printed on the key that an action is bound to."""
        key = self.keys.get(action, "esc")
        return self.word("key.space") if key == "space" else key_name(key)

    def enable(self, mods: list[str]) -> None:
        """Use these mods for games begun from now on. Raises `EngineError`, and has then changed nothing."""
        self._load_mods(mods)
        self.sound.use(self.rules_in_play.content)
        self.settings.mods = mods
        self.keep_settings()

    def next_look(self) -> None:
        self.settings.look = LOOKS[(LOOKS.index(self.settings.look) + 1) % len(LOOKS)]
        self.keep_settings()

    def switch(self, setting: str) -> None:
        """Turn a setting on or off. Hints that are turned on again begin from the first."""
        setattr(self.settings, setting, not getattr(self.settings, setting))
        if setting == "hints":
            self.settings.hints_seen = []
        self.keep_settings()

    def keep_settings(self) -> None:
        self._follow_settings()
        with contextlib.suppress(WriteError):  # They still hold until the window is closed.
            write_settings(self.home, self.settings, self._kept_settings)
            self._kept_settings = copy.deepcopy(self.settings)

    def leave_game(self) -> None:
        self.close_game()
        del self.stage.screens[1:]
        self.sound.follow(None)
        self.sound.use(self.rules.content)
        self.input_log = InputLog(self.settings, self.language)

    def close_game(self) -> None:
        self.cleanup.close()
        self.hosts_art = None
        game_session, self.game_session, self.reopen_game = self.game_session, None, None
        if game_session:
            game_session.close()

    def _note(self, step: Step) -> None:
        is_at_rest = len(self.stage.screens) == 1 + bool(self.game_session)
        if self.input_log.is_long and is_at_rest and not self.input_log.has_stopped:
            self.input_log = InputLog(self.settings, self.language, self.game_session, ghost=self.input_log.ghost)
        self.input_log.note(step)

    def _load_mods(self, enabled: list[str]) -> None:
        mods = with_enabled(self.given_mods, enabled)
        self.rules, self.mods = rules_with(mods), mods

    def _follow_settings(self) -> None:
        self.keys = rebound(USUAL, self.settings.keys)
        self.stage.bindings = {key: action for action, key in self.keys.items()} | FIXED_BINDINGS
        self.stage.is_animated = self.settings.animation
        self.sound.music, self.sound.effects = self.settings.music, self.settings.effects

    def _print_if_in_ink(self, canvas: Canvas) -> None:
        if self.settings.look == "ink":
            print_in_ink(canvas)
