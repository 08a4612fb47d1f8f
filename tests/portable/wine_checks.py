"""The installed game, run by Python for Windows under Wine. `.ci/windows` sets that up and runs these."""

import contextlib
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import ImageChops, ImageGrab

from engine.storage.runs.reader import read_run
from game.net.guest import Guest
from game.net.messages import BeginGame
from game.ui.window.look.palette import THEME

TIMEOUT_SECONDS = 300
FORT = ("--seed", "1", "--adventure", "toll_fort")
OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<margins><bottom>60</bottom></margins>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>"""
"""The margin stands for a task bar. Without it, Wine takes a window that fills the screen for full screen."""
FRAME_AND_WORK_AREA = """
import ctypes, ctypes.wintypes, json
from engine.window.sdl_window import SdlWindow
sdl_window, user, frame, work = SdlWindow("frame"), ctypes.windll.user32, ctypes.wintypes.RECT(), ctypes.wintypes.RECT()
user.GetWindowRect(user.FindWindowW(None, "frame"), ctypes.byref(frame))
user.SystemParametersInfoW(0x30, 0, ctypes.byref(work), 0)
print(json.dumps([[rect.left, rect.top, rect.right, rect.bottom] for rect in (frame, work)]))
sdl_window.close()
"""
PLAY_SAVE_AND_LOAD = """
from game import Game
game = Game.new(seed="Зима", options={"adventure": "toll_fort"})
game.apply({"do": "explore"})
game.save("привал.save")
game.save("привал.save")
assert Game.load("привал.save").digest() == game.digest()
print(game.digest())
"""


def eventually(look):
    deadline = time.monotonic() + TIMEOUT_SECONDS / 2
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return seen


def has_text(picture):
    return THEME.accent in [colour for _, colour in picture.getcolors(2**24)]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """Starts Python for Windows in `folder`. Its streams are pipes: Wine gives Python no handle for a Linux file."""

    def __init__(self, folder, display):
        kept = Path(os.environ["WINE_CHECKS_FOLDER"])
        self.folder, self.home, self.display, self.started = folder, folder / "дом", display, []
        self.python = kept / "python" / "python.exe"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
            "DISPLAY": display,
            "LOCPATH": str(kept / "locales"),
            "LC_ALL": "ru_RU.UTF-8",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # numpy needs the real ucrtbase.
            "WINEPATH": ";".join(map(windows_path, (kept / "python", kept / "python" / "Library" / "bin"))),
            "ENCHANTED_LAND_HOME": windows_path(self.home),
            "SDL_AUDIO_DRIVER": "dummy",
            "SDL_RENDER_DRIVER": "direct3d",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": "file:///Z:" + (kept / "wheels").as_uri().removeprefix("file://"),
        }

    def start(self, *args):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", self.python, *args]
        self.started.append(subprocess.Popen(command, cwd=self.folder, env=self.env, process_group=0, **pipes))
        return self.started[-1]

    def run(self, *args, typed=""):
        out, errors = (program := self.start(*args)).communicate(typed.encode(), TIMEOUT_SECONDS)
        assert program.returncode == 0, errors.decode(errors="replace")
        return out.decode().replace("\r\n", "\n")

    def x(self, *args):
        return subprocess.check_output(["xdotool", *map(str, args)], env=self.env, text=True).strip()

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def open_window(self, *args):
        """Return the game and the id of its window, once that is drawn."""
        self.home.mkdir(exist_ok=True)
        (self.home / "settings.json").write_text('{"animation": false, "hints": false}')
        eventually(lambda: not self.picture().getbbox())
        game = self.start("-m", "game", *args)
        eventually(lambda: game.poll() is not None or has_text(self.picture()))
        assert game.poll() is None, game.stderr.read().decode(errors="replace")
        return game, self.x("getactivewindow")

    def place(self, window, x, y, width, height):
        self.x("windowsize", window, width, height, "windowmove", window, x, y)
        eventually(lambda: self.picture().getbbox() == (x, y, x + width, y + height))

    def settled_picture(self):
        return eventually(lambda: (first := self.picture()) == (time.sleep(1) or self.picture()) and first)


@pytest.fixture(scope="module")
def display(tmp_path_factory):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        name, ready = f":{server.stdout.readline().strip()}", tmp_path_factory.mktemp("openbox") / "ready"
        env = os.environ | {"DISPLAY": name, "HOME": str(ready.parent)}
        (config := ready.with_name("rc.xml")).write_text(OPENBOX)
        command = ["openbox", "--sm-disable", "--config-file", config, "--startup", f"touch {ready}"]
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as manager:
            try:
                eventually(ready.exists)
                yield name
            finally:
                manager.kill()
                server.terminate()


@pytest.fixture(scope="module")
def wine_is_running(display, tmp_path_factory):
    """The first program starts Wine's services, which inherit its pipes and would keep a test waiting on them."""
    program = "import ctypes; print(ctypes.windll.user32.GetDesktopWindow(), flush=True); input()"
    first = Windows(tmp_path_factory.mktemp("first"), display).start("-c", program)
    first.stdout.readline()
    yield
    first.kill()


@pytest.fixture
def windows(tmp_path, display, wine_is_running):
    # The second byte of "И" in UTF-8 is no letter in Windows-1251, so a wrong decoding fails outright.
    (folder := tmp_path / "Маша и Иван").mkdir()
    yield (windows := Windows(folder, display))
    for program in windows.started:
        if program.poll() is None:
            os.killpg(program.pid, signal.SIGKILL)
            program.wait()


