"""Watching a run's film. It needs neither the rules that it was played under nor its mods."""

import contextlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import msgspec

from engine.errors import LoadError
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import Text
from engine.turns.session import LOG_LINES_KEPT
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, length
from game.client.choices import offered
from game.client.model import FieldView, View
from game.client.prose import error_text
from game.client.runs.texts import film_with_words
from game.client.view_validation import check_view
from game.session.runs.stats import clock_time
from game.ui.window.dialogs.boxes import Message, key_label
from game.ui.window.dialogs.form import Form
from game.ui.window.field.deeds import short_list
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.play.board import Board
from game.ui.window.play.controller import Controller
from game.ui.window.racing.timeline import Timeline
from game.ui.window.shell import Shell

SPEEDS = (0.5, 1, 2, 5, 20, 100)
"""The speeds of playback, in commands a second. In real time they multiply the pace at which the run was played."""
MOST_AT_ONCE = 10
BUTTONS = {
    "play": "page_down",
    "step_back": "left",
    "step": "right",
    "slower": "down",
    "faster": "up",
    "real_time": "take_back",
    "next_mark": "switch",
    "jump": "confirm",
    "take_over": "travel",
    "leave": "back",
}
KEY_NAMES = {"left": "←", "right": "→", "down": "↓", "up": "↑", "switch": "Tab", "confirm": "Enter"}


