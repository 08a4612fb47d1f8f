"""The real program in a real window under Xvfb, with real key presses."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from engine.window.drawing.geometry import Metrics
from game.client.choices import menu_of
from game.client.model import ChoiceView
from game.session.game_session import GameSession, rules_with
from game.ui.window.games import resume_game
from game.ui.window.look.palette import THEME

PATIENCE_SECONDS = 60
STANDING = ((0, 0, 1280, 26), (0, 26, 720, 48), (0, 730, 720, 776), (730, 640, 1280, 776))
"""The place, the round, the heroes' risk points and the choices. The marks of the last blow are not brought back."""
DIGIT_1, KEY_H, KEY_L, KEY_X, KEY_M, NUM_LOCK, NUMPAD_4, NUMPAD_6 = 10, 43, 46, 53, 58, 77, 83, 85
"""X's numbers for the keys that have these signs on a US keyboard."""

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap", "openbox"))) and not os.environ.get("CI"),
    reason="needs Xvfb, xdotool, setxkbmap and openbox",
)


def eventually(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return seen


class Desktop:
    def __init__(self, display, home):
        self.display, self.home, self.game = display, home, None
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LANGUAGE": "en"}
        self.manager = None
        self.settings(animation=False)

    def settings(self, **chosen):
        self.home.mkdir(exist_ok=True)
        (self.home / "settings.json").write_text(json.dumps({"hints": False, **chosen}))

    def layout(self, name):
        self.x("key", "Shift_L")  # The keyboard that xdotool types on is made at its first key.
        subprocess.run(["setxkbmap", name], env=self.env, check=True)

    def manage_windows(self):
        """Full screen is granted by a window manager."""
        ready = self.home / "managed"
        command = ["openbox", "--sm-disable", "--startup", f"touch {ready}"]
        self.manager = subprocess.Popen(command, env=self.env | {"HOME": str(self.home)}, stderr=subprocess.DEVNULL)
        eventually(ready.exists)

    def launch(self, *args):
        eventually(lambda: not self.picture().getbbox())
        self.game = subprocess.Popen([sys.executable, "-m", "game", *args], env=self.env, stderr=subprocess.PIPE)
        eventually(lambda: THEME.accent in [colour for _, colour in self.picture().getcolors(2**24)])
        self.x("mousemove", 2, 2)
        self.settle()

    def x(self, *args):
        return subprocess.check_output(["xdotool", *map(str, args)], env=self.env, text=True)

    def press(self, *keys):
        """Each is given time to change the picture, as a person would."""
        for key in keys:
            before = self.picture()
            self.x("key", key)
            eventually(lambda before=before: self.picture() != before)
            self.settle()

    def settle(self):
        """A picture may be taken while a frame is half on the screen."""
        eventually(lambda: self.picture() == (time.sleep(0.05) or self.picture()))

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def standing(self):
        return list(map(self.picture().crop, STANDING))

    def run(self):
        (file,) = (self.home / "runs").glob("*.run")
        return read_run(file)

    def commands(self):
        return [played.command for played in self.run().played]


@pytest.fixture
def desktop(home, request):
    width, height = getattr(request, "param", (1280, 800))
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        desktop = Desktop(f":{server.stdout.readline().strip()}", home)
        yield desktop
        for program in filter(None, (desktop.game, desktop.manager)):
            program.kill()
            program.communicate()
        server.terminate()


def way_to_a_fight():
    """A seed on which taking the first row each time leads to a battle, and those commands with two blows after."""
    for seed in map(str, range(100)):
        table, commands, blows = GameSession.begin(rules_with(), seed, {"preset": "quick"}), [], 0
        while len(commands) < 15 and (view := table.view()).prompt:
            row = menu_of(view.prompt).entries[0]
            if not isinstance(row, ChoiceView) or row.barred or row.warning or row.fields:
                break
            commands.append(row.command)
            table.apply(row.command)
            blows = blows + 1 if row.command["do"] == "strike" else 0
            if blows == 3:
                return seed, commands
    raise AssertionError("no seed starts with a fight")


def test_a_new_game_a_fight_quit_and_continue(desktop):
    seed, commands = way_to_a_fight()
    desktop.launch()
    desktop.press("1", "Right", "Right", "Down", *seed, "Return", *"1" * (len(commands) - 2))
    assert desktop.commands() == commands[:-2]
    in_mid_battle = desktop.standing()
    desktop.press("Escape", "Up", "Return")
    assert (desktop.game.communicate(timeout=PATIENCE_SECONDS)[1], desktop.game.returncode) == (b"", 0)

    desktop.launch()
    desktop.press("Return")
    assert desktop.standing() == in_mid_battle
    desktop.press("1")
    in_mid_battle = desktop.standing()
    desktop.game.kill()
    desktop.game.communicate()

    desktop.launch()
    desktop.press("Return")
    assert desktop.standing() == in_mid_battle
    desktop.press("F2", "c", "Escape", "Escape", "F10", "7", "Escape", "Escape", "Escape", "1")
    assert desktop.commands() == commands
    assert verify_run(desktop.run(), rules_with(), film=True)[1] is None


def enter_the_fort(desktop):
    desktop.launch("--seed", "1", "--adventure", "toll_fort")


def test_keys_pressed_while_the_world_is_made_and_the_dice_fall_all_count(desktop):
    seed, commands = way_to_a_fight()
    desktop.settings(animation=True)
    desktop.launch()
    desktop.x("key", "--delay", 30, DIGIT_1, "Right", "Right", "Down", *seed, "Return", *[DIGIT_1] * len(commands))
    eventually(lambda: any(desktop.home.glob("runs/*.run")) and len(desktop.commands()) >= len(commands))
    assert desktop.commands() == commands
    assert verify_run(desktop.run(), rules_with(), film=True)[1] is None


@pytest.mark.parametrize(("at_launch", "in_play"), [("ru", "ru"), ("ua", "ua"), ("us", "ru")])
def test_letter_keys_work_on_a_cyrillic_layout(desktop, at_launch, in_play):
    desktop.layout(at_launch)
    enter_the_fort(desktop)
    desktop.layout(in_play)
    desktop.press(KEY_M, KEY_M, KEY_L, KEY_H, KEY_X)
    assert [tuple(command.values()) for command in desktop.commands()] == [
        ("step", 1, 0),
        ("step", -1, 0),
        ("explore",),
    ]


def test_a_name_is_typed_in_both_alphabets_and_each_key_acts_once(desktop):
    desktop.launch("--seed", "7", "--preset", "adventure")
    desktop.press(DIGIT_1, "Return", f"shift+{KEY_L}")
    desktop.layout("ru")
    desktop.press(KEY_X, KEY_H, DIGIT_1, "Return")
    assert [command["name"] for command in desktop.commands()] == ["Lчр1"]


def test_digits_and_the_question_mark_work_on_azerty(desktop):
    desktop.layout("fr")
    enter_the_fort(desktop)
    before = desktop.picture()
    desktop.press(f"shift+{KEY_M}")  # There it is the question mark.
    helped = desktop.picture()
    desktop.press("Escape")
    assert desktop.picture() == before
    desktop.press("F1")
    assert desktop.picture() == helped
    desktop.press("Escape", DIGIT_1)
    assert desktop.commands() == [{"do": "explore"}]


def test_the_numpad_moves_with_num_lock_on_and_off(desktop):
    enter_the_fort(desktop)
    desktop.press(NUMPAD_6)
    desktop.x("key", NUM_LOCK)
    desktop.press(NUMPAD_4)
    assert [(command["do"], command["dx"]) for command in desktop.commands()] == [("step", 1), ("step", -1)]


@pytest.mark.parametrize("desktop", [(2560, 1600)], indirect=True)
@pytest.mark.parametrize(
    ("change", "size", "density"), [("resize", (1024, 640), 1), ("full", (2560, 1600), 1), ("dense", (2560, 1600), 2)]
)
def test_a_click_lands_on_the_tile_under_the_pointer(desktop, shell, change, size, density):
    desktop.env["SDL_VIDEO_X11_SCALING_FACTOR"] = str(density)
    if change == "full":
        desktop.manage_windows()
    enter_the_fort(desktop)
    if change == "resize":
        window = desktop.x("mousemove", 1280, 800, "getmouselocation").split("window:")[1].strip()
        desktop.x("windowmove", window, 0, 0, "windowsize", window, *size)
    elif change == "full":
        desktop.x("key", "F11")
    eventually(lambda: desktop.picture().getbbox() == (0, 0, *size))

    metrics = shell.stage.metrics = Metrics.fitting(*size, density)
    assert metrics.cell_height >= 16 * density
    shell.switch("hints")
    resume_game(shell, GameSession.begin(shell.rules, "1", {"adventure": "toll_fort"}))
    shell.stage.draw()
    camera, (x, y) = shell.stage.screens[-1].map.camera, shell.game_session.view().map.party
    panel = metrics.pixels(camera.rect)
    corner = panel.x + (x + 2 - camera.left) * camera.side, panel.y + (y - camera.top) * camera.side
    desktop.x("mousemove", corner[0] + camera.side - 2, corner[1] + camera.side - 2)
    eventually(lambda: desktop.picture().getpixel(corner) == THEME.bright)  # The mark on the tile that is pointed at.
    desktop.x("click", 1)
    eventually(desktop.commands)
    desktop.press("F1")  # By then a click that counted twice would have been recorded.
    assert desktop.commands() == [{"do": "walk", "x": x + 2, "y": y}]


def quit_and_launch_again(desktop):
    desktop.game.send_signal(signal.SIGINT)
    assert (desktop.game.communicate(timeout=PATIENCE_SECONDS)[1], desktop.game.returncode) == (b"", 0)
    desktop.launch()


def outline(desktop):
    """The window with its frame: left, top, right and bottom."""
    return desktop.picture().getbbox()


def inside(desktop):
    lines = desktop.x("getactivewindow", "getwindowgeometry", "--shell").split()
    return tuple(int(line.partition("=")[2]) for line in lines if line.startswith(("WIDTH", "HEIGHT")))


@pytest.mark.parametrize("desktop", [(1920, 1080)], indirect=True)
def test_size_place_and_full_screen_are_remembered(desktop):
    desktop.manage_windows()
    desktop.launch()
    desktop.x("getactivewindow", "windowsize", 1100, 700, "windowmove", 150, 90)
    eventually(lambda: inside(desktop) == (1100, 700) and outline(desktop)[0] < 160)
    desktop.settle()
    moved = outline(desktop)
    quit_and_launch_again(desktop)
    assert outline(desktop) == moved
    desktop.x("key", "F11")
    eventually(lambda: inside(desktop) == (1920, 1080))
    quit_and_launch_again(desktop)
    assert inside(desktop) == (1920, 1080)
    desktop.x("key", "F11")
    eventually(lambda: outline(desktop) == moved)


@pytest.mark.parametrize("desktop", [(1920, 1080)], indirect=True)
@pytest.mark.parametrize("scale", ["1", "1.5"])
def test_the_whole_frame_is_on_the_screen_at_any_scale_though_the_last_monitor_has_gone(desktop, scale):
    desktop.env["SDL_VIDEO_X11_SCALING_FACTOR"] = scale
    if scale == "1":
        (desktop.home / "window.json").write_text('{"x": 2000, "y": 100, "width": 2400, "height": 1300}')
    desktop.manage_windows()
    desktop.launch()
    (left, top, right, bottom), (width, height) = outline(desktop), inside(desktop)
    assert 1800 < width <= right - left
    assert 1000 < height < bottom - top - 10  # The rest is the title bar.
