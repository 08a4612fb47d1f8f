"""Records the player's input since the game or the title was opened, so that a fault can be reproduced."""

from pathlib import Path
from typing import Literal

import msgspec

from engine.storage.saves import save_of
from engine.texts.catalogue import Text
from game.client.runs.ghosts import Rival
from game.client.settings import SETTINGS_FILE, Settings
from game.session.fault_reports import SAVED_GAME, Start, report_fault
from game.session.folders import RUN, folder_for, home_folder
from game.session.game_session import GameSession
from game.session.save_library import SaveLibrary

MOST_STEPS, GAME_FILES_KEPT = 50_000, 10


class InputLog:
    """The steps taken since a starting point: a `game_session`, a command of a `film`, or else the title."""

    def __init__(
        self,
        settings: Settings,
        language: str,
        game_session: GameSession | None = None,
        *,
        ghost: Rival | None = None,
        film: tuple[Path, int] | None = None,
    ) -> None:
        self.steps: list[object] = []
        self.greeting: tuple[Text, ...] = ()
        self.has_stopped = False
        """Whether recording has stopped for a network game: its link and chat are private, and cannot be replayed."""
        self._settings, self._language = msgspec.json.encode(msgspec.structs.replace(settings, mods=[])), language
        self.ghost, self._film = ghost, film
        self._run, self._commands = (game_session.run_file, game_session.commands) if game_session else (None, 0)
        self._save = save_of(game_session.session) if game_session and not self._run else None

    def note(self, step: object) -> None:
        if not self.has_stopped and len(self.steps) < 2 * MOST_STEPS:
            self.steps.append(step)

    @property
    def is_long(self) -> bool:
        """Whether a new log should be begun as soon as possible, as this one will stop growing."""
        return len(self.steps) > MOST_STEPS

    def report(self, error: Exception, part: Literal["window", "terminal"]) -> Text:
        """Write the report of a fault, and return what to tell the player."""
        files: dict[str, bytes | Path] = {SETTINGS_FILE: self._settings}

        def kept(file: Path, suffix: str = RUN) -> str:
            files[name := folder_for(suffix, Path()).joinpath(file.name).as_posix()] = file
            return name

        game = film = None
        if self._save:
            files[game := SAVED_GAME] = self._save
        elif self._run:
            game = kept(self._run)
        elif self._film:
            film = kept(self._film[0])
        else:
            for entry in SaveLibrary(home_folder()).entries()[:GAME_FILES_KEPT]:
                kept(entry.file, entry.file.suffix)
        start = Start(game, film, None, self._film[1] if self._film else self._commands, self._language, self.greeting)
        if ghost := self.ghost:
            start = msgspec.structs.replace(start, ghost=kept(ghost.file), pace=ghost.pace, is_guided=ghost.is_guide)
        steps = [step if isinstance(step, str) else {type(step).__name__: step} for step in self.steps]
        return report_fault(error, part, start, steps, files)
