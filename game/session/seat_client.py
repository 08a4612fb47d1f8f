"""One person's access to a game: their seats, and what those may see and do."""

from collections.abc import Collection
from typing import Any, cast

from engine.texts.catalogue import Text
from engine.turns.news import GM, News
from game.client.model import FighterView, GmBookView, PageView, PreviewView, View
from game.rules.core.seat_names import SPECTATOR
from game.rules.gm.view import OpenGmBook
from game.session.game_session import GameSession, refusal
from game.session.gm_page import page_of
from game.session.lazy_view import lazy_view

PICKED_FROM_BOOKS = frozenset({"gm.bring_in", "gm.give_item"})
"""These have hundreds of offers each, so a window goes without them and has screens of its own."""


class SeatClient:
    """A game as some seats see it. No seats make a spectator, and the game master's seat shows all that it sees."""

    def __init__(self, game_session: GameSession, seats: Collection[str]) -> None:
        self._game_session, self.seats = game_session, tuple(seats)
        self._viewer = GM if GM in seats else next(iter(seats), SPECTATOR)

    @property
    def is_to_act(self) -> bool:
        return self._game_session.acting in self.seats

    def view(self, *, without: Collection[str] = ()) -> View:
        return cast(View, self._game_session.session.view(self._viewer, without, self.seats))

    def lazy_view(self) -> View:
        return lazy_view(self._game_session.session, self._viewer, self.seats)

    def choices(self) -> list[dict[str, Any]]:
        return self._game_session.session.choices(*self.seats)

    def log(self) -> list[News]:
        return self.visible(self._game_session.session.log)

    def latest_news(self) -> list[News]:
        return self.visible(self._game_session.session.world.news)

    def visible(self, news: Collection[News]) -> list[News]:
        return [line for line in news if line.is_for(self._viewer) or line.to in self.seats]

    def bestiary(self) -> list[FighterView]:
        return self._game_session.bestiary(self._viewer)

    def preview(self, command: object) -> PreviewView | None:
        """Return what a command of these seats would do on the field, or None if they cannot give it there now."""
        seat = self._game_session.session.seat_giving(command)
        return self._game_session.preview(command, seat) if seat in self.seats else None

    def gm_book(self) -> GmBookView:
        """Return the game master's book, which is empty for anybody else."""
        return (
            cast(GmBookView, self._game_session.session.ask(OpenGmBook())) if GM in self.seats else GmBookView([], [])
        )

    def page(self) -> PageView:
        """Return the game master's page, which is empty for anybody else."""
        return page_of(self._game_session.session) if GM in self.seats else PageView()

    def take_back(self, commands: int) -> None:
        """Take back the last commands, if these seats have the game master's. Raises `EngineError`."""
        if GM not in self.seats or GM not in self._game_session.seats:
            raise refusal(Text("barred.not_yours"), "only the game master can take commands back")
        self._game_session.take_back(commands)

    def apply(self, command: object) -> list[News]:
        """Play a command from whichever of these seats it belongs to. Raises as `GameSession.apply` does."""
        if (
            seat := self._game_session.session.seat_giving(command)
        ) not in self.seats and not self._game_session.outcome:
            raise refusal(Text("barred.not_yours"), f"that is for {seat!r} to decide")
        self._game_session.apply(command, seat)
        return self.latest_news()
