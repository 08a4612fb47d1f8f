"""Shows the title before the rules and the other screens are loaded, which takes as long again as opening a window."""

import contextlib
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from engine.window.sdl_window import SdlWindow
from game.session.folders import home_folder
from game.ui.window.title.cover import Cover, read_cover

if TYPE_CHECKING:
    from game.ui.window.shell import Shell
    from game.ui.window.title.early_title import EarlyTitle

POLL_SECONDS, TURN_SECONDS = 0.02, 0.0002


def play_from_cover(mods: tuple[str, ...], language: str, *, is_developer: bool) -> bool:
    """False at once if no cover is kept for this start. Raises `NoDisplayError`, or `SetupError` for one of `mods`."""
    if (cover := read_cover(home_folder(), mods, language)) is None:
        return False
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as leaving:
        with _taking_short_turns(), ThreadPoolExecutor(1, "loading") as loader:
            drawing = loader.submit(_early_title, cover)
            pane = SdlWindow(cover.window, folder=home_folder())
            title = drawing.result()
            display = leaving.enter_context(contextlib.closing(title.open_in(pane)))
            loading = loader.submit(_loaded, mods, language, is_developer)
            while not (loading.done() or title.held):
                inputs = display.wait(POLL_SECONDS)
                for given in inputs:
                    title.receive(given)
                if inputs and not title.held:
                    title.show_on(display)
        shell = loading.result()
        from game.ui.window.app import take_over

        take_over(shell, display, cover, title.menu.cursor, title.held)
    return True


def _early_title(cover: Cover) -> "EarlyTitle":
    from game.ui.window.title.early_title import EarlyTitle

    return EarlyTitle(cover)


def _loaded(mods: tuple[str, ...], language: str, is_developer: bool) -> "Shell":
    from game.ui.window.app import at_title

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
