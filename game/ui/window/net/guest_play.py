"""The play screen at a host's table."""

import contextlib
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.errors import EngineError
from engine.grid.points import Point
from engine.texts.catalogue import Catalogue, Text, text
from engine.turns.news import GM, News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.client.chronicle import TALE, story
from game.client.model import ChoiceView, PromptView, View
from game.client.prose import error_text
from game.net.guest import Guest
from game.net.keepsakes import keep_run, keep_story
from game.net.messages import PointAt, Request, SeatView, Vote
from game.ui.window.games import watch_run
from game.ui.window.gm.menu_rows import add_screens
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.net.seats import Seats, ask_to_chat, occupant_name
from game.ui.window.panels.choices import VOTERS
from game.ui.window.panels.turns import draw_turn_bar, seat_colour, seat_mark
from game.ui.window.party.hero_tabs import HeroTabs
from game.ui.window.play.ending import Ending
from game.ui.window.play.player_board import PlayerBoard
from game.ui.window.shell import Shell

VOTE = "screen.vote"


class GuestPlay(PlayerBoard):
    multiplayer_actions = ("point", "chat", "seats")

    def __init__(self, shell: Shell, guest: Guest, link: str | None, catalogue: Catalogue) -> None:
        super().__init__(shell, guest)
        self._guest, self._link, self.catalogue = guest, link, catalogue
        guest.starts_afresh = False
        add_screens(shell, self.controller, guest, self.catch_up)
        self.controller.screens[VOTE] = self._vote
        self._votes: list[tuple[str, Text]] = []
        self._ending: Ending | None = None
        self._words = catalogue
        shell.cleanup.callback(self._keep_the_story_so_far)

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
        has_new_votes, self._votes = guest.roster.votes != self._votes, guest.roster.votes
        if self.view is before:
            if has_new_votes and before.prompt:
                self.choices.show(self.listed(before.prompt))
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
        elif action == "point":
            self._point_at(self.map.pointed or self.map.cursor)
        elif action == "seats":
            self.open_menu()
        else:
            super().act(action)

    def go_to(self, point: Point) -> None:
        """Whoever does not lead the party points at the tile."""
        if self.can_travel:
            super().go_to(point)
        else:
            self._point_at(point)

    def listed(self, prompt: PromptView) -> PromptView:
        """Add a row to vote for each of the leader's choices, and to each choice who wishes for it."""
        is_player = any(seat != GM for seat in self._guest.roster.own_seats) and self.view.seat != GM
        theirs = enumerate(prompt.theirs if is_player else ())
        votes = [
            ChoiceView({"do": VOTE, "choice": at}, label, [], Text("ui.net.vote"), None, None, None, [])
            for at, label in theirs
        ]
        listed = super().listed(
            replace(prompt, choices=[*votes, *prompt.choices], theirs=[] if votes else prompt.theirs)
        )
        choices = [one if one.menu else self._with_voters(one) for one in listed.choices]
        theirs_ = [
            text("ui.net.voted", label=one, who=who) if (who := self._voters(one)) else one for one in listed.theirs
        ]
        return replace(listed, choices=choices, theirs=theirs_)

    def draw(self, canvas: Canvas) -> None:
        roster = self._guest.roster
        seats = {seat.name: seat.seat for seat in roster.seats}
        self.map.pointers = [(name, (x, y), seat_colour(seats.get(name, GM))) for name, x, y in roster.pointers]
        self.draw_with_bars(canvas)

    def _with_voters(self, choice: ChoiceView) -> ChoiceView:
        return replace(choice, tags=(*choice.tags, VOTERS + who)) if (who := self._voters(choice.label)) else choice

    def _voters(self, label: Text) -> str:
        return ", ".join(name for name, wish in self._guest.roster.votes if wish == label)

    def _vote(self, row: ChoiceView) -> None:
        self._ask(lambda number: Vote(number, self._guest.commands, row.command["choice"]))

    def _point_at(self, tile: Point | None) -> None:
        if tile is None or min(tile) < 0 or self.controls.scene:
            self.controller.refusal = Text("ui.net.point_how")
        else:
            self.map.cursor = None
            self._ask(lambda number: PointAt(number, *tile))

    def _ask(self, make: Callable[[int], Request]) -> None:
        try:
            self._guest.request(make)
        except EngineError as error:
            self.controller.refusal = getattr(error, "reason", None) or error_text(error)

    def draw_turn(self, canvas: Canvas, board: Rect) -> Rect:
        shell, roster, prompt = self.shell, self._guest.roster, self.view.prompt
        board, bar = board.split_rows(-1)
        others = [span for seat in roster.seats for span in self._badge(seat)]
        acting = next((seat for seat in roster.seats if prompt and seat.seat == prompt.seat), None)
        if self._guest.error:
            draw_turn_bar(canvas, bar, shell.say(error_text(self._guest.error)), BAD, ())
        elif roster.is_waiting_for_a_hero:
            draw_turn_bar(canvas, bar, shell.word("turn.latecomer"), THEME.accent, others)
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
        if self._ending is None and (record := self._guest.chronicle()):
            self._ending = self._kept_ending(story(self.view, record, self.log.news))
        if self._ending:
            self.shell.stage.open(self._ending)

    def _keep_the_story_so_far(self) -> None:
        """Keep what this guest has read of a game that goes on. Its run would give the seed away."""
        told = [line.text for line in self.log.news if line.kind in (*TALE, "choice")]
        if self._ending is None and any(line.kind == "choice" for line in self.log.news):
            with contextlib.suppress(EngineError):
                keep_story((self._words.render(words, self.shell.language) for words in told), None)

    def _kept_ending(self, told: list[News]) -> Ending:
        """Keep the story and the run in this machine's folder, and return the ending that names them."""
        shell, notes, run = self.shell, list[Text](), None
        try:
            run = keep_run(self._guest.run())
            notes.append(text("ui.net.run_kept", file=str(run)))
        except EngineError as error:
            notes.append(getattr(error, "reason", None) or error_text(error))
        try:
            notes.append(text("ui.ending.kept", file=str(keep_story((shell.say(line.text) for line in told), run))))
        except EngineError as error:
            notes.append(error_text(error))

        def rows() -> list[Row]:
            return [Row(shell.word("history.watch"), partial(watch_run, shell, run))] if run else []

        return Ending(shell, self.view.outcome, told, [(note, THEME.faint) for note in notes], rows)

    def _badge(self, seat: SeatView) -> list[Span]:
        ink = THEME.ink if seat.is_present or seat.is_bot else THEME.faint
        return [
            Span(f"  {seat_mark(self.shell, seat.seat)} ", seat_colour(seat.seat), True),
            Span(occupant_name(self.shell, seat), ink, seat.seat in self._guest.roster.own_seats),
        ]


def _extent(view: View) -> tuple[int, int] | None:
    return (len(view.map.rows[0]), len(view.map.rows)) if view.map else None
