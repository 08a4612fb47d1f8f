"""`new-mod`, the games that `check` plays, and the modding guide."""

import runpy
import textwrap

import pytest

from game.session.game_session import rules_with
from game.session.mods import find_mod
from game.tools.check import playtest
from scripts.follow_guide import follow_guide

MOD = """\
import itertools, random as chance
from dataclasses import dataclass
from datetime import datetime
from engine import *
from game import *

@component("odd.Mark")
@dataclass(frozen=True)
class Mark:
    number: int

SEEN, TURNS = [], 0
def lot():
    return chance.randrange(100)
def ticket(counter=itertools.count()):
    return next(counter)
def hidden():
    yield from range(10**6)
HIDDEN = hidden()

class SoundSystem(System):
    @on(Offer)
    def look(self, world, offer):
        world.find(ROOT, Mark)

class OddSystem(System):
    tally = {{}}
    @on(Scene)
    def act(self, world, scene):
        global TURNS
{body}

def setup(registry):
    registry.add(Mark, SoundSystem, OddSystem)
"""


@pytest.fixture(autouse=True)
def _short_games(monkeypatch):
    monkeypatch.setattr(playtest, "COMMANDS_A_GAME", 12)


@pytest.fixture
def write_mod(tmp_path_factory):
    def write(body):
        (folder := tmp_path_factory.getbasetemp() / "odd").mkdir(exist_ok=True)
        (folder / "pack.toml").write_text('id = "odd"\nversion = "1"\ncode = "odd.py"')
        (folder / "odd.py").write_text(MOD.format(body=textwrap.indent(body, " " * 8)))
        return folder

    return write


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("world.set(ROOT, Mark(world.random('odd', 100)))", None),
        ("if world.seed == 'never': chance.random()", "uses random"),
        ("world.set(ROOT, Mark(lot()))", "uses random"),
        ("world.set(ROOT, Mark(datetime.now().year))", "uses datetime"),
        ("world.set(ROOT, Mark(hash('odd') % 9))", "uses hash"),
        ("SEEN.append(scene)", "changes SEEN"),
        ("TURNS += 1", "changes TURNS"),
        ("self.last = scene.passage", "changes self.last"),
        ("self.tally[scene.passage] = True", "changes OddSystem.tally"),
        ("ticket()", "changes a default of ticket"),
        ("world.set(ROOT, Mark(next(HIDDEN)))", "does something else"),
    ],
)
def test_a_system_that_does_not_play_the_same_twice_is_named(write_mod, monkeypatch, body, found):
    monkeypatch.setattr(playtest, "_games", lambda _rules: [("random", {"preset": "quick"})])
    mod = write_mod(body)
    messages = [problem.message for problem in playtest.problems_in_play(find_mod(mod), rules_with([mod]))]
    assert [f"OddSystem.act {found}" in message for message in messages] == ([True] if found else [])


def test_check_gives_the_line_of_an_exception_and_how_to_see_it_again(run, write_mod):
    result = run("check", mod := write_mod("1 / 0"), "--json")
    (problem,) = result.lines
    assert (result.exit_code, problem["file"], problem["line"]) == (1, str(mod / "odd.py"), 31)
    assert "'odd' failed in OddSystem.act" in problem["message"]
    assert "sim --seeds 1 --bot careful --option preset=quick" in problem["message"]


def test_a_new_mod_passes_its_own_test_and_is_never_written_over(run, tmp_path):
    folder = tmp_path / "My Ёж-2"
    assert run("new-mod", folder).exit_code == 0
    assert find_mod(folder).manifest.id == "my_ёж_2"
    runpy.run_path(str(folder / "test_my_ёж_2.py"))["test_mornings_are_counted_and_survive_a_save"](tmp_path)
    assert playtest.problems_in_play(find_mod(folder), rules_with([folder])) == []
    (folder / "rules.py").write_text("mine")
    again = run("new-mod", folder)
    assert (again.exit_code, "not empty" in again.stderr, (folder / "rules.py").read_text()) == (2, True, "mine")


@pytest.mark.parametrize("name", ["base", "---", "file/under"])
def test_new_mod_refuses_a_folder_that_will_not_do(run, tmp_path, name):
    (tmp_path / "file").touch()
    assert run("new-mod", tmp_path / name).exit_code == 2


def test_the_guide_can_be_followed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    follow_guide("modding.md")
    printed = capsys.readouterr()
    assert "1.run: valid" in printed.out
    assert "no problems" in printed.err
    assert (tmp_path / "grime.png").read_bytes().startswith(b"\x89PNG")


def test_the_guide_to_a_castle_can_be_followed_in_russian(tmp_path, monkeypatch, capsys):
    """The English one is followed against the wheel, by `.ci/installed`."""
    monkeypatch.chdir(tmp_path)
    follow_guide("own-castle.ru.md")
    assert capsys.readouterr().err.count("ошибок нет") == 2
    assert "чулан" in rules_with(["башня.zip"]).content.checked["adventures"]["башня"]["rooms"]
