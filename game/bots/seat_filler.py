"""A bot in some of the seats, at a table where others play the rest."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.errors import IllegalCommand
from engine.turns.news import GM
from game.bots import HABITS
from game.bots.careful import CarefulBot
from game.bots.careful.habits import RulebookTables
from game.bots.careful.outfitting import shop
from game.bots.careful.view_queries import legal
from game.bots.playing import BY_THE_BOOK
from game.bots.random_bot import RandomBot
from game.client.model import Command, View
from game.session.game_session import GameSession
from game.session.seat_client import SeatClient


class _OwnHeroes(SeatClient):
    """A client that shows only its own heroes outside a battle, as a bot can sort and spend only what is theirs."""

    def lazy_view(self) -> View:
        view = super().lazy_view()
        return view if view.battle else replace(view, party=[hero for hero in view.party if hero.seat in self.seats])


class SeatFiller:
    """Plays some seats with the careful bot.

    It shops while the leader does. It hands the lead to a person, or it would hurry everybody along.
    """

    def __init__(self, game_session: GameSession, seats: Collection[str]) -> None:
        self._game_session, self.seats = game_session, tuple(seats)
        self._seat_client = _OwnHeroes(game_session, [seat for seat in seats if seat != GM])
        self._tables = RulebookTables.of(game_session.rules.content)
        self._careful, self._random = (
            CarefulBot(game_session.seed, self._tables, HABITS["careful"]),
            RandomBot(game_session.seed),
        )

    def act(self, people: Collection[str] = ()) -> bool:
        """Give a command if it has one, and return whether it did.

        `people` are the seats that it would rather follow.
        """
        if self._game_session.acting == GM and GM in self.seats:
            self._game_session.apply(BY_THE_BOOK)
            return True
        if not self._seat_client.seats or self._game_session.outcome:
            return False
        try:
            command = self._decide(people)
            if command:
                self._seat_client.apply(command)
        except (IllegalCommand, LookupError, ValueError, StopIteration):
            # The careful bot has plans for a whole party under the book, and people and mods can upset them.
            command = self._random.decide(self._seat_client) if self._seat_client.is_to_act else None
            if command:
                self._seat_client.apply(command)
        return command is not None

    def _decide(self, people: Collection[str]) -> Command | None:
        view = self._seat_client.lazy_view()
        if not self._seat_client.is_to_act:
            return shop(view, self._tables) if view.prompt and view.prompt.kind == "shopping" else None
        theirs = {hero.id for hero in self._game_session.lazy_view().party if hero.seat in people}
        lead = next((choice.command for choice in legal(view, "lead") if choice.command["leader"] in theirs), None)
        return lead or self._careful.decide(self._seat_client)
