"""The ending, the feats and the score of a finished game."""

import pytest
from built import Built
from drawn_field import dummy
from tabletop import HIT, Tabletop, hero

from engine import ROOT, set_counter
from engine.scenes.interpreter import Scene
from game.rules.story.components import Conduct
from game.rules.story.view import ReadChronicle

OF_A_QUIET_LONE_HERO = {"bloodless", "all_home", "swift", "three", "one_trade", "no_magic", "no_bed", "few_battles"}


def finish(table, passage="campaign.won", **counters):
    def end(world):
        for name, value in counters.items():
            set_counter(world, name.replace("__", "."), value)
        world.push(Scene(passage))

    return table.arrange(end).session.ask(ReadChronicle())


def feats(record):
    return {one.id for one in record.feats}


@pytest.mark.parametrize(
    ("passage", "counters", "ending"),
    [
        ("campaign.won", {}, "slain"),
        ("campaign.won", {"treachery": 5}, "feared"),
        *(("campaign.won", {f"black_castle__{flag}": 1}, "spared") for flag in ("spared", "woken", "found")),
        ("campaign.lost", {}, "lamp"),
        ("black_castle.valley", {}, "valley"),
    ],
)
def test_the_ending_is_the_first_that_fits_and_is_marked(passage, counters, ending):
    table = Tabletop(hero())
    record = finish(table, passage, **counters)
    assert record.ending.id == ending
    assert ("ending", ending) in [(mark.kind, mark.id) for mark in table.world.marks]
    assert ("peacemaker" in feats(record)) == (ending == "spared")
    assert bool(record.feats) == (passage == "campaign.won")


def test_the_score_counts_seals_the_win_the_days_feats_and_curses():
    record = finish(Built(curse="5").with_seals("toll_fort"))
    assert feats(record) == OF_A_QUIET_LONE_HERO
    for_feats = 5000 + 1500 + 2000 + 3000 + 2500 + 3000 + 2000 + 2500
    assert record.score == (1000 + 5000 + 100 * (42 - 1) + for_feats) * 1.5


def test_a_kill_a_fall_a_spell_and_a_second_class_each_spoil_a_feat():
    table = Built(hero("elf", "short_sword", spells=["strength"]), hero("warrior"))
    table.fell(table.heroes[1]).on("1a", dummy(rp=1)).do("cast").do("strike", [*HIT, 1])
    assert OF_A_QUIET_LONE_HERO - feats(finish(table)) == {"bloodless", "all_home", "no_magic", "one_trade"}


def test_a_game_begun_before_conduct_was_kept_is_no_feat():
    table = Tabletop(hero())
    assert finish(table.arrange(lambda world: world.remove(ROOT, Conduct))).feats == []


def test_the_party_is_named_after_its_boons():
    table = Built().with_boons("tinderbox", "hot_head", "salamander", "ransom")
    assert table.say(table.session.ask(ReadChronicle()).build) == "The Firebrands"
    build = table.with_boons("bowed_head").session.ask(ReadChronicle()).build
    assert table.say(build) == "The Firebrands, slow to finish anyone off"
