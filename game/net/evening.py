"""A hosted table's game and its files: opened anew or resumed, begun from the lobby, and kept as seats change."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock

from engine.errors import LoadError, WriteError
from engine.files.recording import now
from engine.packs.loading import Rules
from engine.seeds import seed_text
from engine.texts import FALLBACK_LANGUAGE, Text
from game.content.variants import settled_options
from game.folders import home_folder, new_dated_file
from game.net.register import FOLDER, SUFFIX, Register, lock_register, read_register, register_files, write_register
from game.runs.starting import open_table, start_table
from game.table import Table, rules_with


@dataclass(slots=True)
class Evening:
    """With no `table`, people are still in the lobby. Only one host at a time can have it open."""

    file: Path
    register: Register
    rules: Rules
    lock: BaseFileLock
    table: Table | None = None

    @classmethod
    def new(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "Evening":
        """Raises `SetupError` or `WriteError`."""
        rules = rules_with(mods)
        settled_options(rules.content, options)
        return cls._anew(Register(None if seed is None else seed_text(seed), dict(options), mods), rules)

    @classmethod
    def latest(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "Evening | None":
        """Resume the last table, unless it is over or these ask for another. Raises `EngineError`."""
        for file in register_files(home_folder())[:1]:
            register = read_register(file)
            if not register.is_over and register.is_asked_for(seed, options, mods):
                with contextlib.ExitStack() as unless_it_opens:
                    unless_it_opens.callback((lock := lock_register(file)).release)
                    table = _recorded(home_folder() / register.run, register.mods) if register.run else None
                    evening = cls(file, register, table.rules if table else rules_with(register.mods), lock, table)
                    unless_it_opens.pop_all()
                    return evening
        return None

    @classmethod
    def of_game(cls, game: Path, mods: tuple[str, ...], named: tuple[str, ...] = ()) -> "Evening":
        """Open a save or a run, with the secrets and seats of the table that it was played at. Raises `EngineError`."""
        with contextlib.ExitStack() as unless_it_opens:
            table = unless_it_opens.enter_context(contextlib.closing(_recorded(game, mods, named)))
            for file in register_files(home_folder()):
                with contextlib.suppress(LoadError):
                    if (register := read_register(file)).run and register.run == _run_name(table):
                        evening = cls(file, register, table.rules, lock_register(file), table)
                        break
            else:
                evening = cls._anew(Register(None, {}, mods), table.rules, table)
            unless_it_opens.pop_all()
            return evening

    @classmethod
    def _anew(cls, register: Register, rules: Rules, table: Table | None = None) -> "Evening":
        file = new_dated_file(home_folder() / FOLDER, SUFFIX)
        return cls(file, register, rules, lock_register(file), table)

    @property
    def notices(self) -> list[Text]:
        """What the host should be told of how its game was opened."""
        return self.table.notices if self.table else []

    @property
    def seats(self) -> tuple[str, ...]:
        return self.table.seats if self.table else self.register.lobby_seats

    def begin(self) -> None:
        """Raises `WriteError`."""
        options, sitters = self.register.closed_up()
        self.table = start_table(self.rules, self.register.seed, options)
        self.register.sitters = sitters
        self.keep()

    def follow_game(self) -> None:
        """A run may fork or end. Raises `WriteError`."""
        noted = self.register.run, self.register.is_over
        if self.table and noted != (_run_name(self.table), self.table.outcome is not None):
            self.keep()

    def keep(self) -> None:
        """Raises `WriteError`."""
        if self.table:
            self.register.run, self.register.is_over = _run_name(self.table), self.table.outcome is not None
        self.register.time = now()
        write_register(self.file, self.register)

    def close(self) -> None:
        with contextlib.ExitStack() as closing:
            closing.callback(self.lock.release)
            if self.table:
                closing.callback(self.table.close)
                with contextlib.suppress(WriteError):
                    self.table.keep()
                    self.follow_game()


def _recorded(game: Path, mods: tuple[str, ...], named: tuple[str, ...] = ()) -> Table:
    """Open a game. A table is resumed from its run alone, so one that cannot be recorded is refused."""
    table = open_table(game, mods, named=named)
    if table.run_file is None and table.outcome is None:
        table.close()
        raise WriteError(" ".join(table.rules.catalogue.render(told, FALLBACK_LANGUAGE) for told in table.notices[:-1]))
    return table


def _run_name(table: Table) -> str | None:
    if (run := table.run_file) is None:
        return None
    return (run.relative_to(home_folder()) if run.is_relative_to(home_folder()) else run).as_posix()
