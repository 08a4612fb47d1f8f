"""Who is at a hosted table: coming and going, seats, and talk."""

from collections import deque
from dataclasses import dataclass, field

from engine.net.server import Connection
from engine.texts.catalogue import Text, text
from engine.turns.news import GM, News
from engine.turns.session import LOG_LINES_KEPT
from game.net.gestures import Gestures
from game.net.hosted_game import HostedGame
from game.net.messages import CHAT, NAME, Assign, Hello, Refused, Reply, RosterView, SeatView
from game.net.table_file import BOT, Sitter, mark_of

TALK_KEPT = REPLIES_KEPT = 100


@dataclass(slots=True)
class Visitor:
    """Somebody who is connected, and what they have yet to be sent. It is bounded, however long they do not read."""

    connection: Connection
    sitter: Sitter
    is_host: bool
    news: deque[News] = field(default_factory=lambda: deque(maxlen=LOG_LINES_KEPT))
    talk: deque[News] = field(default_factory=lambda: deque(maxlen=TALK_KEPT))
    replies: deque[Reply] = field(default_factory=lambda: deque(maxlen=REPLIES_KEPT))
    worded: set[str] = field(default_factory=set)
    pictures: set[tuple[str, str]] = field(default_factory=set)
    wants_a_hero: bool = False
    shown: tuple[tuple[str, ...], int] | None = None
    """The seats and the count of commands of the last view that was sent."""


class Roster:
    """The visitors, their seats and their talk. A method that raises `Refused` has changed nothing."""

    def __init__(self, hosted_game: HostedGame) -> None:
        self._hosted_game, self._table_file = hosted_game, hosted_game.table_file
        self.visitors: dict[Connection, Visitor] = {}
        self.gestures = Gestures()
        self.talk = deque((News("chat", _said(*line)) for line in self._table_file.chat), maxlen=TALK_KEPT)

    def welcome(self, connection: Connection, hello: Hello) -> None:
        """Let a guest in. One who had a seat has it still, and a newcomer gets a free one of the wished kind."""
        sitter = Sitter(hello.name, mark_of(hello.token))
        if not NAME.admit(hello.name):
            raise Refused("bad_name")
        if any(other != sitter and other.name.casefold() == hello.name.casefold() for other in self._people()):
            raise Refused("name_taken")
        for earlier in [visitor.connection for visitor in self.visitors.values() if visitor.sitter == sitter]:
            earlier.reject("replaced")
            del self.visitors[earlier]
        self.visitors[connection] = Visitor(connection, sitter, connection.secret == self._table_file.host_secret)
        free = [seat for seat in self._free_seats() if hello.wish == ("gm" if seat == GM else "player")]
        if free and not self._table_file.seats_of(sitter):
            self._table_file.sitters[free[0]] = sitter
        is_late = self._hosted_game.game_session is not None and not self._table_file.seats_of(sitter)
        self.visitors[connection].wants_a_hero = is_late and hello.wish == "player" and self._hosted_game.can_grow
        self.tell("presence", text("ui.net.comes", name=hello.name))

    def disconnect(self, connection: Connection) -> None:
        if visitor := self.visitors.pop(connection, None):
            self.gestures.forget(visitor.sitter.name)
            self.tell("presence", text("ui.net.goes", name=visitor.sitter.name))

    def chat(self, visitor: Visitor, words: str) -> None:
        if not CHAT.admit(words):
            raise Refused("bad_words")
        self._table_file.chat = [*self._table_file.chat, (visitor.sitter.name, words)][-TALK_KEPT:]
        self.tell("chat", _said(visitor.sitter.name, words))

    def sit(self, visitor: Visitor, seat: str | None) -> None:
        """Move a visitor to a seat. Once the game has begun, only the host gives out the game master's."""
        if seat is not None and seat not in self._free_seats():
            raise Refused("seat_taken")
        if seat == GM and self._hosted_game.game_session and not visitor.is_host:
            raise Refused("host_only")
        kept = {held: other for held, other in self._table_file.sitters.items() if other != visitor.sitter}
        self._table_file.sitters = kept | ({seat: visitor.sitter} if seat else {})

    def assign(self, visitor: Visitor, request: Assign) -> None:
        if not visitor.is_host:
            raise Refused("host_only")
        named = next((other for other in self.visitors.values() if other.sitter.name == request.name), None)
        if request.seat not in self._hosted_game.seats or (request.name is not None and named is None):
            raise Refused("no_such")
        if named and self._hosted_game.game_session is None:
            self.sit(named, None)  # In the lobby people move; later they take on a second seat.
        if request.to_bot:
            self._table_file.sitters[request.seat] = BOT
        elif named:
            self._table_file.sitters[request.seat] = named.sitter
        else:
            self._table_file.sitters.pop(request.seat, None)

    def may_begin(self, visitor: Visitor) -> bool:
        """Return whether a visitor may begin the game: the host may, or while no host is here anybody in a seat."""
        has_host = any(other.is_host for other in self.visitors.values())
        is_allowed = visitor.is_host or (not has_host and bool(self._table_file.seats_of(visitor.sitter)))
        has_player = any(seat != GM for seat in self._table_file.sitters)
        return is_allowed and has_player and self._hosted_game.game_session is None

    def seats_of_those_present(self) -> set[str]:
        return {seat for visitor in self.visitors.values() for seat in self._table_file.seats_of(visitor.sitter)}

    def view(self, visitor: Visitor) -> RosterView:
        attended = self.seats_of_those_present()
        seats = [
            SeatView(seat, (sitter.name or None) if sitter else None, sitter == BOT, seat in attended)
            for seat in self._hosted_game.seats
            for sitter in [self._table_file.sitters.get(seat)]
        ]
        present = [other.sitter.name for other in self.visitors.values()]
        has_begun = self._hosted_game.game_session is not None
        pointers = [(name, *tile) for name, tile in self.gestures.pointers.items()]
        you = visitor.sitter.name, visitor.is_host, self.may_begin(visitor)
        return RosterView(
            *you, has_begun, seats, present, pointers, [*self.gestures.votes.items()], visitor.wants_a_hero
        )

    def start_afresh(self) -> None:
        """Have the whole log sent again after commands were taken back. One whose seat went with them waits anew."""
        sitters, seats = self._table_file.sitters, self._hosted_game.seats
        self._table_file.sitters = {seat: sitter for seat, sitter in sitters.items() if seat in seats}
        for visitor in self.visitors.values():
            visitor.shown = None
            visitor.wants_a_hero |= visitor.sitter in sitters.values() and not self._table_file.seats_of(visitor.sitter)

    def latecomer(self) -> Visitor | None:
        """Return the first who came to play when all seats were taken, while the table can have one more."""
        for visitor in self.visitors.values():
            visitor.wants_a_hero &= self._hosted_game.can_grow and not self._table_file.seats_of(visitor.sitter)
        return next((visitor for visitor in self.visitors.values() if visitor.wants_a_hero), None)

    def tell(self, kind: str, message: Text) -> None:
        self.talk.append(line := News(kind, message))
        for visitor in self.visitors.values():
            visitor.talk.append(line)
        self.notify_all()

    def notify_all(self) -> None:
        for connection in self.visitors:
            connection.has_output.set()

    def _people(self) -> set[Sitter]:
        return {*self._table_file.sitters.values(), *(visitor.sitter for visitor in self.visitors.values())}

    def _free_seats(self) -> list[str]:
        return [seat for seat in self._hosted_game.seats if seat not in self._table_file.sitters]


def _said(name: str, words: str) -> Text:
    return text("ui.net.chat", name=name, words=words)
