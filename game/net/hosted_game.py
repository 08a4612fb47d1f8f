"""A hosted table's game and its files: opened anew or resumed, begun from the lobby, and kept as seats change."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock

from engine.errors import LoadError, WriteError
from engine.packs.loading import Rules
from engine.storage.checksummed_file import reading
from engine.storage.limits import LARGEST_RUN
from engine.storage.runs.recording import now
from engine.texts.catalogue import FALLBACK_LANGUAGE, Text
from engine.turns.seeds import seed_text
from game.net.messages import LARGEST_RUN_SENT, RUN_PART, Refused
from game.net.table_file import (
    FOLDER,
    SUFFIX,
    TableFile,
    lock_table_file,
    read_table_file,
    table_files,
    write_table_file,
)
from game.rules.core.options import settled_options
from game.rules.core.seat_names import PLAYER_SEATS
from game.session.folders import home_folder, new_dated_file
from game.session.game_session import GameSession, rules_with
from game.session.runs.starting import load_game, start_game


@dataclass(slots=True)
class HostedGame:
    """A table's files, locked for one host. With no `game_session`, people are still in the lobby."""

    file: Path
    table_file: TableFile
    rules: Rules
    lock: BaseFileLock
    game_session: GameSession | None = None

    @classmethod
    def new(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "HostedGame":
        """Open a new table. Raises `SetupError` or `WriteError`."""
        rules = rules_with(mods)
        settled_options(rules.content, options)
        return cls._create(TableFile(None if seed is None else seed_text(seed), dict(options), mods), rules)

    @classmethod
    def latest(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "HostedGame | None":
        """Resume the last table, unless it is over or these ask for another. Raises `EngineError`."""
        for file in table_files(home_folder())[:1]:
            table_file = read_table_file(file)
            if not table_file.is_over and table_file.is_asked_for(seed, options, mods):
                with contextlib.ExitStack() as on_failure:
                    on_failure.callback((lock := lock_table_file(file)).release)
                    resumed = _recorded(home_folder() / table_file.run, table_file.mods) if table_file.run else None
                    rules = resumed.rules if resumed else rules_with(table_file.mods)
                    on_failure.pop_all()
                    return cls(file, table_file, rules, lock, resumed)
        return None

    @classmethod
    def of_game(cls, game: Path, mods: tuple[str, ...], named: tuple[str, ...] = ()) -> "HostedGame":
        """Open a save or a run, with the secrets and seats of the table that it was played at. Raises `EngineError`."""
        with contextlib.ExitStack() as on_failure:
            game_session = on_failure.enter_context(contextlib.closing(_recorded(game, mods, named)))
            for file in table_files(home_folder()):
                with contextlib.suppress(LoadError):
                    if (table_file := read_table_file(file)).run and table_file.run == _run_name(game_session):
                        hosted_game = cls(file, table_file, game_session.rules, lock_table_file(file), game_session)
                        break
            else:
                hosted_game = cls._create(TableFile(None, {}, mods), game_session.rules, game_session)
            on_failure.pop_all()
            return hosted_game

    @classmethod
    def _create(cls, table_file: TableFile, rules: Rules, game_session: GameSession | None = None) -> "HostedGame":
        file = new_dated_file(home_folder() / FOLDER, SUFFIX)
        return cls(file, table_file, rules, lock_table_file(file), game_session)

    @property
    def notices(self) -> list[Text]:
        """What the host should be told of how its game was opened."""
        return self.game_session.notices if self.game_session else []

    @property
    def seats(self) -> tuple[str, ...]:
        return self.game_session.seats if self.game_session else self.table_file.lobby_seats

    @property
    def can_grow(self) -> bool:
        """Whether a player who comes late may be given a new seat. Not if the host has said how many play."""
        is_on = self.game_session is not None and self.game_session.outcome is None
        return is_on and "players" not in self.table_file.options and PLAYER_SEATS[-1] not in self.seats

    def run_part(self, part: int) -> bytes:
        """Return a part of the finished game's run. Raises `Refused` or `LoadError`."""
        if self.game_session is None or self.game_session.outcome is None or not self.game_session.run_file:
            raise Refused("not_over")
        with reading(self.game_session.run_file, LARGEST_RUN) as (stream, size):
            if size > LARGEST_RUN_SENT:
                raise Refused("run_too_large")
            stream.seek(part * RUN_PART)
            return stream.read(RUN_PART)

    def begin(self) -> None:
        """Start the game with those who have sat down. Raises `WriteError`."""
        options, sitters = self.table_file.starting_seats()
        self.game_session = start_game(self.rules, self.table_file.seed, options)
        self.table_file.sitters = sitters
        self.keep()

    def follow_game(self) -> None:
        """Write the table's file if the run has forked or ended. Raises `WriteError`."""
        noted = self.table_file.run, self.table_file.is_over
        if self.game_session and noted != (_run_name(self.game_session), self.game_session.outcome is not None):
            self.keep()

    def keep(self) -> None:
        """Write the table's file. Raises `WriteError`."""
        if self.game_session:
            self.table_file.run = _run_name(self.game_session)
            self.table_file.is_over = self.game_session.outcome is not None
        self.table_file.time = now()
        write_table_file(self.file, self.table_file)

    def close(self) -> None:
        with contextlib.ExitStack() as closing:
            closing.callback(self.lock.release)
            if self.game_session:
                closing.callback(self.game_session.close)
                with contextlib.suppress(WriteError):
                    self.game_session.keep()
                    self.follow_game()


def _recorded(game: Path, mods: tuple[str, ...], named: tuple[str, ...] = ()) -> GameSession:
    """Open a game. A table is resumed from its run alone, so one that cannot be recorded is refused."""
    game_session = load_game(game, mods, named=named)
    if game_session.run_file is None and game_session.outcome is None:
        game_session.close()
        render = game_session.rules.catalogue.render
        raise WriteError(" ".join(render(notice, FALLBACK_LANGUAGE) for notice in game_session.notices[:-1]))
    return game_session


def _run_name(game_session: GameSession) -> str | None:
    if (run := game_session.run_file) is None:
        return None
    return (run.relative_to(home_folder()) if run.is_relative_to(home_folder()) else run).as_posix()
