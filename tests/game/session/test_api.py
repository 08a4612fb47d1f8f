"""The Python API, through its public names alone."""

import gc
import json
import textwrap
from pathlib import Path

import pytest

from engine.packs.content import Content
from game import Game, IllegalCommand, LoadError

MOD = """
    from dataclasses import dataclass
    from engine import ROOT, Begin, Check, System, Text, component, on
    from engine.ecs.world import Checked

    @component("charm.Rolls")
    @dataclass(frozen=True)
    class Rolls:
        count: int

    class Charm(System):
        @on(Check)
        def help(self, world, check):
            check.add(Text("charm"), 1)

        @on(Begin)
        @on(Checked)
        def count(self, world, checked):
            world.set(ROOT, Rolls((world.find(ROOT, Rolls) or Rolls(0)).count + 1))

    def setup(registry):
        registry.add(Rolls, Charm)
"""


def play(game, commands, start=0):
    for number in range(start, start + commands):
        if game.outcome is None:
            choices = game.choices()
            kinds = sorted({choice["do"] for choice in choices})
            game.apply(next(choice for choice in choices if choice["do"] == kinds[number * number % len(kinds)]))
    return game


@pytest.fixture
def mod(tmp_path):
    (folder := tmp_path / "charm").mkdir()
    (folder / "pack.toml").write_text('id = "charm"\nversion = "1"\ncode = "charm.py"')
    (folder / "charm.py").write_text(textwrap.dedent(MOD))
    return folder


def test_everything_returned_is_json_and_every_choice_is_legal_as_it_stands(tmp_path):
    with Game.new(seed="42", adventure="toll_fort") as game:
        for number in range(8):
            game.save(tmp_path / "now.save")
            view, choices = game.view(), game.choices()
            assert json.loads(json.dumps([view, choices])) == [view, choices]
            assert [row["command"] for row in view["prompt"]["choices"] if not row["barred"]] == choices
            for command in {choice["do"]: choice for choice in choices}.values():
                with Game.load(tmp_path / "now.save") as twin:
                    events = twin.apply(command)
                    assert json.loads(json.dumps(events)) == events
            play(game, 1, number)


def test_a_seed_is_text_and_starting_it_again_gives_the_same_game():
    digests = [play(Game.new(seed=seed, preset="quick"), 30).digest() for seed in (42, "42", "43", "Ёж")]
    assert digests[0] == digests[1]
    assert len(set(digests)) == 3


def test_only_quick_and_a_single_adventure_skip_making_heroes():
    starts = [{}, {"preset": "book"}, {"preset": "quick"}, {"adventure": "toll_fort"}]
    assert [bool(Game.new(seed=1, **start).view()["party"]) for start in starts] == [False, False, True, True]


def test_looking_and_refused_commands_change_nothing_and_nothing_is_written_unasked(home):
    game = play(Game.new(seed=1, preset="quick"), 10)
    before = game.digest()
    game.view(), game.view("gm"), game.choices("gm")
    for command, seat in (({"do": "fly"}, None), (game.choices()[0], "gm"), (game.choices()[0], "nobody")):
        with pytest.raises(IllegalCommand):
            game.apply(command, seat)
    assert (game.digest(), game.acting) == (before, "player")
    assert {file.name for file in home.glob("*")} <= {"cache"}


def test_a_players_view_does_not_hold_the_seed():
    assert "hidden-seed" not in json.dumps(Game.new(seed="hidden-seed", preset="quick").view())


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"preset": "quik"}, "did you mean 'quick'"),
        ({"options": {"card": "open"}}, "did you mean 'cards'"),
        ({"options": {"cards": True}}, "cards cannot be True"),
        ({"adventure": "nowhere"}, "adventure cannot be"),
        ({"mods": ["nothing"]}, "no mod 'nothing'"),
        ({"seed": ""}, "a seed is"),
        ({"seed": 1.5}, "a seed is"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_the_cause(given, named):
    with pytest.raises(ValueError, match=named):
        Game.new(**given)


@pytest.mark.parametrize("content", [None, b"", b"\x00" * 100, b"plain text", b"\x81\xa6format\xa4save"])
def test_a_file_that_cannot_be_opened_whole_is_a_load_error(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.save").write_bytes(content)
    with pytest.raises(LoadError, match=r"bad\.save"):
        Game.load(tmp_path / "bad.save")


def test_a_game_saved_loaded_and_played_on_is_one_run(tmp_path):
    with play(Game.new(seed=3, preset="quick", record=tmp_path / "a.run"), 15) as game:
        game.save(tmp_path / "a.save")
    play(Game.load(tmp_path / "a.save"), 15, 15).close()
    assert Game.load(tmp_path / "a.run").digest() == play(Game.new(seed=3, preset="quick"), 30).digest()
    assert [file.name for file in tmp_path.glob("*.run")] == ["a.run"]


def test_a_save_without_its_run_still_plays(tmp_path):
    with play(Game.new(seed=3, preset="quick", record=tmp_path / "a.run"), 5) as game:
        game.save(tmp_path / "a.save")
    (tmp_path / "a.run").unlink()
    assert play(Game.load(tmp_path / "a.save"), 5, 5).digest() == play(Game.new(seed=3, preset="quick"), 10).digest()


def test_games_with_different_mods_are_played_in_turns(mod):
    alone = [play(Game.new(seed=5, preset="quick", mods=mods), 60).digest() for mods in ((), [mod])]
    games = [Game.new(seed=5, preset="quick", mods=mods) for mods in ((), [mod])]
    for number in range(60):
        for game in games:
            play(game, 1, number)
    assert [game.digest() for game in games] == alone
    assert alone[0] != alone[1]


def test_a_mods_component_is_saved_and_its_code_is_never_run_unasked(mod, tmp_path):
    game = play(Game.new(seed=5, preset="quick", mods=[mod]), 60)
    game.save(tmp_path / "a.save")
    assert b"charm.Rolls" in (tmp_path / "a.save").read_bytes()
    assert Game.load(tmp_path / "a.save", mods=[mod]).digest() == game.digest()
    with pytest.raises(LoadError, match="needs the mod 'charm'"):
        Game.load(tmp_path / "a.save")


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    example = (Path(__file__).parents[3] / "docs" / "api.md").read_text("utf-8").split("```")[1]
    monkeypatch.chdir(tmp_path)
    exec(example.removeprefix("python"))
    assert "You set out" in capsys.readouterr().out


def test_a_closed_game_leaves_no_content_behind():
    def contents_after(games):
        for seed in range(games):
            with Game.new(seed=seed, preset="quick") as game:
                game.view()
        gc.collect()
        return sum(isinstance(one, Content) for one in gc.get_objects())

    assert contents_after(5) >= contents_after(3)
