"""Who sits where at a host's table, and what they say: the lobby, and the same box during the game."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap_all
from game.client.model import FieldView
from game.client.prose import error_text
from game.client.seating import seat_name
from game.net.guest import Guest
from game.net.messages import CHAT, Assign, BeginGame, Chat, Request, SeatView, Sit
from game.ui.window.dialogs.boxes import Dialog, ListDialog, Message, Question, key_row, showing_errors
from game.ui.window.dialogs.form import Form
from game.ui.window.look.palette import BAD, COOL, NEWS, THEME
from game.ui.window.panels.turns import seat_colour
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH = 112, 22, 52


def occupant_name(shell: Shell, seat: SeatView) -> str:
    if seat.name is None:
        return shell.word("seat.bot" if seat.is_bot else "seat.free")
    return seat.name if seat.is_present else shell.word("seat.away", name=seat.name)


def ask_to_chat(shell: Shell, guest: Guest) -> None:
    def say(values: Mapping[str, int | str]) -> None:
        _request(shell, guest, lambda number: Chat(number, str(values["words"])))

    field = FieldView("words", Text("ui.net.message"), "text", CHAT.low, CHAT.high)
    shell.stage.open(Form(shell, [], [field], {}, say))


def _request(shell: Shell, guest: Guest, make: Callable[[int], Request]) -> None:
    with showing_errors(shell):
        guest.request(make)


class Seats(Dialog):
    """The box of seats and chat. `link` is the one to pass on, if this window is the host's."""

    action = "seats"

    def __init__(self, shell: Shell, guest: Guest, link: str | None) -> None:
        super().__init__(shell)
        self._guest, self._link, self._menu = guest, link, Menu()

    def act(self, action: str) -> None:
        super().act(action)
        if action == "chat":
            ask_to_chat(self.shell, self._guest)
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell, roster = self.shell, self._guest.roster
        title = shell.word("net.table" if roster.has_begun else "net.lobby")
        notes = wrap_all(self._notes(), WIDTH)
        above, below = self.box(canvas, title, WIDTH, HEIGHT).split_rows(len(notes) + 1)
        canvas.write_lines(above, notes)
        listed, talk = below.split_columns(LIST_WIDTH)
        self._menu.draw(canvas, listed, self._rows())
        self._draw_chat(canvas, talk.split_columns(2)[1])

    def leave(self) -> None:
        about = Text("ui.net.closing" if self._link else "ui.net.leaving")
        self.shell.stage.open(Question(self.shell, [about], self.shell.leave_game))

    def _notes(self) -> list[Line]:
        word, roster = self.shell.word, self._guest.roster
        seated = {seat.name for seat in roster.seats}
        watching = ", ".join(name for name in roster.present if name not in seated)
        notes = [
            (self.shell.say(error_text(self._guest.error)) if self._guest.error else "", BAD),
            (word("net.pass_on", link=self._link) if self._link else "", COOL),
            (word("net.how.host" if roster.is_host else "net.how.guest"), THEME.dim),
            (word("net.watching", names=watching) if watching else "", THEME.ink),
        ]
        return [[Span(note, colour)] for note, colour in notes if note]

    def _draw_chat(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fill(rect, THEME.paper)
        talk = [Span(self.shell.say(line.text), NEWS.get(line.kind, THEME.ink)) for line in self._guest.talk[-HEIGHT:]]
        canvas.write_lines(rect.inset(1), wrap_all(([said] for said in talk), rect.width - 2, hang=2)[-rect.height :])

    def _rows(self) -> list[Row]:
        shell, word, guest = self.shell, self.shell.word, self._guest
        rows = [
            Row(shell.say(seat_name(seat.seat)), partial(self._choose, seat), self._occupant(seat))
            for seat in guest.roster.seats
        ]
        if not guest.roster.has_begun:
            begin = partial(_request, shell, guest, BeginGame)
            rows.append(Row(word("net.begin"), begin, is_dimmed=not guest.roster.may_begin))
        rows.append(key_row(shell, word("action.chat"), "chat"))
        if link := self._link:
            rows.append(Row(word("net.copy_link"), partial(self._copy, link)))
        return [*rows, key_row(shell, word("settings"), "settings"), Row(word("net.leave"), self.leave)]

    def _occupant(self, seat: SeatView) -> Line:
        name = occupant_name(self.shell, seat)
        name = self.shell.word("seat.you", name=name) if seat.name == self._guest.roster.you else name
        return [Span(name, seat_colour(seat.seat) if seat.is_present or seat.is_bot else THEME.faint)]

    def _copy(self, link: str) -> None:
        self.shell.stage.clipboard = link
        self.shell.stage.open(Message(self.shell, Text("ui.net.copied")))

    def _choose(self, seat: SeatView) -> None:
        roster = self._guest.roster
        if roster.is_host:
            self.shell.stage.open(_AssignSeat(self.shell, self._guest, seat.seat))
            return
        wanted = None if seat.name == roster.you else seat.seat
        ask = partial(_request, self.shell, self._guest, lambda number: Sit(number, wanted))
        if wanted is None and roster.has_begun:
            self.shell.stage.open(Question(self.shell, [Text("ui.net.giving_up")], ask))
        else:
            ask()


class Lobby(Seats):
    def close(self) -> None:
        """Offer to leave the table, as there is no game under the lobby to go back to."""
        self.leave()


class _AssignSeat(ListDialog):
    def __init__(self, shell: Shell, guest: Guest, seat: str) -> None:
        super().__init__(shell)
        self._guest, self._seat = guest, seat

    def title(self) -> str:
        return self.shell.say(seat_name(self._seat))

    def rows(self) -> list[Row]:
        word, seat = self.shell.word, self._seat
        requests: list[tuple[str, Callable[[int], Request]]] = [
            (word("net.give_to", name=name), partial(Assign, seat=seat, name=name))
            for name in self._guest.roster.present
        ]
        requests += [
            (word("net.give_to_bot"), partial(Assign, seat=seat, to_bot=True)),
            (word("net.free_seat"), partial(Assign, seat=seat)),
        ]
        return [Row(label, partial(self._give, request)) for label, request in requests]

    def _give(self, request: Callable[[int], Request]) -> None:
        self.close()
        _request(self.shell, self._guest, request)
