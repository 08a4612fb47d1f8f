"""Where the window opens, and what it asks of SDL."""

import os
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.window.drawing.geometry import SMALLEST_WINDOW, Rect
from engine.window.placement import Borders, Placement, centred, read_placement, restored, write_placement
from engine.window.sdl_window import SdlWindow

FRAME = Borders(top=45, left=11, bottom=11, right=11)
MAIN, ON_THE_LEFT = Rect(0, 0, 1920, 1020), Rect(-2560, -200, 2560, 1440)


def test_a_window_that_has_room_is_in_the_middle():
    assert centred((1280, 800), MAIN, FRAME) == ((1920 - 1280) // 2, (1020 - 800) // 2, 1280, 800)


def test_on_a_screen_that_is_too_small_the_title_bar_stays_in_sight():
    assert centred((1280, 800), Rect(0, 30, 1024, 570), FRAME) == (11, 30 + 45, *SMALLEST_WINDOW)


@pytest.mark.parametrize("place", [Rect(-2000, 0, 1500, 900), Rect(-600, 100, 1280, 800), Rect(0, 45, 1024, 975)])
def test_a_window_stays_on_another_monitor_across_two_or_snapped_to_an_edge(place):
    assert restored(place, [MAIN, ON_THE_LEFT], FRAME) == place


def test_a_window_whose_monitor_has_gone_comes_to_the_middle_of_the_primary_one():
    assert restored(Rect(2000, 50, 1280, 800), [MAIN, ON_THE_LEFT], FRAME) == centred((1280, 800), MAIN, FRAME)


@given(st.builds(Rect, *[st.integers(-5000, 5000)] * 4))
def test_wherever_it_was_it_comes_back_in_sight(place):
    x, y, width, height = restored(place, [MAIN], FRAME)
    assert x >= 0 and x + width <= 1920 and width >= SMALLEST_WINDOW[0]
    assert y >= 45 and y + height <= 1020 and height >= SMALLEST_WINDOW[1]


@pytest.mark.parametrize(
    "written", [b"", b"[1]", b"\xff", b'{"x": 1}', b'{"x": 99999999999, "y": 0, "width": 1, "height": 1}']
)
def test_a_damaged_file_is_as_none_and_is_written_anew(tmp_path, written):
    (file := tmp_path / "window.json").write_bytes(written)
    assert read_placement(file) is None
    write_placement(file, placement := Placement(-5, 6, 1100, 700, full_screen=True))
    assert read_placement(file) == placement


def test_a_window_off_the_screen_has_exactly_the_size_that_is_asked_for():
    with closing(SdlWindow("", (3000, 2000), off_screen=True)) as sdl_window:
        assert sdl_window.renderer.output_size == (3000, 2000)


def test_the_screen_saver_may_start_and_a_held_letter_repeats():
    program = """
from tcod.cffi import lib
from engine.window.sdl_window import SdlWindow
sdl_window = SdlWindow("")
print(bool(lib.SDL_ScreenSaverEnabled()), bool(lib.SDL_GetHintBoolean(b"SDL_MAC_PRESS_AND_HOLD", True)))
sdl_window.close()
"""
    env = os.environ | {"SDL_VIDEO_DRIVER": "dummy"}
    assert subprocess.check_output([sys.executable, "-c", program], env=env, text=True).split() == ["True", "False"]
