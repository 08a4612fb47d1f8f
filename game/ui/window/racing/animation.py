"""A stretch of a replay as a GIF. It is drawn with no display, on a clock of its own."""

from collections.abc import Iterator
from contextlib import closing

from PIL import Image

from engine.errors import LoadError
from engine.window.clock import FRAME_SECONDS
from engine.window.display import Display
from engine.window.gif import gif_of
from engine.window.sdl_window import SdlWindow
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.racing.replay import Replay

FRAME_MS, REST_MS, LAST_MS = 100, 700, 2000
MOST_FRAMES_A_COMMAND = 60
MOST_ANIMATED = 100
"""A stretch of more commands has one frame for each."""


def animation_of(replay: Replay, last: int) -> Iterator[bytes]:
    """Yield a GIF of the replay from where it stands up to that command. Raises `LoadError`."""
    with closing(Display(SdlWindow("", off_screen=True), TYPEFACE)) as display:
        yield from gif_of(_frames(replay, last, display))


def _frames(replay: Replay, last: int, display: Display) -> Iterator[tuple[Image.Image, int]]:
    stage, clock = replay.shell.stage, replay.shell.stage.clock
    stage.metrics, replay.has_controls, clock.is_running = (
        display.metrics,
        False,
        last - replay.command <= MOST_ANIMATED,
    )
    clock.skip()
    for command in range(replay.command, last + 1):
        if command != replay.command:
            replay.jump(command)
        if command != replay.command:
            raise LoadError(f"its film is damaged after command {replay.command}")
        for frame in range(1, MOST_FRAMES_A_COMMAND + 1):
            clock.now, clock.due = clock.now + FRAME_MS / 1000, float("inf")
            picture = display.photograph(stage.draw())
            if clock.due != clock.now + FRAME_SECONDS or frame == MOST_FRAMES_A_COMMAND:
                yield picture, LAST_MS if command == last else REST_MS
                break
            yield picture, FRAME_MS