class Replay(Board):
    """The screen that plays a film. `take_over` is given the number of the shown command. Raises `LoadError`."""

    def __init__(self, shell: Shell, file: Path, take_over: Callable[[int], object]) -> None:
        try:
            self.film_reader, self.catalogue = film_with_words(RunFile(file), shell.rules.catalogue)
            first = self._view_at(self.film_reader.first)
        except LoadError as error:
            raise LoadError(f"cannot watch {file}: {error}") from None
        if shell.game_session is None:  # Or else it is the film of the game under it.
            shell.friends.clear()
        super().__init__(shell, Controller(shell, None, first), self.film_reader.news_at(self.film_reader.first), list)
        self._take_over, self._timeline = take_over, Timeline(shell, self.film_reader, self.jump)
        self.command, self._ms, self.is_playing, self._speed = self.film_reader.first, 0, False, SPEEDS.index(1)
        self._due: float | None = None
        self.is_real_time, self.has_controls = False, True
        self._show_choice()

    def jump(self, command: int) -> None:
        command, before = max(self.film_reader.first, min(command, self.film_reader.last)), self.view
        try:
            self.controller.view, self._ms = self._view_at(command), self.film_reader.ms_at(command)
        except LoadError as error:
            self.is_playing = False
            self.shell.stage.open(Message(self.shell, error_text(error)))
            return
        if command != self.command + 1:
            self.reset_log(self.film_reader.log_before(command)[-LOG_LINES_KEPT:])
            before = self.view
        self.command = command
        self.follow(before, self.film_reader.news_at(command), is_heard=self.is_playing and SPEEDS[self._speed] <= 2)
        self._show_choice()

    def tick(self, now: float) -> None:
        """Play the commands that are due. None is skipped at any speed, so speed changes nothing but the time."""
        self._due = (self._due or now + self._wait()) if self.is_playing else None
        for _ in range(MOST_AT_ONCE):
            if self._due is None or self._due > now:
                break
            self.jump(self.command + 1)
            self.is_playing &= self.command < self.film_reader.last
            self._due = max(self._due, now - 0.1) + self._wait() if self.is_playing else None
        if self._due:
            self.shell.stage.clock.wake_in(self._due - now)

    def act(self, action: str) -> None:
        moves = {
            "left": self.command - 1,
            "right": self.command + 1,
            "first": self.film_reader.first,
            "last": self.film_reader.last,
            "switch": self._timeline.next_mark(self.command, 1),
            "erase": self._timeline.next_mark(self.command, -1),
        }
        if self.act_on_map(action) or (action != "bestiary" and self.act_on_dialogs(action)):
            return
        if action in moves:
            self.is_playing = False
            self.jump(moves[action])
        elif action in ("up", "down"):
            self._speed, self._due = max(0, min(self._speed + (1 if action == "up" else -1), len(SPEEDS) - 1)), None
        elif action == "take_back":
            self.is_real_time, self._due = not self.is_real_time, None
        elif action == "page_down":
            self.is_playing = not self.is_playing and self.command < self.film_reader.last
        elif action == "page_up":
            self.log.act(action)
        elif action == "confirm":
            self._ask_where()
        elif action == "travel":
            self.is_playing = False
            self._take_over(self.command)
        elif action in ("back", "leave"):
            self.shell.stage.close(self)
            self.shell.sound.follow(self.shell.game_session.view() if self.shell.game_session else None)

    def draw(self, canvas: Canvas) -> None:
        board, foot = canvas.area.split_rows(-1 - self.has_controls)
        self.draw_board(canvas, board)
        time = clock_time(self._ms)
        state = self.shell.word("replay.state", n=self.command, last=self.film_reader.last, time=time)
        label, line = foot.row(0).inset(1).split_columns(len(f"{self.film_reader.last}") * 2 + 18)
        speed = Span(f" ×{SPEEDS[self._speed]}" * self.has_controls, COOL if self.is_real_time else THEME.accent)
        canvas.write(label, [Span(state, THEME.bright), speed])
        self._timeline.draw(canvas, line, self.command)
        if self.has_controls:
            self._draw_buttons(canvas, foot.row(1))

    def _wait(self) -> float:
        """Return the seconds until the next command."""
        seconds = 1.0
        if self.is_real_time:
            with contextlib.suppress(LoadError):  # The jump to it tells of that.
                seconds = max(0, self.film_reader.ms_at(self.command + 1) - self._ms) / 1000
        return seconds / SPEEDS[self._speed]

    def _draw_buttons(self, canvas: Canvas, rect: Rect) -> None:
        x, opposites = rect.x, {"play": "pause" * self.is_playing, "real_time": "even_time" * self.is_real_time}
        for name, action in BUTTONS.items():
            words = self.shell.word(f"replay.{opposites.get(name) or name}")
            label = key_label(canvas, KEY_NAMES.get(action) or self.shell.key(action), words)
            if x + length(label) + 2 <= rect.right:
                x = canvas.button(x, rect.y, label, partial(self._click, action)).right

    def _click(self, action: str) -> None:
        self.map.cursor, self.map.shows_whole = None, False
        self.controls.reset()
        self.act(action)

    def _ask_where(self) -> None:
        def go(values: Mapping[str, int | str]) -> None:
            self.jump(int(values["command"]))

        self.is_playing = False
        field = FieldView("command", Text("ui.replay.command"), "number", self.film_reader.first, self.film_reader.last)
        self.shell.stage.open(Form(self.shell, [], [field], {"command": self.command}, go))

    def _show_choice(self) -> None:
        """Put the cursor on what the player is about to choose."""
        upcoming = {}
        with contextlib.suppress(LoadError):  # The run ends here, or is damaged from here.
            upcoming = self.film_reader.played(self.command + 1).command
        scene, prompt = self.controls.scene, self.view.prompt
        if not scene:
            self.controls.reset()
        elif upcoming and not offered(prompt, **upcoming):  # A row stands for all the tiles that it may be given.
            upcoming = {"do": upcoming.get("do")}
        if prompt:
            self.choices.reveal(short_list(scene, prompt) if scene else prompt, upcoming)

    def _view_at(self, command: int) -> View:
        try:
            check_view(view := msgspec.convert(self.film_reader.view_at(command), View))
        except (msgspec.ValidationError, ValueError) as error:
            raise LoadError(f"a picture of its film cannot be read: {error}") from None
        return view
