"""A hosted table's game and its files: opened anew or resumed, begun from the lobby, and kept as seats change."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.errors import LoadError
from engine.files.records import Origin
from engine.network.links import new_secret
from engine.packs.loading import Rules
from engine.seeds import seed_text
from game.content.variants import settled_options
from game.folders import home_folder, new_dated_file
from game.net.register import FOLDER, SUFFIX, Register, read_register, register_files, write_register
from game.runs.standing import PERSON
from game.table import Table, rules_with


@dataclass(slots=True)
class Evening:
    """With no `table`, people are still in the lobby."""

    file: Path
    register: Register
    rules: Rules
    table: Table | None = None

    @classmethod
    def new(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "Evening":
        """Raises `SetupError`."""
        rules = rules_with(mods)
        settled_options(rules.content, options)
        register = Register(None if seed is None else seed_text(seed), dict(options), mods)
        return cls(new_dated_file(home_folder() / FOLDER, SUFFIX), register, rules)

    @classmethod
    def latest(cls, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> "Evening | None":
        """The last table, unless it is over or these ask for another. Raises `LoadError` or `SetupError`."""
        for file in register_files(home_folder())[:1]:
            register = read_register(file)
            if not register.is_over and register.is_asked_for(seed, options, mods):
                if register.run is None:
                    return cls(file, register, rules_with(register.mods))
                table = Table.load(home_folder() / register.run, register.mods, salvage=True)
                return cls(file, register, table.rules, table)
        return None

    @classmethod
    def of_game(cls, game: Path, mods: tuple[str, ...]) -> "Evening":
        """A save or a run, with the secrets and the seats of the table that it was played at. Raises `LoadError`."""
        table = Table.load(game, mods, salvage=True)
        for file in register_files(home_folder()):
            with contextlib.suppress(LoadError):
                if (register := read_register(file)).run and register.run == _run_name(table):
                    return cls(file, register, table.rules, table)
        return cls(new_dated_file(home_folder() / FOLDER, SUFFIX), Register(None, {}, mods), table.rules, table)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.table.seats if self.table else self.register.lobby_seats

    def begin(self) -> None:
        """Raises `WriteError`."""
        options, sitters = self.register.closed_up()
        # A short seed could be found from the land and the dice, by trying them all.
        seed, origin = self.register.seed or new_secret(), Origin(PERSON, "set" if self.register.seed else "random")
        self.table = Table.begin(self.rules, seed, options, new_dated_file(home_folder() / "runs", ".run"), origin)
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
        write_register(self.file, self.register)

    def close(self) -> None:
        if self.table:
            self.table.close()


def _run_name(table: Table) -> str | None:
    if (run := table.run_file) is None:
        return None
    return (run.relative_to(home_folder()) if run.is_relative_to(home_folder()) else run).as_posix()
