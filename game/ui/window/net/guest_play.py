"""The play screen at a host's table."""

from engine.texts.catalogue import Catalogue
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.client.chronicle import story
from game.client.model import View
from game.client.prose import error_text
from game.net.guest import Guest
from game.net.messages import SeatView
from game.ui.window.gm.menu_rows import add_screens
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.net.seats import Seats, ask_to_chat, occupant_name
from game.ui.window.panels.turns import draw_turn_bar, seat_colour, seat_mark
from game.ui.window.party.hero_tabs import HeroTabs
from game.ui.window.play.ending import Ending
from game.ui.window.play.player_board import PlayerBoard
from game.ui.window.shell import Shell


class GuestPlay(PlayerBoard):
    multiplayer_actions = ("chat", "seats")

    def __init__(self, shell: Shell, guest: Guest, link: str | None, catalogue: Catalogue) -> None:
        super().__init__(shell, guest)
        self._guest, self._link, self.catalogue = guest, link, catalogue
        guest.starts_afresh = False
        add_screens(shell, self.controller, guest.bestiary, guest.gm_book)

    def catch_up(self) -> None:
        """Show what others have done. The map and the list stay as this player has them."""
        guest, before = self._guest, self.view
        lines, self.controller.view = guest.log(), guest.view()
        if guest.starts_afresh:
            guest.starts_afresh = False
            self.reset_log(lines)
        elif self.view is before:
            self.log.add_aside(lines)
        else:
            self.follow(before, lines)
        if self.view is before:
            return
        if [hero.id for hero in before.party] != [hero.id for hero in self.view.party]:
            stage = self.shell.stage
            stage.screens = [screen for screen in stage.screens if not isinstance(screen, HeroTabs)]
        if _extent(self.view) != _extent(before):
            self.map.cursor = None
        if not self.controls.scene or self.controls.aiming:
            self.controls.reset()
        if before.prompt:
            self.show_prompt()

    def act(self, action: str) -> None:
        if action == "chat":
            ask_to_chat(self.shell, self._guest)
        elif action == "seats":
            self.open_menu()
        else:
            super().act(action)

    def draw(self, canvas: Canvas) -> None:
        self.draw_with_bars(canvas)

    def draw_turn(self, canvas: Canvas, board: Rect) -> Rect:
        shell, roster, prompt = self.shell, self._guest.roster, self.view.prompt
        board, bar = board.split_rows(-1)
        others = [span for seat in roster.seats for span in self._badge(seat)]
        acting = next((seat for seat in roster.seats if prompt and seat.seat == prompt.seat), None)
        if self._guest.error:
            draw_turn_bar(canvas, bar, shell.say(error_text(self._guest.error)), BAD, ())
        elif acting is None:
            draw_turn_bar(canvas, bar, shell.word("turn.over"), THEME.dim, others)
        elif acting.seat in roster.own_seats:
            draw_turn_bar(canvas, bar, shell.word("turn.yours"), seat_colour(acting.seat), others)
        else:
            draw_turn_bar(canvas, bar, shell.word("turn.of", who=occupant_name(shell, acting)), THEME.dim, others)
        return board

    def open_menu(self) -> None:
        self.shell.stage.open(Seats(self.shell, self._guest, self._link))

    def open_ending(self) -> None:
        if record := self._guest.chronicle():
            told = story(self.view, record, self.log.news)
            self.shell.stage.open(Ending(self.shell, self.view.outcome, told, []))

    def _badge(self, seat: SeatView) -> list[Span]:
        ink = THEME.ink if seat.is_present or seat.is_bot else THEME.faint
        return [
            Span(f"  {seat_mark(self.shell, seat.seat)} ", seat_colour(seat.seat), True),
            Span(occupant_name(self.shell, seat), ink, seat.seat in self._guest.roster.own_seats),
        ]


def _extent(view: View) -> tuple[int, int] | None:
    return (len(view.map.rows[0]), len(view.map.rows)) if view.map else None
