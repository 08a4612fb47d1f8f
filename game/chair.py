"""One person's place at the table: the seats that they sit in, and what those may see and do."""

from collections.abc import Collection
from typing import Any, cast

from engine.errors import IllegalCommand
from engine.news import GM, News
from engine.texts import Text
from game.content.seats import SPECTATOR
from game.table import Table
from game.view.gm import OpenGmBook
from game.view.model import FighterView, GmBookView, View

PICKED_FROM_BOOKS = frozenset({"gm.bring_in", "gm.give_item"})
"""These have hundreds of offers each, so a window goes without them and has screens of its own."""


class Chair:
    """With no seats it is a spectator's. With the game master's among them, it sees what the game master does."""

    def __init__(self, table: Table, seats: Collection[str]) -> None:
        self._table, self.seats = table, tuple(seats)
        self._eyes = GM if GM in seats else next(iter(seats), SPECTATOR)

    @property
    def is_to_act(self) -> bool:
        return self._table.acting in self.seats

    def view(self, *, without: Collection[str] = ()) -> View:
        return cast(View, self._table.session.view(self._eyes, without, self.seats))

    def choices(self) -> list[dict[str, Any]]:
        return self._table.session.choices(*self.seats)

    def log(self) -> list[News]:
        return self.heard(self._table.session.log)

    def latest_news(self) -> list[News]:
        return self.heard(self._table.session.world.news)

    def heard(self, news: Collection[News]) -> list[News]:
        return [line for line in news if line.is_for(self._eyes)]

    def bestiary(self) -> list[FighterView]:
        return self._table.bestiary(self._eyes)

    def gm_book(self) -> GmBookView:
        """It is empty for anybody but the game master."""
        return cast(GmBookView, self._table.session.world.ask(OpenGmBook())) if GM in self.seats else GmBookView([], [])

    def apply(self, command: object) -> list[News]:
        """From whichever of its seats the command belongs to. Raises as `Table.apply` does."""
        if (seat := self._table.session.seat_giving(command)) not in self.seats and not self._table.outcome:
            error = IllegalCommand(f"that is for {seat!r} to decide")
            error.reason = Text("barred.not_yours")
            raise error
        self._table.apply(command, seat)
        return self.latest_news()
