"""Letting a bot play a game."""

from collections.abc import Collection, Iterator
from typing import Protocol

from engine.errors import RuleError
from engine.news import News
from game.table import Table
from game.view.model import Command, View


class Seat(Protocol):
    def view(self, *, without: Collection[str] = ()) -> View: ...

    def choices(self) -> list[Command]: ...

    def latest_news(self) -> list[News]: ...


class Bot(Protocol):
    def decide(self, seat: Seat) -> Command | None:
        """None only if the seat has no legal command, which is a fault in the rules."""


def play_on(table: Table, bot: Bot, most_commands: int) -> Iterator[list[News]]:
    """Gives the news of each command, until the game ends or has had that many."""
    while table.outcome is None and table.commands < most_commands:
        if (command := bot.decide(table)) is None:
            raise RuleError(f"nobody can act after command {table.commands}")
        yield table.apply(command)
