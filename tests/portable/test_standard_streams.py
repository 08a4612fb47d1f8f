"""What the commands write into files and pipes, and how they end when that fails."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import Game

FULL_DISK = Path("/dev/full")
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
FORT = "--seed 1 --adventure toll_fort"
needs_a_full_disk = pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")


def run(command, folder, variables=(), module="game", **streams):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUNBUFFERED": ""} | dict(variables)
    streams = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-m", module, *command.split()], cwd=folder, env=env, timeout=120, **streams)


def test_a_file_gets_utf8_whatever_the_systems_encoding(home, tmp_path):
    assert "# Правила" in run("rules --lang ru", tmp_path, NO_UTF8).stdout.decode()


def test_orders_from_a_file_that_notepad_saved_are_understood(home, tmp_path):
    run(f"play --text {FORT}", tmp_path, NO_UTF8, input="сохранить\r\n".encode("utf-8-sig"))
    assert len(list(home.glob("saves/*.save"))) == 1


def test_json_can_still_be_read_in_the_systems_encoding(home, tmp_path):
    content = json.loads(run("dump --json", tmp_path, NO_UTF8).stdout.decode("ascii"))
    assert "Кобольд" in json.dumps(content, ensure_ascii=False)


@needs_a_full_disk
@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "rules",
        "dump --json",
        "verify a.run",
        "scout --seeds 1 --json",
        "sim --seeds 1..2 --jobs 2 --max-commands 1",
        f"pipe {FORT}",
        f"play --text {FORT}",
        f"host --port 0 {FORT}",
    ],
)
def test_a_full_disk_under_standard_output_is_a_write_error(home, tmp_path, command):
    Game.new(1, record=tmp_path / "a.run").close()
    with FULL_DISK.open("wb") as full:
        done = run(command, tmp_path, stdout=full)
    assert (done.returncode, done.stderr) == (2, b"Error: cannot write to standard output: No space left on device\n")
    assert not (home / "reports").exists()


@needs_a_full_disk
def test_so_it_is_when_the_error_cannot_be_written_either(home, tmp_path):
    with FULL_DISK.open("wb") as full:
        assert run("rules", tmp_path, stdout=full, stderr=full).returncode == 2
    assert not (home / "reports").exists()


@needs_a_full_disk
def test_so_it_is_in_a_small_game(tmp_path):
    with FULL_DISK.open("wb") as full:
        done = run("--help", tmp_path, module="examples.crawl", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"Error: cannot write to standard output: No space left on device\n")


def test_a_reader_that_has_left_ends_the_command_quietly(home, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = run("rules", tmp_path, stdout=pipe)
    assert (done.returncode, done.stderr) == (1, b"")


def test_wildcards_are_expanded_in_names_of_files_but_not_in_a_seed(tmp_path, monkeypatch):
    from game.cli.console import expand_wildcards

    monkeypatch.chdir(tmp_path)
    for name in ("b.run", "a.run"):
        (tmp_path / name).touch()
    typed = ["*.run", "*.save", "--seed", "*", "--name", "~"]
    assert expand_wildcards(typed) == ["a.run", "b.run", *typed[1:]]
