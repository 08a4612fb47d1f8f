"""start.py in a folder whose name the system's encoding cannot hold. pip is left out, as it needs the network."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The names of start.py, in a checkout of a game that prints one word."""
    root, call = tmp_path / "Маша и Иван", subprocess.call
    (root / "game").mkdir(parents=True)
    (root / "game" / "__main__.py").write_text("print('started')")
    (root / "pyproject.toml").touch()
    names = runpy.run_path(shutil.copy(Path(__file__).parents[2] / "start.py", root))

    def without_pip(command, **_options):
        if "venv" in command:
            return call([*command, "--without-pip"])
        # pip runs in the environment, which must be able to start.
        return call([names["PYTHON"], "-c", ""], env=os.environ | NO_UTF8) or write_as_hatchling_does(root)

    monkeypatch.setattr(subprocess, "call", without_pip)
    return names


def write_as_hatchling_does(root):
    (packages,) = {path.resolve() for path in (root / ".venv").rglob("site-packages")}
    (packages / "_editable_impl_enchanted_land.pth").write_text(str(root), "utf-8")


def said_by_the_game(start):
    command = [start["PYTHON"], "-P", "-m", "game"]
    return subprocess.run(command, env=os.environ | NO_UTF8, capture_output=True, text=True).stdout


def test_the_game_starts_in_a_cyrillic_folder(start):
    start["set_up"]("")
    assert said_by_the_game(start) == "started\n"


@pytest.mark.parametrize("is_updated", [False, True])
def test_an_environment_that_could_not_start_is_mended(start, is_updated):
    start["set_up"]("")
    write_as_hatchling_does(start["ROOT"])
    if is_updated:
        (start["ROOT"] / "pyproject.toml").write_text("# another version")
    start["set_up"]("")
    assert said_by_the_game(start) == "started\n"
