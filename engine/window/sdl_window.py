"""Opens an SDL window and its renderer."""

import logging
import os
from pathlib import Path

import tcod.sdl.sys
from tcod.cffi import ffi, lib
from tcod.sdl.render import new_renderer
from tcod.sdl.video import WindowFlags, new_window

from engine.errors import NoDisplayError
from engine.window.drawing.geometry import SMALLEST_WINDOW
from engine.window.driver_output import stderr_muted
from engine.window.placement import PLACEMENT_FILE
from engine.window.window_placer import WindowPlacer

FIRST_SIZE = (1280, 800)
BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
DRIVER_VARIABLES = ("SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")
HINTS = {
    # With XInput2, each click arrives twice under a window manager that grabs the buttons, such as Openbox.
    b"SDL_VIDEO_X11_XINPUT2": b"0",
    # A game that waits for a key has no reason to keep the screen awake.
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    # A held letter walks on, where macOS would open its menu of accents.
    b"SDL_MAC_PRESS_AND_HOLD": b"0",
}
"""SDL reads these as it starts. An environment variable of the same name overrides each."""


class SdlWindow:
    """An open window and its renderer. Raises `NoDisplayError`.

    It has `size` if the screen has room. Its placement is remembered in `folder`, and then overrides the size.
    One that is `off_screen` needs no display, and is only for photographs.
    """

    def __init__(
        self, title: str, size: tuple[int, int] = FIRST_SIZE, *, folder: Path | None = None, off_screen: bool = False
    ) -> None:
        logging.getLogger("tcod").addHandler(logging.NullHandler())
        try:
            with stderr_muted():
                _start_video(off_screen)
                flags = WindowFlags.RESIZABLE | WindowFlags.ALLOW_HIGHDPI | WindowFlags.HIDDEN
                self.window = new_window(*size, title=title, flags=flags)
                self.renderer = new_renderer(self.window, vsync=False)
        except RuntimeError as error:
            raise NoDisplayError(f"cannot open a window: there is no display ({error})") from None
        self.window.min_size = SMALLEST_WINDOW
        self.placer = WindowPlacer(self.window, folder and folder / PLACEMENT_FILE)
        if not off_screen:
            self.placer.show(size)
        self.window.start_text_input()

    def close(self) -> None:
        """Free the renderer and then the window, as SDL would free a renderer with its window."""
        ffi.release(self.renderer.p)
        ffi.release(self.window.p)


def _start_video(off_screen: bool) -> None:
    for name, value in HINTS.items():
        lib.SDL_SetHint(name, value)
    if off_screen:
        lib.SDL_SetHintWithPriority(b"SDL_VIDEO_DRIVER", b"dummy", lib.SDL_HINT_OVERRIDE)
    tcod.sdl.sys.init(tcod.sdl.sys.Subsystem.VIDEO)
    driver = ffi.string(lib.SDL_GetCurrentVideoDriver()).decode()
    if driver in BLIND_DRIVERS and not off_screen and not any(os.environ.get(name) for name in DRIVER_VARIABLES):
        tcod.sdl.sys.quit(tcod.sdl.sys.Subsystem.VIDEO)
        raise RuntimeError("check DISPLAY or WAYLAND_DISPLAY")
