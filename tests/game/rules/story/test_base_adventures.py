"""How many castles and encounters the base pack has, what each holds, and that bots can play them."""

import pytest

from engine.scenes.content_index import ContentIndex
from game.rules.castle.content import Adventure
from game.rules.combat.content import Card
from game.rules.items import verbs as items_verbs
from game.rules.land.content import Encounter
from game.session.game_session import rules_with
from game.tools.check import problems_with
from scripts.roads import meet
from scripts.survey import play_seed

SITES = {
    "toll_fort": (0, 1), "old_mill": (0, 1), "fair_town": (0, 2), "honey_cloister": (2, 3), "moon_village": (2, 4),
    "drowned_town": (3, 4), "besieged_keep": (3, 5), "bone_abbey": (4, 6), "statue_garden": (5, 6),
    "ogre_court": (5, 7), "mirror_palace": (6, 8), "alchemist_tower": (7, 9), "underground_castle": (7, 10),
    "dragon_peak": (8, 11), "black_castle": (9, 12),
}  # fmt: skip


@pytest.fixture(scope="module")
def book():
    rules = rules_with()
    return ContentIndex(rules.content, rules.registry)


def test_check_finds_nothing():
    assert problems_with([], range(3)) == []


def test_the_book_has_its_full_measure(book):
    adventures = {name: one for name, one in book.content[Adventure].items() if not one.only_wild}
    # Those of the printed land ask for no sign, layout or castle.
    encounters = [one for one in book.content[Encounter].values() if not one.if_]
    assert {name: adventure.levels for name, adventure in adventures.items()} == SITES
    assert sum(len(adventure.rooms) for adventure in adventures.values()) >= 300
    assert len(adventures["underground_castle"].rooms) == 61
    assert sorted(card.number for card in book.content[Card].values()) == list(range(1, 101))
    assert len(encounters) == 124
    assert 30 <= sum(encounter.time == "night" for encounter in encounters) <= 38
    assert sum(bool(encounter.after) for encounter in encounters) >= 15


@pytest.mark.parametrize("site", SITES)
def test_each_castle_has_a_loop_a_secret_door_a_chest_twists_and_trurl(book, site):
    adventure = book.content[Adventure][site]
    doors = [door for room in adventure.rooms.values() for door in room.doorways().values()]
    assert len(doors) >= len(adventure.rooms) >= 12
    assert "secret" in [door.kind for door in doors]
    assert any(room.chests for room in adventure.rooms.values())
    assert len(adventure.twists) >= 2
    assert any(
        shop.shop == "trurl" for _, shop in book.parts(book.with_passages([("adventures", site)]), items_verbs.Shop)
    )


@pytest.mark.parametrize("site", SITES)
def test_the_careful_bot_plays_each_castle_to_an_end_and_nothing_pays_twice(site):
    report = play_seed("careful", {"adventure": site}, (), 3000, seed=1)
    assert (report.outcome in ("won", "lost"), report.paid_twice) == (True, [])


def test_every_encounter_comes_to_an_end(book):
    assert [name for name in book.content[Encounter] if not meet(name, 1, "careful").is_over] == []


def test_the_careful_bot_plays_a_whole_game():
    report = play_seed("careful", {}, (), 20_000, seed=1)
    assert report.outcome in ("won", "lost")
    assert len(report.seals) >= (5 if report.outcome == "won" else 0)
