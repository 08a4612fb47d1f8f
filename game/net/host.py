"""The host: it hears requests, runs the rules, and tells each guest what their seats may know."""

import contextlib
import re
from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from engine.errors import EngineError, IllegalCommand, RuleError
from engine.network.server import Line
from engine.news import GM
from engine.texts import FALLBACK_LANGUAGE, Text, text
from game.bots.understudy import Understudy
from game.chair import PICKED_FROM_BOOKS, Chair
from game.net.company import Company, Visitor
from game.net.evening import Evening
from game.net.messages import (
    VERSION,
    AnyRequest,
    Ask,
    Assign,
    Begin,
    Chat,
    Give,
    Hello,
    Refused,
    Reply,
    Sit,
    Update,
)
from game.net.register import BOT
from game.reports import fault_of, report_attempt, report_fault
from game.table import Table
from game.view.model import View

BOT_SECONDS = 0.4
"""Between a bot's commands, so that people can follow them."""
WEIGHTY = 10
"""Any request but a command counts as so many messages: it is read by people, written to disk or long to answer."""
_TEXT_ID = re.compile(rb'\{"id":"([^"\\]+)"')
"""Quotes inside a string are escaped, so nothing that a guest has typed can look like this."""


class Host:
    """`complain` is told of faults, whose particulars may hold paths and so are not sent to guests."""

    def __init__(self, evening: Evening, complain: Callable[[str], object] = lambda _fault: None) -> None:
        self._evening, self._complain = evening, complain
        self._company = Company(evening)
        self._understudy: Understudy | None = None
        self._views: dict[tuple[str, ...], View] = {}
        self._reported: set[str] = set()

    @property
    def secrets(self) -> tuple[str, str]:
        return self._evening.register.secret, self._evening.register.host_secret

    def hear(self, line: Line, message: str | bytes) -> None:
        if (visitor := self._company.visitors.get(line)) is None:
            self._greet(line, message)
            return
        request: AnyRequest | None = None
        with contextlib.suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
            request = msgspec.json.decode(message, type=AnyRequest)
        number = request.number if request else 0
        try:
            if not line.affords(1 if isinstance(request, Give) else WEIGHTY):
                raise Refused("too_fast")
            if request is None:
                raise Refused("malformed")
            visitor.replies.append(self._grant(visitor, request) or Reply(number))
        except Refused as refusal:
            visitor.replies.append(Reply(number, refusal.code, refusal.why))
        except EngineError as error:
            visitor.replies.append(Reply(number, "fault", self._fault(error, for_host=visitor.is_host)))
        line.stirred.set()

    def due(self, line: Line) -> bytes | None:
        if (visitor := self._company.visitors.get(line)) is None:
            return None
        seats, table = self._evening.register.seats_of(visitor.sitter), self._evening.table
        update = Update(self._company.view(visitor), replies=list(visitor.replies), talk=list(visitor.talk))
        showing = seats, table.commands if table else -1
        if visitor.shown is None or (visitor.shown[1] < 0 <= showing[1]) or (GM in visitor.shown[0]) != (GM in seats):
            update.starts_afresh, update.talk = True, list(self._company.talk)
        if table:
            chair, update.commands = Chair(table, seats), table.commands
            update.news = chair.log() if update.starts_afresh else chair.heard(visitor.news)
            if showing != visitor.shown:
                update.view = self._views[seats] = self._views.get(seats) or chair.view(without=PICKED_FROM_BOOKS)
        visitor.shown = showing
        for sent in (visitor.news, visitor.talk, visitor.replies):
            sent.clear()
        fresh = {found.decode() for found in _TEXT_ID.findall(msgspec.json.encode(update))} - visitor.worded
        visitor.worded |= fresh
        update.wording = self._evening.rules.catalogue.excerpt(sorted(fresh))
        return msgspec.json.encode(update)

    def part(self, line: Line) -> None:
        self._company.part(line)

    def suffer(self, fault: Exception) -> None:
        if (kind := fault_of(fault)) not in self._reported:
            self._complain(f"the host met a fault: {fault!r}")
            self._report(kind, partial(report_fault, fault, "command line"))

    def work(self) -> float | None:
        """Bots play only while somebody is there to see it."""
        table, seats = self._evening.table, self._evening.register.seats_of(BOT)
        if table is None or not seats or not self._company.visitors:
            return None
        if self._understudy is None or self._understudy.seats != seats:
            self._understudy = Understudy(table, seats)
        if seats != (GM,):
            table.flag("program")
        is_ruling = table.acting == GM
        try:
            if not self._understudy.act(self._company.seats_of_those_present()):
                return None
        except EngineError as error:
            self._company.tell("presence", self._fault(error))
            return None
        self._spread(table)
        return 0 if is_ruling else BOT_SECONDS

    def _greet(self, line: Line, message: str | bytes) -> None:
        try:
            if (hello := msgspec.json.decode(message, type=Hello)).version != VERSION:
                raise Refused("other_version")
            with self._seating():
                self._company.welcome(line, hello)
        except (msgspec.MsgspecError, RecursionError, UnicodeError):
            line.turn_away("malformed")
        except Refused as refusal:
            line.turn_away(refusal.code)

    def _grant(self, visitor: Visitor, request: AnyRequest) -> Reply | None:
        match request:
            case Give():
                self._obey(visitor, request)
            case Ask():
                return self._answer(visitor, request)
            case Chat():
                self._company.chat(visitor, request.words)
                self._keeping(self._evening.keep)
            case Sit():
                with self._seating():
                    self._company.sit(visitor, request.seat)
            case Assign():
                with self._seating():
                    self._company.assign(visitor, request)
            case Begin():
                if not self._company.may_begin(visitor):
                    raise Refused("cannot_begin")
                self._company.stir()
                self._evening.begin()
        return None

    def _obey(self, visitor: Visitor, order: Give) -> None:
        table, chair = self._place_of(visitor)
        if order.after != table.commands:
            raise Refused("stale")
        try:
            chair.apply(order.command)
        except IllegalCommand as error:
            raise Refused("illegal", error.reason or text("ui.error.illegal", why=ascii(str(error))[1:-1])) from None
        self._spread(table)

    def _answer(self, visitor: Visitor, question: Ask) -> Reply:
        table, chair = self._place_of(visitor)
        if question.topic == "bestiary":
            return Reply(question.number, bestiary=chair.bestiary())
        if question.topic == "gm_book":
            return Reply(question.number, gm_book=chair.gm_book())
        if table.outcome is None:
            raise Refused("not_over")  # Its tally of luck counts the game master's secret rolls.
        return Reply(question.number, chronicle=table.chronicle())

    def _place_of(self, visitor: Visitor) -> tuple[Table, Chair]:
        if (table := self._evening.table) is None:
            raise Refused("not_begun")
        return table, Chair(table, self._evening.register.seats_of(visitor.sitter))

    def _spread(self, table: Table) -> None:
        self._views.clear()
        for visitor in self._company.visitors.values():
            visitor.news.extend(table.session.world.news)
        self._company.stir()
        self._keeping(self._evening.follow_game)

    @contextlib.contextmanager
    def _seating(self) -> Iterator[None]:
        before = dict(self._evening.register.sitters)
        yield
        if self._evening.register.sitters != before:
            self._company.stir()
            self._keeping(self._evening.keep)

    def _keeping(self, keep: Callable[[], None]) -> None:
        """What has been done stands, even if it cannot be noted in the table's file."""
        try:
            keep()
        except EngineError as error:
            self._company.tell("presence", self._fault(error))

    def _report(self, kind: str, write: Callable[[], Text]) -> None:
        """Once for each kind, or a guest who has found a fault could fill the disk with it."""
        if kind not in self._reported:
            self._reported.add(kind)
            self._complain(self._evening.rules.catalogue.render(write(), FALLBACK_LANGUAGE))

    def _fault(self, error: EngineError, *, for_host: bool = False) -> Text:
        self._complain(str(error))
        if isinstance(error, RuleError) and error.attempt:
            self._report(error.attempt.fault, partial(report_attempt, error.attempt))
        return text("ui.net.fault_in_full", why=str(error)) if for_host else Text("ui.net.fault")
