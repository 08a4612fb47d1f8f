"""The host: it receives requests, runs the rules, and tells each guest what their seats may know."""

import contextlib
import re
from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from engine.errors import EngineError, IllegalCommand, RuleError
from engine.net.server import Connection
from engine.texts.catalogue import FALLBACK_LANGUAGE, Text, text
from engine.turns.news import GM
from game.bots.seat_filler import SeatFiller
from game.client.model import View
from game.net.hosted_game import HostedGame
from game.net.messages import (
    VERSION,
    AnyRequest,
    AskAbout,
    AskPreview,
    AskRun,
    Assign,
    BeginGame,
    Chat,
    GiveCommand,
    Hello,
    PointAt,
    Refused,
    Reply,
    Sit,
    TakeBack,
    Update,
    Vote,
)
from game.net.pictures import ModPictures
from game.net.roster import Roster, Visitor
from game.net.table_file import BOT
from game.rules.core.seat_names import player_seats
from game.session.fault_reports import fault_of, report_attempt, report_fault
from game.session.game_session import GameSession, rules_with
from game.session.seat_client import PICKED_FROM_BOOKS, SeatClient

BOT_SECONDS = 0.4
"""The pause between a bot's commands, so that people can follow them."""
REQUEST_COST = 10
"""How many messages any request but a command or its preview counts as: it is read by people, saved or slow."""
WELCOME = {"do": "welcome"}
_TEXT_ID = re.compile(rb'\{"id":"([^"\\]+)"')
"""Finds the ids of texts in JSON. Quotes inside a string are escaped, so nothing that a guest typed can match."""


