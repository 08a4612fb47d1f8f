"""Where the person at this screen sits: at a table of their own, at one that they share, or at a host's."""

from typing import Protocol

from engine.news import GM, News
from engine.texts import Text, text
from game.chair import PICKED_FROM_BOOKS, Chair
from game.content.seats import PLAYER_SEATS, player_seats
from game.table import Table
from game.view.model import Command, FighterView, GmBookView, View


class Place(Protocol):
    def view(self) -> View: ...

    def log(self) -> list[News]: ...

    def bestiary(self) -> list[FighterView]: ...

    def apply(self, command: Command) -> list[News]: ...


def seat_name(seat: str) -> Text:
    return text("ui.seat.player", n=PLAYER_SEATS.index(seat) + 1) if seat in PLAYER_SEATS else Text("ui.seat.gm")


class OneScreen:
    """Everybody's seats. What the game master knows is shown only while the screen is turned to them."""

    def __init__(self, table: Table, without: frozenset[str] = PICKED_FROM_BOOKS) -> None:
        self._table, self._without = table, without
        self._players, self._all = Chair(table, player_seats(table.options)), Chair(table, table.seats)
        self.has_gm = GM in table.seats
        self.is_turned_to_gm = False
        self._turns_back = False

    def gm_book(self) -> GmBookView:
        return self._chair.gm_book()

    def turn(self) -> None:
        """If it is turned for a ruling, it turns back by itself when the players are to act."""
        self.is_turned_to_gm = self.has_gm and not self.is_turned_to_gm
        self._turns_back = self._table.acting == GM

    def view(self) -> View:
        return self._chair.view(without=self._without)

    def log(self) -> list[News]:
        return self._chair.log()

    def bestiary(self) -> list[FighterView]:
        return self._chair.bestiary()

    def apply(self, command: Command) -> list[News]:
        self._chair.apply(command)
        if self._table.outcome or (self._turns_back and self._table.acting != GM):
            self.is_turned_to_gm = False
        return self._chair.latest_news()

    @property
    def _chair(self) -> Chair:
        return self._all if self.is_turned_to_gm else self._players
