"""Letting a bot play a game."""

from collections.abc import Collection, Iterator
from typing import Protocol

from engine.errors import RuleError
from engine.news import GM, News
from game.chair import Chair
from game.content.seats import player_seats
from game.table import Table
from game.view.model import Command, View

BY_THE_BOOK: Command = {"do": "proceed"}


class Seat(Protocol):
    def view(self, *, without: Collection[str] = ()) -> View: ...

    def choices(self) -> list[Command]: ...

    def latest_news(self) -> list[News]: ...


class Bot(Protocol):
    def decide(self, seat: Seat) -> Command | None:
        """None only if the seat has no legal command, which is a fault in the rules."""


def play_on(table: Table, bot: Bot, most_commands: int) -> Iterator[list[News]]:
    """Gives the news of each command, until the game ends or has had that many. The book answers for any GM."""
    chair: Table | Chair = table if len(table.seats) == 1 else Chair(table, player_seats(table.options))
    while table.outcome is None and table.commands < most_commands:
        if chair is not table and table.acting == GM:
            table.apply(BY_THE_BOOK)
            yield chair.latest_news()
        elif (command := bot.decide(chair)) is None:
            raise RuleError(f"nobody can act after command {table.commands}")
        else:
            yield chair.apply(command)
