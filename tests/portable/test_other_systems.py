"""Nothing assumes Linux or UTF-8."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path, PureWindowsPath

import pytest

from game.cli.parallel import workers
from game.session.folders import as_argument, data_folder
from game.session.game_session import rules_with
from game.session.mods import find_mod

PROJECT = Path(__file__).parents[2]
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
ARENA = '[[hero]]\nclass = "воин"\n[[hazard]]\ncard = "kobold"'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("other") / "Мои игры"
    shutil.copytree(data_folder() / "mods" / "hunger", folder / "мой мод")
    (folder / "бой.toml").write_text(ARENA, "utf-8")
    return folder


def on_a_strict_system(folder, encoding, commands, **variables):
    """Each command is what is typed into it, and then its arguments. Gives the output, and the exit statuses."""
    (script := folder / f"{encoding}.json").write_text(json.dumps(commands), "ascii")
    variables |= {"PYTHONIOENCODING": encoding, "PYTHONPATH": str(PROJECT), "PYTHONWARNDEFAULTENCODING": "1"}
    variables |= {"ENCHANTED_LAND_HOME": str(folder / "дом игрока")}
    command = [sys.executable, Path(__file__).with_name("strict_system.py"), script]
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, check=False)
    out, errors = done.stdout.decode(encoding), done.stderr.decode(encoding)
    assert done.returncode == 0, errors
    return out, errors, [int(status) for status in re.findall(r"ended with (\d+)\]", out)]


def test_every_kind_of_file_is_written_and_read_with_no_utf8_and_by_the_rules_of_windows(folder):
    mod, run = ["--mod", "мой мод"], "мои забеги/1.run"
    sim = ["", "sim", "--seeds", "1", "--preset", "quick", "--max-commands", "9", "--record", "мои забеги", *mod]
    commands = [
        sim,
        sim,
        ["", "verify", run, "--film", "--json", *mod],
        ["1\nsave\n1\nsave\nquit\n", "play", "--text", "--lang", "ru", "--load", run, *mod],
        ["", "replay", run, "--png", "мой кадр.png"],
        ["", "pipe", "--seed", "1", "--record", run, *mod],
        ["", "print", "--seed", "a:b?", "--adventure", "old_mill", *mod],
        ["", "new-mod", "мой мод 2"],
        ["", "arena", "бой.toml", *mod],
    ]
    out, errors, statuses = on_a_strict_system(folder, "cp1252", commands, **NO_UTF8)
    assert statuses == [0] * 8 + [2], errors
    assert ".toml:2: hero.1.class: there is no 'voin'" in errors
    assert "Forpost" in out
    assert (folder / "мой кадр.png").is_file()
    (save, *_) = (folder / "дом игрока" / "saves").glob("*.save")
    assert on_a_strict_system(folder, "cp1252", [["quit\n", "play", "--text", "--load", str(save), *mod]], **NO_UTF8)[
        2
    ] == [0]


@pytest.mark.parametrize(
    ("encoding", "heading", "complaint"),
    [("cp1252", "Pravila", "boy.toml"), ("cp866", "Правила", "бой.toml")],
)
def test_a_console_is_given_only_what_it_can_show(folder, encoding, heading, complaint):
    mod = ["--mod", "мой мод"]
    commands = [["", "rules", "--lang", "ru", *mod], ["", "arena", "бой.toml", *mod], ["", "verify", "нет", "--json"]]
    out, errors, statuses = on_a_strict_system(folder, encoding, commands)
    assert statuses == [0, 2, 2]
    assert f"# {heading}" in out
    assert "?" not in out
    assert complaint in errors
    assert json.loads(out.splitlines()[-3])["file"] == "нет"


def test_a_zip_from_russian_windows_keeps_its_names(tmp_path, home):
    """Its names are in cp866, it may part folders with a backslash, and it says neither."""
    with zipfile.ZipFile(file := tmp_path / "мой мод.zip", "w") as archive:
        archive.writestr("mod\\pack.toml", 'id = "imp"\nversion = "1"')
        archive.writestr("mod\\art.toml", 'change.portraits.kobold.drawing = "бес.png"')
        archive.writestr("mod\\@@@.png", (data_folder() / "mods" / "dead_letters" / "art" / "blot.png").read_bytes())
    file.write_bytes(file.read_bytes().replace(b"@@@.png", "бес.png".encode("cp866")))
    assert (find_mod(file).folder / "бес.png").is_file()
    assert rules_with([file]).content.checked["portraits"]["kobold"]["drawing"].startswith("data:image/png")


def test_a_path_to_copy_is_quoted_as_the_shell_takes_it(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert as_argument(PureWindowsPath(r"C:\Мои игры\a.run")) == r'"C:\Мои игры\a.run"'
    assert as_argument(PureWindowsPath(r"C:\Игры\a.run")) == r"C:\Игры\a.run"


def test_workers_are_spawned_and_no_more_than_windows_can_wait_for(monkeypatch):
    def refuse(_pool, count, context, _initializer):
        raise LookupError(count, context.get_start_method())

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", refuse)
    with pytest.raises(LookupError, match="61, 'spawn'"):
        list(workers.for_each_seed(str, range(500), 128))


def test_the_projects_own_files_can_be_checked_out_anywhere():
    from strict_system import REFUSED_NAME

    tops = ("data", "docs", "engine", "examples", "game", "scripts", "tests")
    paths = [path.relative_to(PROJECT) for top in tops for path in (PROJECT / top).rglob("*")]
    assert [path for path in paths if REFUSED_NAME.search(path.name) or len(str(path)) > 120] == []
    assert len({str(path).lower() for path in paths}) == len(paths)
