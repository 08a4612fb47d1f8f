"""Walks go round known enemies or warn of them, and exploring says what it has found and what stops it."""

from dataclasses import replace

import pytest
from ring import Ring, after_flight, ring_rules

from engine import IllegalCommand
from game.rules.castle.components import At, Door, Inside, Seen, Stairs
from game.rules.castle.plan_queries import free_spot_near, place
from game.rules.combat.components import Band

SEEDS = "abcd"


def said(words):
    return ring_rules().catalogue.render(words, "en")


def door_between(table, *rooms):
    return next(entity for entity, door in table.world.every(Door) if door.rooms == rooms)


def walk(table, offer):
    return table.do("walk", x=offer.command["x"], y=offer.command["y"])


def stairs_offers(table):
    spots = {(token.x, token.y) for token in table.view().map.tokens if token.kind == "stairs"}
    return [offer for offer in table.offers("walk") if (offer.command["x"], offer.command["y"]) in spots]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_goes_round_a_band_that_was_fled_from(seed):
    table = after_flight(seed).shut_doors()
    assert table.way_to("hall").warning is None
    assert (walk(table, table.way_to("hall")).prompt, table.room_key) == ("exploring", "hall")
    assert not table.news


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_goes_round_a_hostile_band_that_has_only_been_seen(seed):
    table = Ring(seed).explore_all().go_to("porch").shut_doors().anger("warg")
    home = table.world.get(table.fixture("warg"), At)
    assert (walk(table, table.way_to("hall")).prompt, table.room_key) == ("exploring", "hall")
    assert table.world.get(table.fixture("warg"), At) == home


def test_a_walk_that_must_cross_a_bands_line_of_sight_says_so_and_still_keeps_out_of_its_room():
    """On this plan the warg looks through an open door, right across the porch."""
    table = after_flight("c")
    warning = table.way_to("hall").warning
    assert (walk(table, table.way_to("hall")).prompt, table.room_key) == ("exploring", "hall")
    assert warning.id == "warning.in_sight"


def test_a_walk_with_no_way_round_warns_and_is_still_legal():
    table = after_flight()
    assert "warg" in said(table.way_to("tower").warning or table.way_to("tower").label).lower()
    assert walk(table, table.way_to("guard")).battle


@pytest.mark.parametrize("seed", SEEDS)
def test_no_walk_that_has_no_warning_draws_the_band(seed):
    table = after_flight(seed)
    home, offers = table.world.get(table.fixture("warg"), At), table.offers("walk")
    for offer in offers:
        with table.session.trial(""):
            walk(table, offer)
            assert offer.warning or (not table.battle and table.world.get(table.fixture("warg"), At) == home)
    assert {offer.warning is None for offer in offers} == {True, False}


