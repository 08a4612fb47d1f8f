"""The example mod `hunger`, through the public API alone."""

import pytest

from game import Game


def camp_until(game, day):
    """Under the outpost's walls, where nothing comes."""
    game.apply(game.choices()[0])
    for _ in range(1, day):
        game.apply({"do": "camp"})
    return game


def days_left(game):
    (panel,) = game.view()["panels"]
    return [row["gauge"][0] for row in panel["rows"]]


def new_game(**options):
    return Game.new(seed=1, preset="quick", options={"rest": "never", **options}, mods=["hunger"])


def test_each_morning_costs_a_day_and_a_ration_gives_three_back():
    game = new_game()
    assert days_left(game) == [4] * 5
    assert days_left(camp_until(game, 5)) == [0] * 5
    game.apply(next(command for command in game.choices() if command["do"] == "use"))
    assert sorted(days_left(game)) == [0, 0, 0, 0, 3]
    rations = [item["count"] for hero in game.view()["party"] for item in hero["items"] if item["kind"] == "ration"]
    assert sorted(rations) == [1, 2, 2, 2, 2]


@pytest.mark.parametrize(("hunger", "lost"), [("harsh", 1), ("mild", 0)])
def test_harsh_hunger_takes_half_an_rp_a_day(hunger, lost):
    party = camp_until(new_game(hunger=hunger), 7).view()["party"]
    assert [hero["max_rp"] - hero["rp"] for hero in party] == [lost] * 5


def test_a_hungry_hero_hits_worse_and_the_odds_say_why(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "fast"\nversion = "1"')
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "fast.toml").write_text("""
        [adventures.fast]
        name.en = "the Fast"
        about.en = "Four days, then a fight."
        levels = [0, 0]
        seal_xp = 0
        party = "ready"
        entrance = "cell"
        prologue = "fast.wait"
        rooms.cell = { name.en = "cell", text.en = "Bare.", at = [0, 0] }
        [fast.wait]
        days = 4
        fight = { kobold = 1 }
    """)
    game = Game.new(seed=1, preset="quick", adventure="fast", mods=["hunger", tmp_path])
    odds = next(row["odds"] for row in game.view()["prompt"]["choices"] if row["odds"])
    assert ("Hunger", -1) in [(modifier["reason"]["en"], modifier["amount"]) for modifier in odds["modifiers"]]


def test_hunger_is_in_the_save_and_in_the_run(tmp_path):
    with Game.new(seed=1, preset="quick", mods=["hunger"], record=tmp_path / "a.run") as game:
        camp_until(game, 3).save(tmp_path / "a.save")
        digest = game.digest()
    for file in ("a.save", "a.run"):
        with Game.load(tmp_path / file, mods=["hunger"]) as loaded:
            assert (loaded.digest(), days_left(loaded)) == (digest, [2] * 5)
