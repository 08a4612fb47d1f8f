"""A band's `under`: play, `scout`, the printed book and `check` agree on who stands there."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from game.cli import commands
from game.rules.castle.content import StandIns, WrittenBand
from game.rules.combat.components import Band
from game.rules.core.options import settled_options
from game.session.game_session import GameSession, rules_with
from game.tools.scout.seed_report import SeedReport

HUT = """
[adventures.hut]
name.en = "the Hut"
about.en = "Somebody is at home."
levels = [0, 1]
seal_xp = 300
party = "ready"
entrance = "porch"
twists.owner = ["away"]

[adventures.hut.rooms.porch]
name.en = "the porch"
text.en = "The steps creak."
at = [0, 0]
things.bowl = { name.en = "bowl", look = "seal", scene = "hut.bowl" }

[adventures.hut.rooms.porch.bands.owner]
name.en = "Old Bruin"
hazards = { black_bear = 1 }
aggression = 1
under."owner.away" = { hazards = { hornbird = 2 }, name.en = "Lodgers" }

[hut.bowl]
seal = "hut"
"""


def written(folder, text):
    (folder / "book").mkdir()
    (folder / "pack.toml").write_text('id = "hut"\nversion = "1"\n', encoding="utf-8")
    (folder / "book" / "hut.toml").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def hut(tmp_path_factory):
    return written(tmp_path_factory.mktemp("hut"), HUT)


def test_only_the_given_keys_of_the_dealt_twists_change_and_the_later_counts():
    under = {"a.x": StandIns({"warg": 2}, aggression=6), "b.y": StandIns(aggression=2, creeps=False)}
    band = WrittenBand({"bandit": 3}, aggression=3, creeps=True, under=under)
    assert band.dealt(["a.z"]) == band
    assert band.dealt(["b.y", "a.x"]) == WrittenBand({"warg": 2}, aggression=2, under=under)


def test_the_stand_ins_are_met_and_scouted(hut):
    rules, options = rules_with([hut]), {"adventure": "hut"}
    with closing(GameSession.begin(rules, 1, options)) as table:
        world = table.session.world
        band = world.get(world.keyed("fixture:hut/owner"), Band)
    assert (band.cards, band.aggression) == ((("hornbird", 2),), 1)
    assert "horn" in SeedReport(rules.content, "1", dict(settled_options(rules.content, options))).site("hut").items


def test_the_book_prints_the_stand_ins(hut, tmp_path):
    words = ["print", "--mod", str(hut), "--adventure", "hut", "--seed", "1", "--out", str(tmp_path / "hut.html")]
    assert CliRunner().invoke(commands, words).exit_code == 0
    page = (tmp_path / "hut.html").read_text(encoding="utf-8")
    assert "Lodgers" in page
    assert "Old Bruin" not in page


def test_an_unknown_twist_is_a_mistake(tmp_path):
    result = CliRunner().invoke(commands, ["check", str(written(tmp_path, HUT.replace("owner.away", "owner.awy")))])
    assert "there is no such twist; did you mean 'owner.away'" in result.output
