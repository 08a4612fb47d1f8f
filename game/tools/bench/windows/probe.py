"""Runs a script or a module, and takes orders on standard input whenever it waits for events.

| Order          | Reply                                                                       |
|----------------|-----------------------------------------------------------------------------|
| none           | SDL's video driver, once the first frame is presented                       |
| `press NAME`   | the seconds from that key's event to the next frame presented               |
| `rest SECONDS` | the share of a core that all its threads used while left alone for so long  |
| end of input   | none: the window is closed                                                  |

Between orders its main thread stands still, so two programs can take turns without slowing each other.
"""

import runpy
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import tcod.context
import tcod.event
import tcod.sdl.render
from tcod.cffi import ffi, lib


class Probe:
    def __init__(self) -> None:
        self._has_shown = False
        self._pressed_at: float | None = None
        self._rest: tuple[float, float, float] | None = None
        self._wait = tcod.event.wait

    def watching(self, present: Callable[..., None]) -> Callable[..., None]:
        def watched(*args: Any, **named: Any) -> None:
            present(*args, **named)
            if not self._has_shown:
                print(ffi.string(lib.SDL_GetCurrentVideoDriver()).decode(), flush=True)
            elif self._pressed_at is not None:
                print(time.perf_counter() - self._pressed_at, flush=True)
            self._has_shown, self._pressed_at = True, None

        return watched

    def wait(self, timeout: float | None = None) -> Iterator[tcod.event.Event]:
        if self._rest and (passed := time.perf_counter() - self._rest[0]) >= self._rest[2]:
            print((time.process_time() - self._rest[1]) / passed, flush=True)
            self._rest = None
        if self._has_shown and self._rest is None and self._pressed_at is None:
            self._obey(*sys.stdin.readline().split())
        return self._wait(timeout)

    def _obey(self, order: str = "close", detail: str = "") -> None:
        if order == "rest":
            self._rest = time.perf_counter(), time.process_time(), float(detail)
            return
        event = ffi.new("SDL_Event*")
        event.type = lib.SDL_EVENT_KEY_DOWN if order == "press" else lib.SDL_EVENT_QUIT
        if order == "press":
            scancode = tcod.event.Scancode[f"N{detail}" if detail.isdigit() else detail.upper()]
            event.key.scancode, event.key.key, event.key.down = scancode, scancode.keysym, True
            self._pressed_at = time.perf_counter()
        lib.SDL_PushEvent(event)


def main() -> None:
    probe = Probe()
    for presenter in (tcod.sdl.render.Renderer, tcod.context.Context):
        presenter.present = probe.watching(presenter.present)  # type: ignore[method-assign]
    tcod.event.wait = probe.wait
    del sys.argv[0]
    if sys.argv[0].endswith(".py"):
        runpy.run_path(sys.argv[0], run_name="__main__")
    else:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
