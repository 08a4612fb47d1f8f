"""Tries a folder made by `scripts.build` as a player would: copied elsewhere, with no Python to be found."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from PIL import Image

from game.net.guest import Guest
from game.net.messages import BeginGame
from scripts.build import NAME, PROJECT, ROOT

TIMEOUT_SECONDS = 300
FORT = ("--seed", "1", "--adventure", "toll_fort")
SHORT_GAMES = ("sim", "--seeds", "1..2", "--preset", "quick", "--max-commands", "60")
MOD_IMPORTS = """
import colorsys, decimal, email.mime.text, fractions, graphlib, sqlite3, statistics, wave, xml.dom.minidom
import esper, numpy.fft, numpy.linalg, numpy.ma, numpy.polynomial
assert "ё".encode("cp866") and numpy.linalg.det(numpy.eye(2)) == 1
"""
POLISH = 'msgid ""\nmsgstr "Language: pl\\n"\n\nmsgid "mine.panel"\nmsgstr "Poranki"\n'


class Player:
    """Somebody who has only the built folder. All their files are in `folder`."""

    def __init__(self, built: Path, folder: Path) -> None:
        self.folder = folder
        self._program = shutil.copytree(built, folder / "игра", symlinks=True) / NAME
        shutil.copytree(ROOT / "tests" / "golden", folder / "golden")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_", "DYLD_"))}
        own = {"PATH": "", "ENCHANTED_LAND_HOME": str(folder / "дом")}
        self._environment = kept | own | {"SDL_VIDEO_DRIVER": "dummy", "SDL_AUDIO_DRIVER": "dummy"}

    @contextmanager
    def start(self, *args: str) -> Iterator["subprocess.Popen[str]"]:
        """Start the program, and stop it afterwards."""
        pipe = subprocess.PIPE
        with subprocess.Popen(
            [self._program, *args],
            cwd=self.folder,
            env=self._environment,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *args: str, typed: str = "", status: int = 0) -> str:
        """Run the program to its end. Return what it printed, with its errors if it is meant to fail."""
        with self.start(*args) as process:
            printed, errors = process.communicate(typed, TIMEOUT_SECONDS)
        assert process.returncode == status, f"{args} ended with {process.returncode}:\n{printed}{errors}"
        return printed + errors if status else printed

    def lines(self, *args: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*args, "--json").splitlines()]


def commands(player: Player) -> None:
    assert PROJECT["version"] in player.run("--version")
    assert "verify" in player.run("--help")  # It imports every command.
    assert "Воин" in player.run("rules", "--lang", "ru")
    for needs_python in (("bench",), (*SHORT_GAMES, "--scheduler", "inproc://none")):
        (line,) = player.run(*needs_python, status=2).splitlines()
        assert "installed with Python" in line


def golden(player: Player) -> None:
    runs = [str(run) for run in player.folder.glob("golden/*.run")]
    assert runs and [line["valid"] for line in player.lines("verify", "--jobs", "1", *runs)] == [True] * len(runs)


def text(player: Player) -> None:
    assert "1. " in player.run("play", "--text", "--lang", "ru", *FORT, typed="1\nосмотр\nвыход\n")
    (played,) = player.lines("verify", "дом/runs")
    assert played["valid"] and played["commands"]


def pages(player: Player) -> None:
    player.run("print", "--seed", "Зима", "--adventure", "old_mill", "--out", "книга.html")
    player.run(*SHORT_GAMES, "--jobs", "1", "--record", "доска")
    player.run("board", "доска", "--jobs", "1", "--html", "доска.html")
    assert all("</html>" in (player.folder / page).read_text("utf-8") for page in ("книга.html", "доска.html"))


def pictures(player: Player) -> None:
    player.run("replay", "golden/castle.run", "--at", "5", "--png", "кадр.png")
    player.run("replay", "golden/castle.run", "--to", "5", "--gif", "фильм.gif")
    for name in ("кадр.png", "фильм.gif"):
        with Image.open(player.folder / name) as picture:
            assert picture.getbbox()


def sample_mod(player: Player) -> None:
    played = player.lines(*SHORT_GAMES, "--jobs", "1", "--mod", "hunger", "--record", "голод")
    verified = player.lines("verify", "--jobs", "1", "--mod", "hunger", "голод")
    assert [(line["digest"], line["modded"]) for line in verified] == [(line["digest"], True) for line in played]


def own_mod(player: Player) -> None:
    player.run("new-mod", "--castle", "keep")
    player.run("check", "keep", "--seeds", "1")
    player.run("new-mod", "дом/mods/mine")
    code = player.folder / "дом/mods/mine/rules.py"
    written = code.read_text("utf-8")
    code.write_text(written + MOD_IMPORTS, "utf-8")
    player.run("check", "mine", "--seeds", "1")
    (code.parent / "texts/pl.po").write_text(POLISH, "utf-8")
    assert "Poranki" in player.run("play", "--text", "--mod", "mine", "--lang", "pl", *FORT, typed="party\nquit\n")
    code.write_text("import random\n" + written.replace("+ 1))", "+ random.randrange(2)))"), "utf-8")
    assert "uses random" in player.run("check", "mine", "--seeds", "1", "--lang", "en", status=1)


def workers(player: Player) -> None:
    games = (*SHORT_GAMES, "--mod", "hunger")
    assert player.lines(*games, "--jobs", "2") == player.lines(*games, "--jobs", "1")
    runs = [str(run) for run in player.folder.glob("golden/*.run")]
    assert all(line["valid"] for line in player.lines("verify", "--jobs", "2", *runs))


def table(player: Player) -> None:
    with player.start("host", "--port", "0", "--json", *FORT) as host:
        assert host.stdout and host.stderr
        links = json.loads(host.stdout.readline() or host.stderr.read())
        with (
            closing(Guest(links["host_url"], "Иван", "a token of sixteen letters")) as watcher,
            player.start("join", links["url"], "--name", "Маша") as guest,
        ):
            assert guest.stderr
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while "Маша" not in watcher.roster.present:
                assert guest.poll() is None, guest.stderr.read()
                assert time.monotonic() < deadline, "the guest did not come"
                watcher.catch_up(1)
            watcher.request(BeginGame)
            watcher.apply({"do": "explore"})
            time.sleep(5)  # The guest opens its window and draws the game.
            assert guest.poll() is None, guest.stderr.read()
    assert not (player.folder / "дом/reports").exists(), "a fault was reported"


TRIALS: dict[str, Callable[[Player], None]] = {
    trial.__name__: trial for trial in (commands, golden, text, pages, pictures, sample_mod, own_mod, workers, table)
}


@click.command()
@click.argument("out", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(TRIALS)))
def main(out: Path, names: tuple[str, ...]) -> None:
    """Try OUT/enchanted-land. With no name, make every trial."""
    if not (out / NAME).is_dir():
        raise click.UsageError(f"{out} holds no build; make one with: python -m scripts.build {out}")
    has_failed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        player = Player(out / NAME, Path(scratch, "Маша и Иван"))
        for name in names or TRIALS:
            try:
                TRIALS[name](player)
                click.echo(f"{name}: ok")
            except Exception:
                click.echo(f"{name}: FAILED\n{traceback.format_exc()}")
                has_failed = True
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
