"""Run with `python -m pytest` in this folder."""

from pathlib import Path

from game import Game

MOD = Path(__file__).parent


def test_mornings_are_counted_and_survive_a_save(tmp_path: Path) -> None:
    with Game.new(seed=1, preset="quick", mods=[MOD]) as game:
        game.apply(game.choices()[0])  # Take the road.
        game.apply({"do": "camp"})
        game.save(tmp_path / "morning.save")
    with Game.load(tmp_path / "morning.save", mods=[MOD]) as game:
        (panel,) = game.view()["panels"]
        assert [row["value"]["en"] for row in panel["rows"]] == ["1"] * 5
