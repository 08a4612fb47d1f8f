"""What `scripts.build` decides. The folder itself is tried by `scripts.try_build`."""

import sys

import click
import pytest
from click.testing import CliRunner

from game.cli import MODULE_OF_COMMAND
from scripts.build import INNER, NAME, modules
from scripts.build.__main__ import main
from scripts.build.replacing import put_in_place


def build(out, words):
    (inner := out / "scratch" / INNER).mkdir(parents=True)
    (inner / f"{words}.txt").write_text(words)
    put_in_place(inner.parent, out / NAME)


def test_a_build_replaces_the_last_one_and_nothing_beside_it(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    build(tmp_path, "old")
    build(tmp_path, "new")
    assert sorted(file.name for file in tmp_path.rglob("*.txt")) == ["new.txt", "notes.txt"]


@pytest.mark.parametrize("name", ["my.save", f"{INNER}/old.txt"])
def test_a_build_that_was_added_to_or_edited_is_kept(tmp_path, name):
    build(tmp_path, "old")
    (tmp_path / NAME / name).write_text("mine")
    with pytest.raises(click.ClickException, match="is not from a build"):
        build(tmp_path, "new")
    assert (tmp_path / NAME / name).read_text() == "mine"


@pytest.mark.parametrize("name", [NAME, f"{NAME}/README.md"])
def test_something_else_of_the_same_name_is_refused_at_once(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "Move it" in CliRunner().invoke(main, [str(tmp_path)]).output


def test_without_pyinstaller_it_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    result = CliRunner().invoke(main, [str(tmp_path)])
    assert (result.exit_code, ".[build]" in result.output) == (1, True)


def test_commands_and_the_standard_library_are_built_in_and_tools_are_not():
    included, excluded = set(modules.included()), set(modules.excluded())
    assert {f"game.cli.subcommands.{module}" for module in MODULE_OF_COMMAND.values()} <= included
    assert {"graphlib", "xml.dom.minidom", "encodings.cp866"} <= included
    assert {"tkinter", "pytest"} <= excluded
    assert excluded.isdisjoint({*included, "numpy", "esper", "cffi"})