def on_linux(windows, *args):
    env = os.environ | {"ENCHANTED_LAND_HOME": str(windows.folder / "linux"), "PYTHONUTF8": "1"}
    return subprocess.check_output([sys.executable, *args], cwd=windows.folder, env=env).decode()


def test_it_is_a_russian_windows(windows):
    assert windows.run("-c", "import sys; print(sys.platform, sys.stdout.encoding)") == "win32 cp1251\n"


def test_a_bots_whole_game_is_the_same_as_on_linux(windows):
    sim = ("-m", "game", "sim", "--seeds", "1", "--preset", "quick", "--json")
    played = json.loads(windows.run(*sim, "--record", "забеги"))
    assert played["outcome"] in ("won", "lost")
    assert played == json.loads(on_linux(windows, *sim))
    assert json.loads(on_linux(windows, "-m", "game", "verify", "--json", "забеги/1.run"))["valid"]


def test_a_wildcard_names_several_runs(windows):
    # One job, because Python's own pool of processes hangs under Wine 8.
    windows.run("-m", "game", "sim", "--seeds", "1..2", "--jobs", "1", "--max-commands", "9", "--record", "забеги")
    verdicts = windows.run("-m", "game", "verify", "--json", "забеги\\*.run")
    assert [json.loads(line)["valid"] for line in verdicts.splitlines()] == [True, True]


def test_a_seed_is_no_wildcard(windows):
    (windows.folder / "a1").touch()
    windows.run("-m", "game", "pipe", "--seed", "a?", "--record", "a.run")
    assert read_run(windows.folder / "a.run").header.setup.seed == "a?"


def test_a_save_is_loaded_on_both_systems(windows):
    digest = windows.run("-c", PLAY_SAVE_AND_LOAD)
    assert on_linux(windows, "-c", "from game import Game; print(Game.load('привал.save').digest())") == digest


def test_output_to_a_file_is_utf8(windows):
    into_a_file = "import subprocess, sys; subprocess.run(sys.orig_argv[:1] + sys.argv[1:], stdout=open('out', 'wb'))"
    rules = ("-m", "game", "rules", "--lang", "ru")
    windows.run("-c", into_a_file, *rules)
    assert (windows.folder / "out").read_text("utf-8") == on_linux(windows, *rules)


def test_a_reader_that_leaves_early_is_no_fault(windows):
    rules = windows.start("-m", "game", "rules")
    rules.stdout.close()
    assert (rules.stderr.read(), rules.wait(TIMEOUT_SECONDS)) == (b"", 1)


def test_the_frame_fits_the_screen(windows):
    frame, work = json.loads(windows.run("-c", FRAME_AND_WORK_AREA))
    assert work[0] <= frame[0] < frame[2] <= work[2] == 1920
    assert work[1] <= frame[1] < frame[3] <= work[3] == 1080 - 60


def test_a_key_makes_a_move_and_the_window_comes_back_where_it_was(windows):
    game, window = windows.open_window(*FORT)
    windows.x("key", "Right")
    (run,) = windows.home.glob("runs/*.run")
    assert eventually(lambda: [played.command for played in read_run(run).played]) == [{"do": "step", "dx": 1, "dy": 0}]
    windows.place(window, 200, 100, 1400, 900)
    windows.settled_picture()
    windows.x("key", "alt+F4")
    assert (game.communicate(timeout=TIMEOUT_SECONDS)[1], game.returncode) == (b"", 0)
    windows.open_window()
    assert windows.settled_picture().getbbox() == (200, 100, 1600, 1000)


def test_text_outlives_a_resize_under_direct3d_9(windows):
    _, window = windows.open_window(*FORT)
    pictures = []
    for width in (1400, 1401, 1400):  # The same grid of text, so nothing but the loss of textures calls for new ones.
        windows.place(window, 0, 0, width, 900)
        pictures.append(windows.settled_picture())
        assert has_text(pictures[-1])
    assert ImageChops.difference(pictures[0], pictures[2]).getbbox() is None


def play_at_a_host_and_stop_it(windows, *program):
    host = windows.start(*program, "host", "--port", "0", "--json", *FORT)
    line = host.stdout.readline()
    assert line, host.stderr.read().decode(errors="replace")
    link = json.loads(line)["host_url"]
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", urlsplit(link).port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # Closing now resets.
    with contextlib.closing(Guest(link, "Маша", "a token of sixteen letters")) as guest:
        guest.request(BeginGame)
        guest.apply({"do": "explore"})
    os.killpg(host.pid, signal.SIGINT)  # Wine makes it a Ctrl-C, for every process as a console does.
    assert (host.communicate(timeout=TIMEOUT_SECONDS / 5)[1], host.returncode) == (b"", 0)
    (run,) = windows.home.glob("runs/*.run")
    assert [played.command for played in read_run(run).played] == [{"do": "explore"}]


def test_a_host_outlives_resets_serves_a_guest_and_ends_on_ctrl_c(windows):
    play_at_a_host_and_stop_it(windows, "-m", "game")


def test_start_py_sets_up_and_starts_in_a_cyrillic_folder(windows):
    shutil.copytree(os.environ["WINE_CHECKS_CHECKOUT"], windows.folder / "игра")
    assert "version" in windows.run("игра\\start.py", "--version")
    play_at_a_host_and_stop_it(windows, "игра\\start.py")
