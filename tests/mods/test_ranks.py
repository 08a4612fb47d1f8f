"""The example mod `ranks`, through the public API alone."""

import pytest

from game import Game

FIELD = """
[adventures.field]
name.en = "the Field"
about.en = "Five kobolds."
levels = [0, 0]
seal_xp = 0
party = "ready"
entrance = "field"
prologue = "field.fight"
rooms.field = { name.en = "field", text.en = "Open ground.", at = [0, 0], size = [13, 13] }
[field.fight]
fight = { kobold = 5 }
as.kobold = { hd = 20, attacks = [{ damage = [0.5, 0.5] }] }
"""


@pytest.fixture(scope="module")
def mods(tmp_path_factory):
    ((folder := tmp_path_factory.mktemp("field")) / "book").mkdir()
    (folder / "pack.toml").write_text('id = "field"\nversion = "1"')
    (folder / "book" / "field.toml").write_text(FIELD)
    return ["ranks", folder]


@pytest.fixture
def battle(mods):
    with Game.new(seed=1, preset="quick", adventure="field", mods=mods) as game:
        yield game


def acting_hero(game):
    return next(hero["id"] for hero in game.view()["party"] if hero["is_acting"])


def targets(game, deed):
    return [command["target"] for command in game.choices() if command["do"] == deed]


def wait_for(game, hero, battle_round):
    """Gives whom the hazards struck at meanwhile."""
    heroes, struck = [one["id"] for one in game.view()["party"]], []
    while game.view()["battle"]["round"] < battle_round or acting_hero(game) != hero:
        rolls = [event["roll"] for event in game.apply({"do": "wait", "hero": acting_hero(game)}) if event["roll"]]
        struck += [(roll["actor"], roll["target"]) for roll in rolls if roll["purpose"] == "hit"]
    return [blow for blow in struck if blow[1] in heroes]


def test_blows_reach_only_the_three_hazards_in_front_and_shots_reach_all(battle):
    hazards = [hazard["id"] for hazard in battle.view()["battle"]["hazards"]]
    blows = wait_for(battle, acting_hero(battle), 3)
    assert (targets(battle, "strike"), targets(battle, "shoot")) == (hazards[:3], hazards)
    assert {attacker for attacker, _ in blows} == set(hazards[:3])


def test_a_hero_in_the_back_row_neither_strikes_nor_is_struck(battle, mods, tmp_path):
    hero = acting_hero(battle)
    battle.apply({"do": "change_row", "hero": hero})
    assert acting_hero(battle) != hero
    blows = wait_for(battle, hero, 8)
    assert len({target for _, target in blows} - {hero}) == 4 == len({target for _, target in blows})
    assert (targets(battle, "strike"), len(targets(battle, "shoot"))) == ([], 5)
    assert sorted(row["value"]["en"] for row in battle.view()["panels"][0]["rows"]) == ["2", "Back", *["Front"] * 4]
    battle.save(tmp_path / "a.save")
    assert Game.load(tmp_path / "a.save", mods=mods).view() == battle.view()


def test_with_nobody_in_front_nobody_is_behind(mods):
    game = Game.new(seed=1, preset="quick", mods=mods)
    game.apply(game.choices()[0])
    for hero in game.view()["party"]:
        game.apply({"do": "change_row", "hero": hero["id"]})
    assert {row["value"]["en"] for row in game.view()["panels"][0]["rows"]} == {"Front"}


def test_when_the_only_hero_in_front_has_fled_the_others_can_strike(battle):
    *others, runner = [hero["id"] for hero in battle.view()["party"]]
    for hero in others:
        wait_for(battle, hero, 1)
        battle.apply({"do": "change_row", "hero": hero})
    while not battle.view()["party"][-1]["status"]:
        wait_for(battle, runner, 1)
        battle.apply({"do": "flee", "hero": runner})
    assert len(targets(battle, "strike")) == 3
