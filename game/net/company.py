"""Who is at a hosted table: coming and going, seats, and talk."""

from collections import deque
from dataclasses import dataclass, field

from engine.network.server import Line
from engine.news import GM, News
from engine.session import LOG_LINES_KEPT
from engine.texts import Text, text
from game.net.evening import Evening
from game.net.messages import CHAT, NAME, Assign, CompanyView, Hello, Refused, Reply, SeatView
from game.net.register import BOT, Sitter, mark_of

TALK_KEPT = REPLIES_KEPT = 100


@dataclass(slots=True)
class Visitor:
    """Somebody who is connected, and what they have yet to be sent. It is bounded, however long they do not read."""

    line: Line
    sitter: Sitter
    is_host: bool
    news: deque[News] = field(default_factory=lambda: deque(maxlen=LOG_LINES_KEPT))
    talk: deque[News] = field(default_factory=lambda: deque(maxlen=TALK_KEPT))
    replies: deque[Reply] = field(default_factory=lambda: deque(maxlen=REPLIES_KEPT))
    worded: set[str] = field(default_factory=set)
    shown: tuple[tuple[str, ...], int] | None = None
    """The seats and the count of commands of the last view that was sent."""


class Company:
    """Its methods raise `Refused`, and have then changed nothing."""

    def __init__(self, evening: Evening) -> None:
        self._evening, self._register = evening, evening.register
        self.visitors: dict[Line, Visitor] = {}
        self.talk = deque((News("chat", _said(*line)) for line in self._register.chat), maxlen=TALK_KEPT)

    def welcome(self, line: Line, hello: Hello) -> None:
        """Somebody who had a seat has it still. A newcomer gets a free one of the kind that they wish for."""
        sitter = Sitter(hello.name, mark_of(hello.token))
        if not NAME.admit(hello.name):
            raise Refused("bad_name")
        if any(other != sitter and other.name.casefold() == hello.name.casefold() for other in self._people()):
            raise Refused("name_taken")
        for earlier in [visitor.line for visitor in self.visitors.values() if visitor.sitter == sitter]:
            earlier.turn_away("replaced")
            del self.visitors[earlier]
        self.visitors[line] = Visitor(line, sitter, line.secret == self._register.host_secret)
        free = [seat for seat in self._free_seats() if hello.wish == ("gm" if seat == GM else "player")]
        if free and not self._register.seats_of(sitter):
            self._register.sitters[free[0]] = sitter
        self.tell("presence", text("ui.net.comes", name=hello.name))

    def part(self, line: Line) -> None:
        if visitor := self.visitors.pop(line, None):
            self.tell("presence", text("ui.net.goes", name=visitor.sitter.name))

    def chat(self, visitor: Visitor, words: str) -> None:
        if not CHAT.admit(words):
            raise Refused("bad_words")
        self._register.chat = [*self._register.chat, (visitor.sitter.name, words)][-TALK_KEPT:]
        self.tell("chat", _said(visitor.sitter.name, words))

    def sit(self, visitor: Visitor, seat: str | None) -> None:
        """Once the game has begun, only the host gives out the game master's seat."""
        if seat is not None and seat not in self._free_seats():
            raise Refused("seat_taken")
        if seat == GM and self._evening.table and not visitor.is_host:
            raise Refused("host_only")
        kept = {held: other for held, other in self._register.sitters.items() if other != visitor.sitter}
        self._register.sitters = kept | ({seat: visitor.sitter} if seat else {})

    def assign(self, visitor: Visitor, order: Assign) -> None:
        if not visitor.is_host:
            raise Refused("host_only")
        named = next((other for other in self.visitors.values() if other.sitter.name == order.name), None)
        if order.seat not in self._evening.seats or (order.name is not None and named is None):
            raise Refused("no_such")
        if named and self._evening.table is None:  # In the lobby people move; later they take on a second seat.
            self.sit(named, None)
        if order.to_bot:
            self._register.sitters[order.seat] = BOT
        elif named:
            self._register.sitters[order.seat] = named.sitter
        else:
            self._register.sitters.pop(order.seat, None)

    def may_begin(self, visitor: Visitor) -> bool:
        """The host does; or while no host is here, anybody in a seat."""
        is_unled = not any(other.is_host for other in self.visitors.values())
        has_the_say = visitor.is_host or (is_unled and bool(self._register.seats_of(visitor.sitter)))
        return has_the_say and self._evening.table is None and any(seat != GM for seat in self._register.sitters)

    def seats_of_those_present(self) -> set[str]:
        return {seat for visitor in self.visitors.values() for seat in self._register.seats_of(visitor.sitter)}

    def view(self, visitor: Visitor) -> CompanyView:
        attended = self.seats_of_those_present()
        seats = [
            SeatView(seat, (sitter.name or None) if sitter else None, sitter == BOT, seat in attended)
            for seat in self._evening.seats
            for sitter in [self._register.sitters.get(seat)]
        ]
        present = [other.sitter.name for other in self.visitors.values()]
        has_begun = self._evening.table is not None
        return CompanyView(visitor.sitter.name, visitor.is_host, self.may_begin(visitor), has_begun, seats, present)

    def tell(self, kind: str, message: Text) -> None:
        self.talk.append(line := News(kind, message))
        for visitor in self.visitors.values():
            visitor.talk.append(line)
        self.stir()

    def stir(self) -> None:
        for line in self.visitors:
            line.stirred.set()

    def _people(self) -> set[Sitter]:
        return {*self._register.sitters.values(), *(visitor.sitter for visitor in self.visitors.values())}

    def _free_seats(self) -> list[str]:
        return [seat for seat in self._evening.seats if seat not in self._register.sitters]


def _said(name: str, words: str) -> Text:
    return text("ui.net.chat", name=name, words=words)
