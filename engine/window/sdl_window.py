"""Opening an SDL window. It takes long and needs nothing that draws, so those modules can be loaded meanwhile."""

import logging
import os

import tcod.sdl.sys
from tcod.cffi import ffi, lib
from tcod.sdl.render import new_renderer
from tcod.sdl.video import WindowFlags, new_window

from engine.errors import NoDisplayError
from engine.window.drawing.geometry import SMALLEST_WINDOW
from engine.window.driver_output import stderr_muted
from engine.window.heap import share_one_heap

FIRST_SIZE = (1280, 800)
BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
DRIVER_VARIABLES = ("SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")


class SdlWindow:
    """Raises `NoDisplayError`. With no `size`, the window is as large as suits the screen.

    One that is `off_screen` needs no display, and is only for photographs.
    """

    def __init__(self, title: str, size: tuple[int, int] | None = None, *, off_screen: bool = False) -> None:
        logging.getLogger("tcod").addHandler(logging.NullHandler())
        share_one_heap()
        try:
            with stderr_muted():
                _start_video(off_screen)
                flags = WindowFlags.RESIZABLE | WindowFlags.ALLOW_HIGHDPI
                self.window = new_window(*(size or _first_size()), title=title, flags=flags)
                self.renderer = new_renderer(self.window, vsync=False)
        except RuntimeError as error:
            raise NoDisplayError(f"cannot open a window: there is no display ({error})") from None
        self.window.min_size = SMALLEST_WINDOW
        self.window.start_text_input()

    def close(self) -> None:
        """SDL frees a renderer with its window, so they must go in this order."""
        ffi.release(self.renderer.p)
        ffi.release(self.window.p)


def _start_video(off_screen: bool) -> None:
    # With XInput2, each click arrives twice under a window manager that grabs the buttons, such as Openbox.
    lib.SDL_SetHint(b"SDL_VIDEO_X11_XINPUT2", b"0")
    if off_screen:
        lib.SDL_SetHintWithPriority(b"SDL_VIDEO_DRIVER", b"dummy", lib.SDL_HINT_OVERRIDE)
    tcod.sdl.sys.init(tcod.sdl.sys.Subsystem.VIDEO)
    driver = ffi.string(lib.SDL_GetCurrentVideoDriver()).decode()
    if driver in BLIND_DRIVERS and not off_screen and not any(os.environ.get(name) for name in DRIVER_VARIABLES):
        tcod.sdl.sys.quit(tcod.sdl.sys.Subsystem.VIDEO)
        raise RuntimeError("check DISPLAY or WAYLAND_DISPLAY")


def _first_size() -> tuple[int, int]:
    screen, usable = lib.SDL_GetPrimaryDisplay(), ffi.new("SDL_Rect*")
    scale = lib.SDL_GetDisplayContentScale(screen) or 1.0
    width, height = (round(side * scale) for side in FIRST_SIZE)
    if lib.SDL_GetDisplayUsableBounds(screen, usable):
        width, height = min(width, usable.w), min(height, usable.h)
    return max(width, SMALLEST_WINDOW[0]), max(height, SMALLEST_WINDOW[1])
