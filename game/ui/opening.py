"""Shows the title before the rules and the other screens are loaded, which takes as long again as opening a window.

Meanwhile the cursor moves. Any other input is held for the real title, which takes over unnoticed.
"""

import contextlib
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from engine.packs.content import Content
from engine.window.canvas import Canvas
from engine.window.display import Display
from engine.window.input import Input, Pointer, Press, Redraw
from engine.window.menu import Menu, Row
from engine.window.stage import Screen, Stage
from game.folders import home_folder
from game.ui.cover import Cover, read_cover
from game.ui.keys import FIXED_BINDINGS
from game.ui.look.gallery import Gallery
from game.ui.look.ink import print_in_ink
from game.ui.look.palette import THEME
from game.ui.look.typeface import TYPEFACE
from game.ui.title_page import draw_title

if TYPE_CHECKING:
    from game.ui.shell import Shell

MOVES = {key: action for key, action in FIXED_BINDINGS.items() if action in ("up", "down", "first", "last")}
POLL_SECONDS, TURN_SECONDS = 0.02, 0.0002


class EarlyTitle(Screen):
    def __init__(self, cover: Cover) -> None:
        self.menu, self.stage = Menu(), Stage(THEME, MOVES, {})
        self.held: list[Input] = []
        self._words, self._gallery = cover.words, Gallery(Content({"plates": cover.plates}, {}), cover.look)
        self._rows = [Row(label, lambda: None, note) for label, note in cover.rows]
        self.menu.point_at(cover.cursor)
        self.stage.open(self)
        if cover.look == "ink":
            self.stage.finish = print_in_ink

    def receive(self, given: Input) -> None:
        is_move = (isinstance(given, Press) and given.key in MOVES) or (isinstance(given, Pointer) and not given.click)
        if is_move and not self.held:
            self.stage.receive(given)
        elif not isinstance(given, Redraw):
            self.held.append(given)

    def act(self, action: str) -> None:
        self.menu.act(action, self._rows)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self._gallery, self._words, self.menu, self._rows)

    def show_on(self, display: Display) -> None:
        self.stage.metrics = display.metrics
        display.show(self.stage.draw())


def play_from_cover(mods: tuple[str, ...], language: str, *, is_developer: bool) -> bool:
    """False at once if no cover is kept for this start. Raises `NoDisplayError`, or `SetupError` for one of `mods`."""
    if (cover := read_cover(home_folder(), mods, language)) is None:
        return False
    title = EarlyTitle(cover)
    with contextlib.suppress(KeyboardInterrupt), contextlib.closing(Display(cover.window, TYPEFACE)) as display:
        title.show_on(display)
        with _taking_short_turns(), ThreadPoolExecutor(1, "loading") as loader:
            loading = loader.submit(partial(_loaded, mods, language, is_developer))
            while not (loading.done() or title.held):
                inputs = display.wait(POLL_SECONDS)
                for given in inputs:
                    title.receive(given)
                if inputs and not title.held:
                    title.show_on(display)
        shell = loading.result()
        from game.ui.app import take_over

        take_over(shell, display, cover, title.menu.cursor, title.held)
    return True


def _loaded(mods: tuple[str, ...], language: str, is_developer: bool) -> "Shell":
    from game.ui.app import at_title

    return at_title(mods, language, is_developer=is_developer)


@contextlib.contextmanager
def _taking_short_turns() -> Iterator[None]:
    """A frame gives up the interpreter at each call of SDL, and would wait 5 ms to get it back from the loader."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
