"""The play screen of a game on this machine: one person's, or that of several who share the screen."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import GM, News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, wrap
from game.client.choices import offered
from game.client.model import Command, PromptView, View
from game.client.runs.ghosts import Ghost
from game.client.seating import OneScreen
from game.rules.core.seat_names import seats_of
from game.session.game_session import GameSession
from game.ui.window.gm.menu_rows import add_screens, screen_row
from game.ui.window.look.palette import THEME
from game.ui.window.panels.turns import draw_one_screen_bar
from game.ui.window.play.ending import Ending, GameActions, own_ending
from game.ui.window.play.game_menu import GameMenu
from game.ui.window.play.player_board import PlayerBoard
from game.ui.window.racing.guide import ROWS, Guide
from game.ui.window.racing.race import Race
from game.ui.window.shell import Shell

TURN_SCREEN = "screen.turn"


class Play(PlayerBoard):
    def __init__(
        self, shell: Shell, game_session: GameSession, actions: GameActions, ghost: Ghost | None = None
    ) -> None:
        self._shared = OneScreen(game_session) if len(seats_of(game_session.options)) > 1 else None
        super().__init__(shell, self._shared or game_session)
        self._game_session, self._actions = game_session, actions
        self._route = ghost if ghost and ghost.rival.is_guide else None
        self.guide = Guide(shell, game_session, self._route) if self._route else None
        self.race = Race(shell, game_session, None if self.guide else ghost)
        self._ending: Ending | None = None
        if self._shared and self._shared.has_gm:
            self.multiplayer_actions = ("gm_screen",)
            self.controller.screens[TURN_SCREEN] = lambda _row: self.act("gm_screen")
            add_screens(shell, self.controller, self._shared, self._show_afresh)

    def act(self, action: str) -> None:
        if action == "restart":
            self._actions.restart()
        elif action == "follow" and self.guide and self._route:
            if step := self.guide.step:
                self.controller.journey.destination = None
                self.controller.apply(step.command)
            elif self.guide.is_left:
                self._actions.take_over(self._route.rival.file, self.guide.followed)
        elif action == "gm_screen" and self._shared and self._shared.has_gm and self.view.prompt:
            self._shared.turn()
            self._show_afresh()
        else:
            super().act(action)

    def _show_afresh(self) -> None:
        seat = self._shared or self._game_session
        self.controller.view, self.controller.refusal = seat.view(), None
        self.reset_log(seat.log())
        self.choices.leave_submenus()
        self.controls.reset()
        self.show_prompt()

    def draw(self, canvas: Canvas) -> None:
        self.map.ghost = self.race.ghost_on(self.view.map) if self.view.map else None
        step = self.guide.step if self.guide else None
        self.map.target = self.field.target = step.tile if step else None
        scene = self.draw_with_bars(canvas)
        has_room = self.can_travel or self.view.prompt is None
        self.race.draw(canvas, scene, is_brief=not has_room or self.map.shows_whole)

    def draw_advice(self, canvas: Canvas, log: Rect) -> Rect:
        return log if self.guide else super().draw_advice(canvas, log)

    def draw_over_log(self, canvas: Canvas, column: Rect) -> Rect:
        if notice := self.race.notice():
            lines = wrap([Span(self.shell.say(notice), THEME.accent)], column.width - 2)[:2]
            box, column = column.split_rows(len(lines))
            canvas.fill(box, THEME.selected)
            canvas.write_lines(box.inset(1), lines)
        if self.guide:
            box, column = column.split_rows(ROWS)
            self.guide.draw(canvas, box)
        return column

    def show_prompt(self) -> None:
        super().show_prompt()
        if self.guide and (step := self.guide.step) and (prompt := self.view.prompt) and not self.controls.cursor:
            self.choices.point_toward(offered(self.listed(prompt), **step.command))

    def draw_turn(self, canvas: Canvas, board: Rect) -> Rect:
        if not (self._shared and self.view.prompt):
            return board
        board, bar = board.split_rows(-1)
        draw_one_screen_bar(self.shell, canvas, bar, self.view.prompt.seat, is_turned_to_gm=self.view.seat == GM)
        return board

    def listed(self, prompt: PromptView) -> PromptView:
        if prompt.seat == GM != self.view.seat:
            return replace(prompt, choices=[screen_row(TURN_SCREEN, Text("ui.gm.turn_screen"))])
        return super().listed(prompt)

    def on_applied(self, before: View, command: Command, news: Sequence[News]) -> None:
        if self._shared and before.seat == GM != self.view.seat:
            log = self._shared.log()
            self.reset_log(log[: len(log) - len(news)])
        super().on_applied(before, command, news)

    def open_menu(self) -> None:
        self.shell.stage.open(GameMenu(self.shell, self._game_session, self._actions.restart))

    def open_ending(self) -> None:
        self._ending = self._ending or own_ending(self.shell, self._game_session, self.race, self._actions)
        self.shell.stage.open(self._ending)
