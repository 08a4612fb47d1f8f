"""The real program in a real window under Xvfb, with real key presses."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from engine.files.records import read_run
from engine.files.verifying import verify_run
from game.table import Table, rules_with
from game.ui.choices import menu_of
from game.view.model import ChoiceView

PATIENCE_SECONDS = 60
SCENE = (0, 0, 700, 760)
"""The part of the window with the cards, the map and the party."""

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))) and not os.environ.get("CI"),
    reason="needs Xvfb, xdotool and setxkbmap",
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
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def launch(self, *args):
        eventually(lambda: not self.picture().getbbox())
        self.game = subprocess.Popen([sys.executable, "-m", "game", *args], env=self.env, stderr=subprocess.PIPE)
        eventually(lambda: self.picture().getbbox())
        self.x("mousemove", 2, 2)

    def x(self, *args):
        return subprocess.check_output(["xdotool", *map(str, args)], env=self.env, text=True)

    def press(self, *keys):
        """Each is given time to change the picture, as a person would."""
        for key in keys:
            before = self.picture()
            self.x("key", key)
            eventually(lambda before=before: self.picture() != before)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def run(self):
        (file,) = (self.home / "runs").glob("*.run")
        return read_run(file)

    def commands(self):
        return [played.command for played in self.run().played]


@pytest.fixture
def desktop(home):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        desktop = Desktop(f":{server.stdout.readline().strip()}", home)
        yield desktop
        if desktop.game:
            desktop.game.kill()
            desktop.game.communicate()
        server.terminate()


def way_to_a_fight():
    """A seed on which taking the first row each time leads to a battle, and those commands with two blows after."""
    for seed in map(str, range(100)):
        table, commands, blows = Table.begin(rules_with(), seed, {"preset": "quick"}), [], 0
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
    desktop.press("1", "Right", "Down", *seed, "Return", *"1" * (len(commands) - 2))
    assert desktop.commands() == commands[:-2]
    in_mid_battle = desktop.picture().crop(SCENE)
    desktop.press("Escape", "Up", "Return")
    assert (desktop.game.communicate(timeout=PATIENCE_SECONDS)[1], desktop.game.returncode) == (b"", 0)

    desktop.launch()
    desktop.press("Return")
    assert desktop.picture().crop(SCENE) == in_mid_battle
    desktop.press("1")
    in_mid_battle = desktop.picture().crop(SCENE)
    desktop.game.kill()
    desktop.game.communicate()

    desktop.launch()
    desktop.press("Return")
    assert desktop.picture().crop(SCENE) == in_mid_battle
    desktop.press("F2", "1")
    assert desktop.commands() == commands
    assert verify_run(desktop.run(), rules_with(), film=True)[1] is None


def test_the_mouse_works_in_a_resized_window_and_the_keys_on_a_russian_layout(desktop):
    subprocess.run(["setxkbmap", "ru"], env=desktop.env, check=True)
    desktop.launch("--seed", "1", "--adventure", "toll_fort")
    window = desktop.x("getmouselocation").split("window:")[1].strip()
    desktop.x("windowsize", window, 1024, 640)
    eventually(lambda: desktop.picture().getbbox() == (0, 0, 1024, 640))
    desktop.x("key", 53)  # The key that is X on a Latin layout.
    assert eventually(desktop.commands) == [{"do": "explore"}]
    before = desktop.picture()
    desktop.x("mousemove", 990, 625, "click", 1)  # "Esc menu", in the corner.
    eventually(lambda: desktop.picture().crop(SCENE) != before.crop(SCENE))
    desktop.press("Up", "Return")
    assert desktop.game.wait(PATIENCE_SECONDS) == 0
