"""Puts an SDL window where it was last time, or else in the middle of the screen, and remembers where it is moved."""

import contextlib
from pathlib import Path

from msgspec.structs import replace
from tcod.cffi import ffi, lib
from tcod.sdl.video import Window, WindowFlags

from engine.window.drawing.geometry import Rect
from engine.window.placement import Borders, Placement, centred, read_placement, restored, write_placement

USUAL_BORDERS = Borders(top=40)
"""For when SDL cannot measure the frame, as on macOS and Wayland."""


class WindowPlacer:
    """Places one window. With no `file`, nothing is remembered."""

    def __init__(self, window: Window, file: Path | None) -> None:
        self._window, self._file = window, file
        self._placement = Placement(*window.position, *window.size)

    def show(self, size: tuple[int, int]) -> None:
        """Show the hidden window. `size` is for its first time, at a scale of 100%."""
        window, last = self._window, read_placement(self._file) if self._file else None
        scale = lib.SDL_GetDisplayContentScale(lib.SDL_GetPrimaryDisplay()) or 1.0
        screens, size = usable_screens(), (round(size[0] * scale), round(size[1] * scale))

        def best_place(borders: Borders) -> Rect:
            return restored(last.rect, screens, borders) if last else centred(size, screens[0], borders)

        # X11 knows the frame only once the window is shown, and would not move one that had filled the screen.
        borders = borders_of(window)
        self._move_to(guess := best_place(borders if any(borders) else USUAL_BORDERS))
        window.show()
        if (place := best_place(borders_of(window))) != guess:
            self._move_to(place)
            lib.SDL_SyncWindow(window.p)
        self._placement = Placement(*place, bool(last and last.maximised), bool(last and last.full_screen))
        if self._placement.maximised:
            window.maximize()
        if self._placement.full_screen:
            self._set_full_screen(True)

    def toggle_full_screen(self) -> None:
        self.remember()
        self._set_full_screen(not self._window.fullscreen)
        self.remember()

    def remember(self) -> None:
        """Write the placement if it has changed. In the middle of a change, the size and the flags can disagree."""
        flags, now = self._window.flags, self._placement
        if flags & WindowFlags.MINIMIZED:
            return
        if flags & WindowFlags.FULLSCREEN:
            now = replace(self._on_present_screen(), full_screen=True)
        elif flags & WindowFlags.MAXIMIZED:
            now = replace(self._on_present_screen(), maximised=True, full_screen=False)
        else:
            now = Placement(*self._window.position, *self._window.size)
        if now != self._placement and self._file:
            write_placement(self._file, now)
        self._placement = now

    def _on_present_screen(self) -> Placement:
        """Return the last ordinary placement, moved along if the window is now on another monitor."""
        last, display = self._placement, lib.SDL_GetDisplayForWindow(self._window.p)
        if display == lib.SDL_GetDisplayForRect(ffi.new("SDL_Rect*", tuple(last.rect))):
            return last
        return replace(last, **centred((last.width, last.height), _usable_part(display), USUAL_BORDERS)._asdict())

    def _move_to(self, place: Rect) -> None:
        lib.SDL_SetWindowSize(self._window.p, place.width, place.height)
        lib.SDL_SetWindowPosition(self._window.p, place.x, place.y)  # Wayland refuses, and places it itself.

    def _set_full_screen(self, is_on: bool) -> None:
        with contextlib.suppress(RuntimeError):
            self._window.fullscreen = is_on
        lib.SDL_SyncWindow(self._window.p)


def usable_screens() -> list[Rect]:
    """Return each monitor less its task bar, the primary one first."""
    count, primary = ffi.new("int*"), lib.SDL_GetPrimaryDisplay()
    displays = ffi.gc(lib.SDL_GetDisplays(count), lib.SDL_free)
    return [_usable_part(display) for display in dict.fromkeys([primary, *(displays[at] for at in range(count[0]))])]


def borders_of(window: Window) -> Borders:
    sides = ffi.new("int[4]")
    is_known = lib.SDL_GetWindowBordersSize(window.p, sides, sides + 1, sides + 2, sides + 3)
    return Borders(*sides) if is_known else USUAL_BORDERS


def _usable_part(display: int) -> Rect:
    lib.SDL_GetDisplayUsableBounds(display, usable := ffi.new("SDL_Rect*"))
    return Rect(usable.x, usable.y, usable.w, usable.h)
