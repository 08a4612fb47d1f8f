"""What a front end plays through: the seats of a game on this machine, or a guest's at a host's table."""

from typing import Protocol

from engine.texts.catalogue import Text, text
from engine.turns.news import GM, News
from game.client.model import Command, FighterView, GmBookView, PageView, PreviewView, View
from game.rules.core.seat_names import PLAYER_SEATS, player_seats
from game.session.game_session import GameSession
from game.session.seat_client import PICKED_FROM_BOOKS, SeatClient


class SeatAccess(Protocol):
    def view(self) -> View: ...

    def log(self) -> list[News]: ...

    def bestiary(self) -> list[FighterView]: ...

    def preview(self, command: Command) -> PreviewView | None: ...

    def apply(self, command: Command) -> list[News]: ...


class GmAccess(Protocol):
    """What a game master's screens need beyond commands."""

    def bestiary(self) -> list[FighterView]: ...

    def gm_book(self) -> GmBookView: ...

    def page(self) -> PageView: ...

    def take_back(self, commands: int) -> None: ...


def seat_name(seat: str) -> Text:
    return text("ui.seat.player", n=PLAYER_SEATS.index(seat) + 1) if seat in PLAYER_SEATS else Text("ui.seat.gm")


class OneScreen:
    """All the seats of a game at one screen. The game master's view is shown only while it is turned to them."""

    def __init__(self, game_session: GameSession, without: frozenset[str] = PICKED_FROM_BOOKS) -> None:
        self._game_session, self._without = game_session, without
        self._players = SeatClient(game_session, player_seats(game_session.options))
        self._all = SeatClient(game_session, game_session.seats)
        self.has_gm = GM in game_session.seats
        self.is_turned_to_gm = False
        self._turns_back = False

    def gm_book(self) -> GmBookView:
        return self._seat_client.gm_book()

    def page(self) -> PageView:
        return self._seat_client.page()

    def take_back(self, commands: int) -> None:
        self._seat_client.take_back(commands)
        self._turns_back = False

    def turn(self) -> None:
        """Turn the screen to or from the game master. After a ruling it turns back by itself."""
        self.is_turned_to_gm = self.has_gm and not self.is_turned_to_gm
        self._turns_back = self._game_session.acting == GM

    def view(self) -> View:
        return self._seat_client.view(without=self._without)

    def log(self) -> list[News]:
        return self._seat_client.log()

    def bestiary(self) -> list[FighterView]:
        return self._seat_client.bestiary()

    def preview(self, command: Command) -> PreviewView | None:
        return self._seat_client.preview(command)

    def apply(self, command: Command) -> list[News]:
        self._seat_client.apply(command)
        if self._game_session.outcome or (self._turns_back and self._game_session.acting != GM):
            self.is_turned_to_gm = False
        return self._seat_client.latest_news()

    @property
    def _seat_client(self) -> SeatClient:
        return self._all if self.is_turned_to_gm else self._players