def test_walking_away_from_an_enemy_in_sight_needs_no_warning_and_walking_past_it_does():
    table = Ring().explore_all().go_to("guard")
    guard, hall = table.room("guard"), table.room("hall")
    before_the_hall = At(
        guard.plan, *free_spot_near(table.world, guard.plan, ((guard.x + hall.x) // 2, (guard.y + hall.y) // 2))
    )
    table.arrange(lambda world: world.set(table.fixture("warg"), before_the_hall))
    table.anger("warg")
    bar = door_between(table, "porch", "west")
    table.arrange(lambda world: world.set(bar, replace(world.get(bar, Door), kind="barred")))
    assert (table.way_to("porch").warning is None, table.way_to("hall").warning is None) == (True, False)


def test_a_warning_names_the_band_that_is_in_the_way_and_not_another():
    table = after_flight().shut_doors()
    bandit = table.fixture("bandit")

    def put_bandit_in(key):
        room = table.room(key)
        table.arrange(lambda world: place(world, bandit, At(room.plan, room.x + 1, room.y + 1))).anger("bandit")

    put_bandit_in("south")
    named = [said(table.way_to(room).warning).lower() for room in ("tower", "south")]
    assert [("warg" in words, "bandit" in words) for words in named] == [(True, False), (False, True)]
    put_bandit_in("tower")
    assert table.way_to("tower").warning.id == "warning.several_bands"


def test_stairs_that_lead_back_to_a_band_warn_of_it():
    table = Ring().go_to("loft").flee_from("bandit")
    assert table.room_key == "porch"
    assert sorted(bool(offer.warning) for offer in stairs_offers(table)) == [False, True]


@pytest.mark.parametrize("seed", SEEDS)
def test_exploring_leaves_the_way_past_an_enemy_for_last_and_warns_of_it(seed):
    table = Ring(seed).go_to("guard").flee_from("warg").go_to("porch")
    while table.can("explore") and not table.offer("explore").warning:
        assert not table.do("explore").battle
    assert (table.room("hall").is_visited, table.room("tower").is_visited) == (True, False)
    assert table.offer("explore").warning.id == "warning.back_to"


def test_exploring_and_walking_name_the_band_that_blocks_a_door():
    table = Ring().explore_all()
    tower, door = table.room("tower"), table.world.get(door_between(table, "guard", "tower"), At)
    unvisited = (table.world.keyed("room:ring/tower"), replace(tower, is_visited=False))
    table.go_to("porch").arrange(lambda world: (world.set(table.fixture("warg"), door), world.set(*unvisited)))
    assert table.world.get(table.fixture("warg"), Band).is_noticed
    assert "warg" in said(table.offer("explore").barred).lower()
    with pytest.raises(IllegalCommand, match=r"(?i)warg"):
        table.do("walk", x=tower.x, y=tower.y)


def test_exploring_names_a_locked_door_in_the_way():
    table = Ring()
    door = door_between(table, "guard", "tower")
    table.arrange(lambda world: world.set(door, replace(world.get(door, Door), kind="locked")))
    assert "locked door" in said(table.explore_all().offer("explore").barred)


def test_unused_stairs_are_offered_at_the_top_as_up_or_down():
    table = Ring().explore_all().go_to("east")
    assert "stairs" in said(table.offer("explore").barred)
    assert {(said(offer.label), *offer.menu) for offer in stairs_offers(table)} == {
        ("Go to: the stairs up, not yet taken (porch)",),
        ("Go to: the stairs down, not yet taken (porch)",),
    }


def test_stairs_that_were_taken_say_where_they_lead():
    table = Ring().go_to("loft")
    (down,) = stairs_offers(table)
    assert (said(down.label), "porch" in said(down.detail)) == ("Go to: the stairs down", True)
    table.go_to("crypt").go_to("porch").explore_all()
    assert table.offer("explore").barred.id == "barred.all_explored"


@pytest.mark.parametrize("seed", SEEDS)
def test_exploring_stops_where_a_chest_stairs_or_a_thing_comes_into_sight(seed):
    """In the dark the party sees only the next tiles, so it must stop next to each."""
    table = Ring(seed).go_to("crypt")
    plan = table.the(Inside).plan
    stairs = next(entity for entity, _ in table.world.every(Stairs) if table.world.get(entity, At).plan == plan)
    spots = [table.world.get(entity, At) for entity in (table.fixture("coffer"), table.fixture("urn"), stairs)]

    def unseen():
        return {at for at in spots if not table.world.get(plan, Seen).tiles[at.x, at.y]}

    assert unseen()
    while before := unseen():
        party = table.do("explore").the(Inside)
        assert {max(abs(at.x - party.x), abs(at.y - party.y)) for at in before - unseen()} == {1}
        assert len(table.news) == 1


def test_what_is_seen_through_a_door_does_not_stop_the_party_short_of_the_room():
    table = Ring()
    while not any(token.kind == "thing" for token in table.view().map.tokens):
        table.do("explore")
    assert table.room_key == "tower"
