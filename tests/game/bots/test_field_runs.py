"""The tools that play or replay a game, with battles on the field."""

from contextlib import closing

import pytest

from engine.storage.runs.reader import read_run
from game.bots import hindsight, make_bot
from game.bots.playing import play_on
from game.session.game_session import GameSession, rules_with
from scripts.field_balance import POLICIES, fights_of, play

PIT = """
[adventures.pit]
name.en = "the Pit"
about.en = "More giants than anybody can beat."
levels = [0, 0]
seal_xp = 0
party = "ready"
entrance = "pit"

[adventures.pit.rooms.pit]
name.en = "pit"
text.en = "The pit."
at = [0, 0]
bands.giants = { hazards = { cyclops = 4 }, aggression = 6 }
"""


@pytest.fixture
def pit(tmp_path):
    (folder := tmp_path / "pit").mkdir()
    (folder / "pack.toml").write_text('id = "pit"\nversion = "1.0"\n')
    (folder / "pit.toml").write_text(PIT)
    return folder


def test_hindsight_tries_what_was_done_and_no_idle_command(pit, tmp_path, monkeypatch):
    monkeypatch.setattr(hindsight, "TRIALS", 1)
    monkeypatch.setattr(hindsight, "MOST_CHOICES", 2)
    rules, file, found = rules_with([pit]), tmp_path / "lost.run", []
    with closing(GameSession.begin(rules, 1, {"adventure": "pit", "battles": "field"}, file)) as game:
        list(play_on(game, make_bot("reckless", "1", rules.content), 500))
        assert game.outcome == "lost"
    list(hindsight.try_alternatives(file, [pit], found))
    played = read_run(file).played
    assert len(found) >= 2
    for decision in found:
        assert [way.choice.command for way in decision.ways if way.was_taken] == [played[decision.commands].command]
        assert all(way.tried == 1 and way.choice.command["do"] not in ("switch", "take_back") for way in decision.ways)


def test_every_policy_of_the_balance_script_fights_from_the_same_start():
    rules = rules_with()
    fight = next(fight for fight in fights_of(rules) if fight.site == "toll_fort")
    *outcomes, again = play(rules, fight, [*POLICIES, "careful"], "1")
    assert again == outcomes[0]
    by_name = dict(zip(POLICIES, outcomes, strict=True))
    assert {*by_name["brawler"].commands} <= {"auto", "wait"}
    assert {*by_name["shove"].commands} <= {"auto", "wait", "strike", "shoot", "switch", "shove"}
