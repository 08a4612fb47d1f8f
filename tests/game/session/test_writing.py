"""Every command writes its files in one way, which destroys nothing."""

import errno
import os
import stat
import sys
import threading

import pytest
from click.testing import CliRunner

from engine.errors import WriteError
from engine.storage.runs.reader import RunFile
from game import Game
from game.cli import commands

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it has no links or pipes among ordinary files")
FORT = ["--adventure", "toll_fort"]


def run_command(*words, typed=""):
    return CliRunner().invoke(commands, list(map(str, words)), input=typed)


@pytest.fixture(scope="module")
def won(tmp_path_factory):
    folder = tmp_path_factory.mktemp("won")
    assert "1 won" in run_command("sim", "--seeds", 1, "--jobs", 1, "--record", folder, *FORT).output
    return folder / "1.run"


@pytest.fixture
def writers(won):
    """For each kind of file, a function that writes one and returns whether that was done."""

    def save(file):
        with Game.new("1", adventure="toll_fort") as game:
            try:
                game.save(file)
            except WriteError:
                return False
        return True

    def by(*words):
        return lambda file: {0: True, 2: False}[run_command(*words, file).exit_code]

    return {
        "run": by("pipe", "--seed", 2, *FORT, "--record"),
        "save": save,
        "lss": by("splits", won),
        "html": by("print", "--seed", 1, *FORT, "--out"),
        "png": by("replay", won, "--png"),
    }


KINDS = ["run", "save", "lss", "html", "png"]


@pytest.mark.parametrize("kind", KINDS)
def test_no_output_replaces_a_file_of_another_kind(writers, won, tmp_path, kind):
    others = {"notes.txt": b"my notes", "best.run": won.read_bytes(), f"misnamed.{kind}": won.read_bytes()}
    if kind == "run":
        assert writers["save"](tmp_path / "a.save")
        others = {"notes.txt": b"my notes", "a.save": (tmp_path / "a.save").read_bytes()}
    for name, data in others.items():
        (file := tmp_path / name).write_bytes(data)
        assert (writers[kind](file), file.read_bytes()) == (False, data)
    assert {file.name for file in tmp_path.iterdir()} == set(others)


@pytest.mark.parametrize("kind", KINDS)
def test_a_script_may_write_to_one_name_twice_and_over_an_empty_file(writers, tmp_path, kind):
    (file := tmp_path / "out").touch()
    assert [writers[kind](file), writers[kind](file), file.stat().st_size > 0] == [True] * 3


def test_an_unknown_file_with_the_right_suffix_is_kept(writers, tmp_path):
    (file := tmp_path / "a.save").write_bytes(b"damaged")
    assert writers["save"](file) and writers["save"](file) and writers["save"](file)
    assert b"damaged" in [one.read_bytes() for one in tmp_path.iterdir()]


def test_every_run_that_is_recorded_over_is_kept(tmp_path):
    for seed in "123":
        assert run_command("pipe", "--seed", seed, *FORT, "--record", tmp_path / "p.run").exit_code == 0
    seeds = {file.name: RunFile(file).outline.header.setup.seed for file in tmp_path.iterdir()}
    assert seeds == {"p.run.previous": "1", "p.run.previous-2": "2", "p.run": "3"}


def test_sim_keeps_the_run_that_was_there(won, tmp_path):
    (tmp_path / "1.run").write_bytes(won.read_bytes())
    run_command("sim", "--seeds", 1, "--jobs", 1, "--max-commands", 3, "--record", tmp_path, *FORT)
    assert RunFile(tmp_path / "1.run").outline.summary.commands == 3
    assert (tmp_path / "1.run.previous").read_bytes() == won.read_bytes()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failure_leaves_the_old_file_whole(writers, tmp_path, monkeypatch, kind, failing):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file = tmp_path / f"a.{kind}"
    assert writers[kind](file)
    before = file.read_bytes()
    monkeypatch.setattr(os, failing, fail)
    assert (writers[kind](file), file.read_bytes(), list(tmp_path.iterdir())) == (False, before, [file])


@posix_only
@pytest.mark.parametrize("kind", KINDS)
def test_a_link_is_followed_and_the_mode_is_kept(writers, tmp_path, kind):
    (target := tmp_path / "target").touch(0o640)
    (link := tmp_path / "link").symlink_to(target)
    assert writers[kind](link)
    assert (link.is_symlink(), target.stat().st_size > 0, stat.S_IMODE(target.stat().st_mode)) == (True, True, 0o640)


@posix_only
def test_a_save_in_a_linked_folder_finds_its_run(tmp_path):
    (far := tmp_path / "far" / "away").mkdir(parents=True)
    (tmp_path / "saves").symlink_to(far)
    with Game.new("1", adventure="toll_fort", record=tmp_path / "a.run") as game:
        game.save(tmp_path / "saves" / "a.save")
    with Game.load(tmp_path / "saves" / "a.save") as game:
        game.apply(game.choices()[0])
    assert RunFile(tmp_path / "a.run").outline.summary.commands == 1


@posix_only
def test_a_pipe_is_written_through_but_takes_no_run(writers, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert (writers["run"](pipe), pipe.is_fifo()) == (False, True)
    heard = []
    (reader := threading.Thread(target=lambda: heard.append(pipe.read_bytes()), daemon=True)).start()
    assert (writers["lss"](pipe), pipe.is_fifo()) == (True, True)
    reader.join()
    assert heard[0].endswith(b"</Run>\n")


def test_a_file_that_a_scanner_holds_for_a_moment_is_written(writers, tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, os.replace

    def held(*names):
        if refusals:
            raise refusals.pop()
        replace(*names)

    monkeypatch.setattr(os, "replace", held)
    assert (writers["save"](tmp_path / "a.save"), refusals) == (True, [])


@posix_only
def test_a_folder_is_synced_after_a_rename(writers, tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda open_file: synced.append((os.fstat(open_file).st_ino, file.exists())))
    file = tmp_path / "new" / "a.save"
    assert writers["save"](file)
    assert synced == [(file.stat().st_ino, False), (file.parent.stat().st_ino, True), (tmp_path.stat().st_ino, True)]
