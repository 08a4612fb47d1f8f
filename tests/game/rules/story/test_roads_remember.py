"""Rumours, road encounters and endings keep to what this land has and to what the party has done."""

import re
from functools import cache
from itertools import count

import pytest
from tabletop import Tabletop, hero, rules

from engine import ROOT, Text
from engine.scenes.content_index import ContentIndex
from engine.scenes.counters import counter, set_counter
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Setup
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.generation.spawning import build_castle
from game.rules.land.components import Land, Met, Seals, Sequels
from game.rules.land.content import Encounter
from game.rules.land.encounters import draw_encounter
from game.rules.story.components import Journal
from game.rules.story.conditions import HasSeals
from game.rules.story.verbs import Rumour
from game.rules.wild.components import Deal
from game.rules.wild.dealing import deal
from game.tools.gm_book.context import BookContext

KEEP, KEEP_TOLD = "besieged_keep", "near.dovecote_free"
WILD_ONES = [name for name in rules().content[Encounter] if name.startswith("wild_")]


@cache
def dealt(seed):
    return deal(rules().content, Setup(str(seed), (("layout", "wild"),)))


def wild_table(is_wanted):
    return Tabletop(hero(), seed=str(next(seed for seed in count() if is_wanted(dealt(seed)))), layout="wild")


def play(table, passage):
    return table.arrange(lambda world: world.push(Scene(passage)))


def story(table):
    return " ".join(rules().catalogue.render(line.text, "en") for line in table.news)


def rumours(table):
    return [entry for entry in table.the(Journal).entries if entry.kind == "rumour"]


def drawn_somewhere(table):
    """Every encounter that comes up at some circles of the land, by day or night."""
    met = []

    def draw(world):
        world.set(
            ROOT,
            Sequels(tuple(name for name in WILD_ONES if counter(world, world.content[Encounter][name].after or ""))),
        )
        for stop in world.the(Land).stops[3::40]:
            for night in (False, True):
                while (name := draw_encounter(world, stop, night=night)) not in met:
                    met.extend(filter(None, [name]))
                    world.set(ROOT, Met(tuple(met)))

    table.arrange(draw)
    return set(met)


def test_a_castle_is_heard_of_once_whoever_tells_of_it():
    table = play(Tabletop(hero()), "far.maid_safe")
    assert len(table.told("news.rumour")) == 1
    play(table, "wet_hermit.dry")
    assert (len(rumours(table)), len(table.told("news.old_rumour"))) == (1, 1)


def test_a_castle_that_the_party_has_been_in_is_no_news():
    table = play(Tabletop(hero()).arrange(lambda world: build_castle(world, KEEP)), KEEP_TOLD)
    assert (rumours(table), len(table.told("news.old_rumour"))) == ([], 1)


def test_a_siege_that_is_over_is_not_spoken_of():
    table = Tabletop(hero())
    assert "real siege" in story(play(table, KEEP_TOLD))
    table.arrange(lambda world: set_counter(world, f"seal.{KEEP}", 1))
    assert "real siege" not in story(play(table, KEEP_TOLD))


def test_a_castle_that_was_not_dealt_is_not_spoken_of():
    table = play(wild_table(lambda land: not land.ring_of(KEEP)), KEEP_TOLD)
    assert rumours(table) == []
    assert [line.kind for line in table.news] == ["story"]


def test_every_rumour_on_the_road_names_its_castle_and_that_has_an_accusative():
    index = ContentIndex(rules().content, rules().registry)
    told = [verb for _, verb in index.parts(index.with_passages(index.keys("encounters", "places")), Rumour)]
    english = rules().catalogue.wording["en"]
    assert len(told) > 15
    assert [one for one in told if not one.of and "Black Mage" not in english[one.rumour]] == []
    names = [rules().content[Adventure][one.of].name for _, one in index.parts(index.entries, Rumour) if one.of]
    assert [name for name in names if re.search(r"ая\b", rules().catalogue.phrase(Text(name), "ru", "acc"))] == []


@pytest.mark.parametrize("layout", [{}, {"layout": "wild"}])
def test_all_the_seals_are_those_of_this_land(layout):
    table = Tabletop(hero(), **layout)
    sites = [site for site in easiest_first(table.world.content) if site != "black_castle"]
    for taken, is_all in ((sites[1:], False), (sites, True)):
        table.arrange(lambda world, taken=taken: world.set(ROOT, Seals(tuple(taken))))
        assert table.world.ask(HasSeals("all"), Scene("")) == is_all


def test_the_printed_land_neither_draws_nor_prints_a_wild_encounter():
    table = Tabletop(hero())
    assert len(WILD_ONES) == 14
    assert drawn_somewhere(table).isdisjoint(WILD_ONES)
    assert set(BookContext(rules(), table.world, "en").encounters) == set(rules().content[Encounter]) - set(WILD_ONES)


def test_a_sign_brings_its_own_encounter_and_bars_those_out_of_season():
    table = wild_table(lambda land: land.sign == "hard_winter")
    for names in (drawn_somewhere(table), set(BookContext(rules(), table.world, "en").encounters)):
        by_chance = {name for name in names if not rules().content[Encounter][name].after}
        assert by_chance & {*WILD_ONES, "swarm", "pike", "signpost"} == {"wild_frozen_words", "signpost"}


@pytest.mark.parametrize("is_dealt", [True, False])
def test_a_sequel_is_printed_only_if_its_master_was_dealt(is_dealt):
    table = wild_table(lambda land: is_dealt == any(one.hold and one.hold.master == "ship_widow" for one in land.sites))
    printed = BookContext(rules(), table.world, "en").encounters
    assert ("wild_sea" in printed) == is_dealt
    assert ("auditor" in printed) == bool(table.the(Deal).ring_of("toll_fort"))


def test_a_deed_in_a_hold_is_met_again_on_the_road():
    table = wild_table(lambda land: land.sign != "white_nights")
    assert "wild_sea" not in drawn_somewhere(table)
    assert "wild_sea" in drawn_somewhere(table.arrange(lambda world: set_counter(world, "ship_widow.leaked", 1)))
