"""What the player has done since they sat down, kept so that a fault in the interface can be met again."""

from pathlib import Path
from typing import Literal

import msgspec

from engine.storage.saves import save_of
from engine.texts.catalogue import Text
from game.client.settings import SETTINGS_FILE, Settings
from game.session.fault_reports import SAVED_GAME, Start, report_fault
from game.session.folders import RUN, folder_for, home_folder
from game.session.game_session import GameSession
from game.session.save_library import SaveLibrary

MOST_STEPS, SHELF_FILES_KEPT = 50_000, 10


class InputLog:
    """It begins at a `game_session`, at a command of a `film`, or else at the title."""

    def __init__(
        self,
        settings: Settings,
        language: str,
        game_session: GameSession | None = None,
        *,
        ghost: Path | None = None,
        film: tuple[Path, int] | None = None,
    ) -> None:
        self.steps: list[object] = []
        self.greeting: tuple[Text, ...] = ()
        self.has_stopped = False
        """At the door of a table over the network: a link and chat are private, and cannot be gone through again."""
        self._settings, self._language = msgspec.json.encode(msgspec.structs.replace(settings, mods=[])), language
        self.ghost, self._film = ghost, film
        self._run, self._commands = (game_session.run_file, game_session.commands) if game_session else (None, 0)
        self._save = save_of(game_session.session) if game_session and not self._run else None

    def note(self, step: object) -> None:
        if not self.has_stopped and len(self.steps) < 2 * MOST_STEPS:
            self.steps.append(step)

    @property
    def is_long(self) -> bool:
        """It should begin again as soon as it can, as it will not grow for ever."""
        return len(self.steps) > MOST_STEPS

    def report(self, error: Exception, part: Literal["window", "terminal"]) -> Text:
        """Returns what to tell the player."""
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
            for entry in SaveLibrary(home_folder()).entries()[:SHELF_FILES_KEPT]:
                kept(entry.file, entry.file.suffix)
        ghost, commands = kept(self.ghost) if self.ghost else None, self._film[1] if self._film else self._commands
        steps = [step if isinstance(step, str) else {type(step).__name__: step} for step in self.steps]
        return report_fault(
            error, part, Start(game, film, ghost, commands, self._language, self.greeting), steps, files
        )
