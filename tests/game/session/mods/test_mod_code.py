"""What the game does for a mod's code, and what it does when that code is wrong."""

import ast
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import engine
import game
from engine import RuleError
from game import Game, LoadError
from game.cli import commands

PROJECT = Path(__file__).parents[4]
CAMP = {"do": "camp"}
MOD = """
from dataclasses import dataclass
from engine import *
from game import *

@component("pals.Pal"{label})
@dataclass(frozen=True)
class Pal:
    friend: Entity
    {field}

class PalSystem(System):
    @on({event})
    def handle(self, world, event):
        first, second, *_ = living(world)
{body}

    @on(Showing)
    def show(self, world, showing):
        for hero, pal in world.every(Pal):
            showing.panels.append(Panel(name_of(world, pal.friend), [PanelRow(text(repr(pal)))]))

def setup(registry):
    registry.add(Pal, PalSystem)
"""
BEFRIEND = "world.set(first, Pal(second))"


@pytest.fixture(scope="module")
def write_mod(tmp_path_factory):
    """Always in one folder, so that the packs are compiled once."""

    def write(body=BEFRIEND, *, field="years: int = 1", label="", event="NewDay", version="2"):
        (folder := tmp_path_factory.getbasetemp() / "pals").mkdir(exist_ok=True)
        (folder / "pack.toml").write_text(f'id = "pals"\nversion = "{version}"\ncode = "pals.py"')
        code = MOD.format(body=textwrap.indent(body, " " * 8), field=field, label=label, event=event)
        (folder / "pals.py").write_text(code)
        return folder

    return write


def at_camp(mod, **others):
    started = Game.new(seed=1, preset="quick", mods=[mod], **others)
    started.apply(started.choices()[0])
    return started


@pytest.fixture
def saved(write_mod, tmp_path):
    """A save and its run, from version 2 of the mod."""
    with at_camp(write_mod(label=", version=2"), record=tmp_path / "a.run") as played:
        played.apply(CAMP)
        played.save(tmp_path / "a.save")
    return tmp_path / "a.save"


@pytest.mark.parametrize(
    "field", ["load: float", "load: list[int]", "load: tuple[tuple[Entity, int], ...]", "load: Hero | RiskPoints"]
)
def test_a_component_that_cannot_be_stored_is_refused_by_its_field(write_mod, field):
    with pytest.raises(ValueError, match=r"pals\.Pal\.load cannot be stored"):
        Game.new(mods=[write_mod(field=field)])


@pytest.mark.parametrize(("field", "cause"), [("years = unknown", "NameError"), ("years = = 1", "SyntaxError")])
def test_code_that_cannot_be_loaded_gives_its_mod_and_its_line(write_mod, field, cause):
    with pytest.raises(ValueError, match=rf"pals\.py:10: 'pals' cannot be set up: {cause}"):
        Game.new(mods=[write_mod(field=field)])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("world.get(second, Hazard)", "has no Hazard"),
        ("world.set(first, Pal(second, 0.5))", "pals.Pal.years is int, and cannot hold 0.5"),
        ("world.set(first, Pal(second, 10**30))", "pals.Pal.years is int"),
        ("world.set(first, Pal(99999))", "entity 99999, which does not exist"),
        ("wound(world, first, 0.5)", "base.RiskPoints.now is int"),
        ("world.tell('Good morning')", "tell takes text"),
    ],
)
def test_a_fault_in_a_mod_names_it_and_leaves_the_game_as_it_was(write_mod, tmp_path, body, cause):
    with at_camp(write_mod(f"{BEFRIEND}\n{body}"), record=tmp_path / "a.run") as played:
        before = played.digest(), played.view(), (tmp_path / "a.run").read_bytes()
        with pytest.raises(RuleError, match=rf"the mod 'pals' failed in PalSystem.handle \(pals.py:17\): .*{cause}"):
            played.apply(CAMP)
        assert (played.digest(), played.view(), (tmp_path / "a.run").read_bytes()) == before


@pytest.mark.parametrize(
    ("event", "body"),
    [("Begin", "1 / 0"), ("Offer", "1 / 0"), ("Showing", BEFRIEND), ("Showing", "Panel('Pals', [])")],
)
def test_a_fault_at_the_start_or_in_looking_names_the_mod_too(write_mod, event, body):
    with pytest.raises(RuleError, match="the mod 'pals' failed in PalSystem"):
        at_camp(write_mod(body, event=event)).view()


def test_a_migration_brings_a_component_up_with_its_reference(saved, write_mod):
    label = ', version=3, migrations={2: lambda old: {"friend": old["friend"], "months": 12 * old["years"]}}'
    with Game.load(saved, mods=[write_mod(version="3", label=label, field="months: int = 0")]) as loaded:
        view = loaded.view()
    assert view["panels"][0]["rows"][0]["label"]["id"] == f"Pal(friend={view['party'][1]['id']}, months=12)"


@pytest.mark.parametrize("name", ["a.save", "a.run"])
@pytest.mark.parametrize(
    ("mod", "cause"),
    [
        (None, "needs the mod 'pals', version 2"),
        ({"version": "1.9"}, "needs a newer version of the mod 'pals': 2, and this is 1.9"),
    ],
)
def test_a_file_whose_mod_is_missing_or_newer_says_so_and_is_untouched(saved, write_mod, name, mod, cause):
    mods = [write_mod(**mod)] if mod else []
    before = {file: file.read_bytes() for file in saved.parent.glob("*.*")}
    with pytest.raises(LoadError, match=cause):
        Game.load(saved.with_name(name), mods=mods)
    assert {file: file.read_bytes() for file in saved.parent.glob("*.*")} == before


def test_a_migration_that_fails_is_a_load_error(saved, write_mod):
    with pytest.raises(LoadError, match=r"pals\.Pal cannot be brought up from version 2: ZeroDivisionError"):
        Game.load(saved, mods=[write_mod(label=", version=3, migrations={2: lambda old: 1 / 0}")])


def test_the_command_line_gives_3_for_a_save_without_its_mod(saved):
    result = CliRunner().invoke(commands, ["play", "--text", "--load", str(saved)])
    assert (result.exit_code, "needs the mod 'pals'" in result.stderr) == (3, True)


def test_the_text_mode_tells_a_panel_when_it_changes_and_with_the_party():
    typed = "\nparty\n"
    arguments = ["play", "--text", "--seed", "1", "--preset", "quick", "--mod", "hunger"]
    assert CliRunner().invoke(commands, arguments, input=typed).stdout.count("Days until hunger. Gordei: 4 of 4.") == 2


def test_the_example_mods_and_their_tests_import_only_public_names():
    files = [
        *PROJECT.glob("data/mods/*/*.py"),
        *PROJECT.glob("tests/mods/test_hunger.py"),
        *PROJECT.glob("tests/mods/test_ranks.py"),
    ]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    imported = {f"{node.module}.{one.name}" for node in nodes if isinstance(node, ast.ImportFrom) for one in node.names}
    imported |= {one.name for node in nodes if isinstance(node, ast.Import) for one in node.names}
    public = {f"{package.__name__}.{name}" for package in (engine, game) for name in package.__all__}
    assert "game.Targeting" in imported
    assert {name for name in imported - public if name.partition(".")[0] in ("engine", "game")} == set()


def test_importing_the_api_brings_in_no_window_and_nothing_heavy():
    code = "import sys, engine, game; print(*{'tcod', 'PIL', 'babel', 'rich', 'click', 'game.ui'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT).strip() == b""
