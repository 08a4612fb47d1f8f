"""A stack of screens, and the loop that draws the top one after each input and whenever something on it moves."""

import io
import math
import time
from collections.abc import Callable, Mapping
from contextlib import closing

from msgspec import Struct

from engine.window.clock import Clock
from engine.window.display import Display
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Theme
from engine.window.drawing.font import Typeface
from engine.window.drawing.geometry import SMALLEST_WINDOW, Metrics
from engine.window.input import Close, Input, Pointer, Press
from engine.window.sdl_window import SdlWindow

PASTE = "shortcut+v"
REPEATABLE = ("up", "down", "left", "right", "page_", "erase")
"""The starts of the actions that a held key may repeat. Any other could answer a question that is not yet read."""


class Beat(Struct, frozen=True):
    """The start of a frame, as a step that can be replayed."""

    now: float
    metrics: Metrics
    is_animated: bool


class Pasted(Struct, frozen=True):
    """What the clipboard held for the key that comes next."""

    text: str


Step = Beat | Pasted | Input


class Screen:
    """A screen or a dialog. Keys reach it as actions, such as `up`; it says what the mouse does as it draws."""

    is_dialog = False
    """Whether the screen under it still shows."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def act(self, action: str) -> None:
        pass

    def type(self, text: str) -> bool:
        """Take typed text, and return whether it did. If so, the key that typed it does nothing else."""
        return False

    def tick(self, now: float) -> None:
        """Do what time brings. It is called on the top screen before each frame."""

    def catch(self, key: str) -> bool:
        """Take a key before any binding does, and return whether it did."""
        return False


class Stage:
    """A stack of screens, run until none is left. `bindings` gives the action of a key, `typed_bindings` of text."""

    def __init__(self, theme: Theme, bindings: Mapping[str, str], typed_bindings: Mapping[str, str]) -> None:
        self.theme, self.bindings, self.typed_bindings = theme, bindings, typed_bindings
        self.screens: list[Screen] = []
        self.global_actions: dict[str, Callable[[], object]] = {}
        """Actions that do the same on every screen."""
        self.postprocess: Callable[[Canvas], object] = lambda _canvas: None
        """The last touch to every frame."""
        self.on_step: Callable[[Step], object] = lambda _step: None
        """Told of every step before it is taken. `replay` takes one again."""
        self.before_frame: list[Callable[[], object]] = []
        """Done before every frame, whichever screen is on top."""
        self.after_next_frame: list[Callable[[], object]] = []
        """Called once, for work that the frame should not wait for."""
        self._display: Display | None = None
        self._copied = ""
        self.clock = Clock()
        self.is_animated = True
        """Even so, the clock runs only while there is a window."""
        self.metrics = Metrics.fitting(*SMALLEST_WINDOW)
        self._pointer: tuple[float, float] | None = None
        self._awaits_echo = False

    @property
    def clipboard(self) -> str:
        return self._display.paste() if self._display else self._copied

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._copied = text
        if self._display:
            self._display.copy(text)

    def wake(self) -> None:
        """Ask for a frame, from any thread."""
        if self._display:
            self._display.wake()

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        self.screens = [other for other in self.screens if other is not screen]

    def quit(self) -> None:
        self.screens = []

    def run(self, display: Display) -> None:
        self._display, self.global_actions["full_screen"] = display, display.toggle_full_screen
        while self.screens:
            for chore in list(self.before_frame):
                chore()
            display.show(self._frame(Beat(time.monotonic(), display.metrics, self.is_animated)))
            while self.after_next_frame:
                self.after_next_frame.pop()()
            while not (inputs := display.wait(self.clock.due - time.monotonic())) and time.monotonic() < self.clock.due:
                pass
            for given in inputs:
                # Repeats that piled up behind a slow command would go on after the key is let go.
                if not (isinstance(given, Press) and given.is_repeat and given is not inputs[-1]):
                    self.receive(given)

    def png(self, typeface: Typeface) -> bytes:
        """Return the present frame as a PNG. It needs no display."""
        with closing(Display(SdlWindow("", off_screen=True), typeface)) as display:
            self.metrics = display.metrics
            display.photograph(self.draw()).save(picture := io.BytesIO(), "PNG")
        return picture.getvalue()

    def replay(self, step: Step) -> None:
        if isinstance(step, Pasted):
            self._copied = step.text
        elif not isinstance(step, Beat):
            self.receive(step)
        elif self.screens:
            self._frame(step)

    def draw(self) -> Canvas:
        canvas = Canvas(self.metrics, self.theme, self.clock)
        first = max((index for index, screen in enumerate(self.screens) if not screen.is_dialog), default=0)
        for screen in self.screens[first:]:
            if screen.is_dialog:
                canvas.veil()
            canvas.pointer = self._pointer if screen is self.screens[-1] else None
            screen.draw(canvas)
        canvas.draw_tip()
        self.postprocess(canvas)
        return canvas

    def receive(self, given: Input) -> None:
        if isinstance(given, Press) and given.key == PASTE:
            self.on_step(Pasted(self.clipboard))
        self.on_step(given)
        self.clock.note_input()
        if isinstance(given, Close) or not self.screens:
            self.quit()
        elif isinstance(given, Press):
            self._press(given)
        elif isinstance(given, Pointer):
            self._point(given)

    def act(self, action: str) -> None:
        if action in self.global_actions:
            self.global_actions[action]()
        else:
            self.screens[-1].act(action)

    def _frame(self, beat: Beat) -> Canvas:
        self.on_step(beat)
        self.metrics, self.clock.now, self.clock.due = beat.metrics, beat.now, math.inf
        self.clock.is_running = beat.is_animated
        self.screens[-1].tick(self.clock.now)
        return self.draw()

    def _press(self, press: Press) -> None:
        screen = self.screens[-1]
        is_echo, self._awaits_echo = self._awaits_echo and not press.key, False
        self._pointer = None
        if is_echo:
            return
        self.clock.skip()
        if press.key and not press.is_repeat and screen.catch(press.key):
            self._awaits_echo = not press.text and len(press.key) == 1
            return
        text = self.clipboard.strip() if press.key == PASTE else press.text
        if text and screen.type(text):
            return
        action = self.typed_bindings.get(press.text) or self.bindings.get(press.key)
        if not action or (press.is_repeat and not action.startswith(REPEATABLE)):
            return
        self.act(action)
        # An input method may send a key's text late, and it must not land in the field that the key has just opened.
        self._awaits_echo = not press.text and len(press.key) == 1 and self.screens[-1:] != [screen]

    def _point(self, pointer: Pointer) -> None:
        self._pointer = pointer.x, pointer.y
        if pointer.click:
            self.clock.skip()
        for spot in reversed(self.draw().spots):
            if not spot.rect.holds(pointer.x, pointer.y):
                continue
            if pointer.wheel and spot.wheel:
                spot.wheel(pointer.wheel)
            elif pointer.click and spot.click:
                spot.click()
            elif not (pointer.wheel or pointer.click) and spot.hover:
                spot.hover()
            else:
                continue
            return