class Host:
    """The service behind a table. Faults may hold paths, so their particulars go to `log_fault` and not to guests."""

    def __init__(self, hosted_game: HostedGame, log_fault: Callable[[str], object] = lambda _fault: None) -> None:
        self._hosted_game, self._log_fault = hosted_game, log_fault
        self._roster = Roster(hosted_game)
        self._seat_filler: SeatFiller | None = None
        self._views: dict[tuple[str, ...], View] = {}
        self._reported: set[str] = set()
        has_mods = len(hosted_game.rules.packs) > 1
        self._pictures = ModPictures(
            hosted_game.rules.content, (rules_with() if has_mods else hosted_game.rules).content
        )

    @property
    def secrets(self) -> tuple[str, str]:
        return self._hosted_game.table_file.secret, self._hosted_game.table_file.host_secret

    def receive(self, connection: Connection, message: str | bytes) -> None:
        if (visitor := self._roster.visitors.get(connection)) is None:
            self._greet(connection, message)
            return
        request: AnyRequest | None = None
        with contextlib.suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
            request = msgspec.json.decode(message, type=AnyRequest)
        number = request.number if request else 0
        try:
            if not connection.is_within_rate(1 if isinstance(request, GiveCommand | AskPreview) else REQUEST_COST):
                raise Refused("too_fast")
            if request is None:
                raise Refused("malformed")
            visitor.replies.append(self._grant(visitor, request) or Reply(number))
        except Refused as refusal:
            visitor.replies.append(Reply(number, refusal.code, refusal.why))
        except EngineError as error:
            visitor.replies.append(Reply(number, "fault", self._fault(error, for_host=visitor.is_host)))
        connection.has_output.set()

    def next_message(self, connection: Connection) -> bytes | None:
        if (visitor := self._roster.visitors.get(connection)) is None:
            return None
        seats, game_session = self._hosted_game.table_file.seats_of(visitor.sitter), self._hosted_game.game_session
        update = Update(self._roster.view(visitor), replies=list(visitor.replies), talk=list(visitor.talk))
        showing = seats, game_session.commands if game_session else -1
        if visitor.shown is None or (visitor.shown[1] < 0 <= showing[1]) or (GM in visitor.shown[0]) != (GM in seats):
            update.starts_afresh, update.talk = True, list(self._roster.talk)
        if game_session:
            seat_client, update.commands = SeatClient(game_session, seats), game_session.commands
            update.news = seat_client.log() if update.starts_afresh else seat_client.visible(visitor.news)
            if showing != visitor.shown:
                update.view = self._views[seats] = self._views.get(seats) or seat_client.view(without=PICKED_FROM_BOOKS)
        visitor.shown = showing
        for sent in (visitor.news, visitor.talk, visitor.replies):
            sent.clear()
        fresh = {found.decode() for found in _TEXT_ID.findall(msgspec.json.encode(update))} - visitor.worded
        visitor.worded |= fresh
        update.wording = self._hosted_game.rules.catalogue.excerpt(sorted(fresh))
        shown = update.view, [(reply.bestiary, reply.gm_book) for reply in update.replies]
        update.pictures = list(self._pictures.named_in(shown, visitor.pictures))
        return msgspec.json.encode(update)

    def disconnect(self, connection: Connection) -> None:
        self._roster.disconnect(connection)

    def on_fault(self, fault: Exception) -> None:
        if (kind := fault_of(fault)) not in self._reported:
            self._log_fault(f"the host met a fault: {fault!r}")
            self._report(kind, partial(report_fault, fault, "command line"))

    def work(self) -> float | None:
        """Seat a latecomer, and let the bots take a turn. They play only while somebody is there to see it."""
        self._seat_a_latecomer()
        game_session, seats = self._hosted_game.game_session, self._hosted_game.table_file.seats_of(BOT)
        if game_session is None or not seats or not self._roster.visitors:
            return None
        if self._seat_filler is None or self._seat_filler.seats != seats:
            self._seat_filler = SeatFiller(game_session, seats)
        if seats != (GM,):
            game_session.flag("program")
        is_ruling = game_session.acting == GM
        try:
            if not self._seat_filler.act(self._roster.seats_of_those_present()):
                return None
        except EngineError as error:
            self._roster.tell("presence", self._fault(error))
            return None
        self._broadcast(game_session)
        return 0 if is_ruling else BOT_SECONDS

    def _seat_a_latecomer(self) -> None:
        """Give a new seat and a hero as soon as the party is at leisure."""
        if (game_session := self._hosted_game.game_session) and (visitor := self._roster.latecomer()):
            try:
                game_session.apply(WELCOME)
            except IllegalCommand:
                return
            except EngineError as error:
                visitor.wants_a_hero = False
                self._roster.tell("presence", self._fault(error))
                return
            game_session.flag("passed_on")
            with self._saving_seat_changes():
                self._roster.sit(visitor, player_seats(game_session.options)[-1])
            self._broadcast(game_session)
            self._seat_a_latecomer()

    def _greet(self, connection: Connection, message: str | bytes) -> None:
        try:
            if (hello := msgspec.json.decode(message, type=Hello)).version != VERSION:
                raise Refused("other_version")
            with self._saving_seat_changes():
                self._roster.welcome(connection, hello)
        except (msgspec.MsgspecError, RecursionError, UnicodeError):
            connection.reject("malformed")
        except Refused as refusal:
            connection.reject(refusal.code)

    def _grant(self, visitor: Visitor, request: AnyRequest) -> Reply | None:
        match request:
            case GiveCommand():
                self._apply(visitor, request)
            case AskPreview():
                return self._preview(visitor, request)
            case AskAbout():
                return self._answer(visitor, request)
            case Chat():
                self._roster.chat(visitor, request.words)
                self._save(self._hosted_game.keep)
            case PointAt() | Vote():
                self._gesture(visitor, request)
            case TakeBack():
                self._take_back(visitor, request)
            case AskRun():
                if any(reply.run for reply in visitor.replies):  # So that parts cannot pile up unsent.
                    raise Refused("too_fast")
                return Reply(request.number, run=self._hosted_game.run_part(request.part))
            case Sit():
                with self._saving_seat_changes():
                    self._roster.sit(visitor, request.seat)
            case Assign():
                with self._saving_seat_changes():
                    self._roster.assign(visitor, request)
            case BeginGame():
                if not self._roster.may_begin(visitor):
                    raise Refused("cannot_begin")
                self._roster.notify_all()
                self._hosted_game.begin()
        return None

    def _apply(self, visitor: Visitor, request: GiveCommand) -> None:
        game_session, seat_client = self._seat_of(visitor, request.after)
        if request.command.get("do") == WELCOME["do"]:
            raise Refused("host_only")
        with _refusing_what_is_illegal():
            seat_client.apply(request.command)
        self._broadcast(game_session)

    def _gesture(self, visitor: Visitor, request: PointAt | Vote) -> None:
        game_session, seat_client = self._seat_of(visitor, request.after if isinstance(request, Vote) else None)
        if not seat_client.seats:
            raise Refused("no_seat")
        if isinstance(request, Vote):
            self._roster.gestures.vote(visitor.sitter.name, request.choice, self._spectators_view(game_session))
        else:
            self._roster.gestures.point(
                visitor.sitter.name, (request.x, request.y), self._spectators_view(game_session)
            )
        self._roster.notify_all()

    def _take_back(self, visitor: Visitor, request: TakeBack) -> None:
        game_session, seat_client = self._seat_of(visitor, request.after)
        with _refusing_what_is_illegal():
            seat_client.take_back(request.commands)
        self._seat_filler = None
        self._roster.start_afresh()
        self._broadcast(game_session)
        self._roster.tell("note", text("ui.net.taken_back", n=request.commands))

    def _spectators_view(self, game_session: GameSession) -> View:
        self._views[()] = self._views.get(()) or SeatClient(game_session, ()).view(without=PICKED_FROM_BOOKS)
        return self._views[()]

    def _preview(self, visitor: Visitor, question: AskPreview) -> Reply:
        _, seat_client = self._seat_of(visitor, question.after)
        with _refusing_what_is_illegal():
            return Reply(question.number, preview=seat_client.preview(question.command))

    def _answer(self, visitor: Visitor, question: AskAbout) -> Reply:
        game_session, seat_client = self._seat_of(visitor)
        if question.topic == "bestiary":
            return Reply(question.number, bestiary=seat_client.bestiary())
        if question.topic == "gm_book":
            return Reply(question.number, gm_book=seat_client.gm_book())
        if question.topic == "page":
            return Reply(question.number, page=seat_client.page())
        if game_session.outcome is None:
            raise Refused("not_over")  # Its tally of luck counts the game master's secret rolls.
        return Reply(question.number, chronicle=game_session.chronicle())

    def _seat_of(self, visitor: Visitor, after: int | None = None) -> tuple[GameSession, SeatClient]:
        if (game_session := self._hosted_game.game_session) is None:
            raise Refused("not_begun")
        if after not in (None, game_session.commands):
            raise Refused("stale")
        return game_session, SeatClient(game_session, self._hosted_game.table_file.seats_of(visitor.sitter))

    def _broadcast(self, game_session: GameSession) -> None:
        self._views.clear()
        if self._roster.gestures:
            self._roster.gestures.follow(self._spectators_view(game_session))
        for visitor in self._roster.visitors.values():
            visitor.news.extend(game_session.session.world.news)
        self._roster.notify_all()
        self._save(self._hosted_game.follow_game)

    @contextlib.contextmanager
    def _saving_seat_changes(self) -> Iterator[None]:
        before = dict(self._hosted_game.table_file.sitters)
        yield
        if self._hosted_game.table_file.sitters != before:
            self._roster.notify_all()
            self._save(self._hosted_game.keep)

    def _save(self, keep: Callable[[], None]) -> None:
        """Write the table's file. If that fails everybody is told, and what has been done still stands."""
        try:
            keep()
        except EngineError as error:
            self._roster.tell("presence", self._fault(error))

    def _report(self, kind: str, write: Callable[[], Text]) -> None:
        """Report a fault once for each kind, or a guest who has found one could fill the disk with it."""
        if kind not in self._reported:
            self._reported.add(kind)
            self._log_fault(self._hosted_game.rules.catalogue.render(write(), FALLBACK_LANGUAGE))

    def _fault(self, error: EngineError, *, for_host: bool = False) -> Text:
        self._log_fault(str(error))
        if isinstance(error, RuleError) and error.attempt:
            self._report(error.attempt.fault, partial(report_attempt, error.attempt))
        return text("ui.net.fault_in_full", why=str(error)) if for_host else Text("ui.net.fault")


@contextlib.contextmanager
def _refusing_what_is_illegal() -> Iterator[None]:
    try:
        yield
    except IllegalCommand as error:
        raise Refused("illegal", error.reason or text("ui.error.illegal", why=ascii(str(error))[1:-1])) from None
