"""What a bot and its seat must provide, and the loop in which a bot plays a game."""

from collections.abc import Iterator
from typing import Protocol

from engine.errors import RuleError
from engine.turns.news import GM, News
from game.client.model import Command, PreviewView, View
from game.rules.core.seat_names import player_seats
from game.session.game_session import GameSession
from game.session.seat_client import SeatClient

BY_THE_BOOK: Command = {"do": "proceed"}


class BotSeat(Protocol):
    def lazy_view(self) -> View:
        """Return a view whose choices are read with `prompt.choices_like`."""

    def choices(self) -> list[Command]: ...

    def preview(self, command: object) -> PreviewView | None: ...

    def latest_news(self) -> list[News]: ...


class Bot(Protocol):
    def decide(self, seat: BotSeat) -> Command | None:
        """Return the next command. It is None only if the seat has no legal one, which is a fault in the rules."""


def play_on(game_session: GameSession, bot: Bot, most_commands: int) -> Iterator[list[News]]:
    """Let a bot play until the game ends or has had that many commands, yielding the news of each.

    The book answers for any GM.
    """
    seat_client: GameSession | SeatClient = (
        game_session if len(game_session.seats) == 1 else SeatClient(game_session, player_seats(game_session.options))
    )
    while game_session.outcome is None and game_session.commands < most_commands:
        if seat_client is not game_session and game_session.acting == GM:
            game_session.apply(BY_THE_BOOK)
            yield seat_client.latest_news()
        elif (command := bot.decide(seat_client)) is None:
            raise RuleError(f"nobody can act after command {game_session.commands}")
        else:
            yield seat_client.apply(command)
