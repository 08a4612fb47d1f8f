"""Turning beams, and the Firebird's Tower that is built on them."""

import pytest

from engine.grid.points import around, steps_between
from game.bots import HABITS
from game.bots.careful.exploring import Explorer
from game.rules.castle.plan_queries import fixtures_with
from game.rules.map_rules.beams import BLINK, NOTCHES, Lamp, lit_by
from game.rules.map_rules.paces import Paces
from tests.castle_visit import Visit, search, seed_with

SITE = "firebird_tower"


def steal_up_to(visit, name):
    """Walk up to a thing between the beams, and into it. The way is planned anew when a lamp is found."""
    while not visit.is_beside(name)((visit.here,)):
        world, free, lamps = visit.world, visit.free_tiles(), fixtures_with(visit.world, visit.plan, Lamp)
        now = (world.find(visit.plan, Paces) or Paces()).count
        lit = [{point for lamp, _ in lamps for point in lit_by(world, lamp, now + turn)} for turn in range(NOTCHES)]

        def onward(state, free=free, lit=lit):
            point, turn, after = *state, (state[1] + 1) % NOTCHES
            steps = (one for one in (*around(point), point) if one in free)
            return [(one, after) for one in steps if one not in lit[turn] and one not in lit[after]]

        for point, _ in search((visit.here, 0), onward, visit.is_beside(name)):
            visit.step_to(point)
            if fixtures_with(world, visit.plan, Lamp) != lamps:
                break
    visit.step_to(visit.where(name))


@pytest.fixture
def yard():
    visit = Visit(SITE)
    visit.put_in("lane")
    return visit


def test_a_beam_goes_where_it_was_shown_to_and_comes_round_in_24_steps(yard):
    yard.put_in("lane", min(yard.overlay("beam_shade")))
    first, swept = yard.overlay("beam"), set()
    for _ in range(NOTCHES):
        foretold = yard.overlay("beam_next")
        yard.do("linger")
        assert yard.overlay("beam") == foretold
        swept |= foretold
    assert yard.overlay("beam") == first
    assert len(swept) > 30
    assert swept.isdisjoint(yard.overlay("beam_shade"))
    assert "beams.caught" not in yard.told


def test_whoever_stands_in_the_open_is_caught_and_the_lamp_blinks(yard):
    for _ in range(NOTCHES):
        if yard.here in yard.overlay("beam_next"):
            break
        yard.do("linger")
    assert not yard.count("tagged")
    yard.do("linger")
    assert yard.count("tagged")
    for _ in range(BLINK):
        assert not yard.overlay("beam")
        yard.do("linger")
    assert yard.overlay("beam_next")


def test_a_walk_stops_short_of_the_light_unless_the_player_was_warned():
    visit = Visit(SITE)
    visit.put_in("lane")
    corners = [min(visit.overlay("beam_shade")), max(visit.overlay("beam_shade"))]
    for x, y in corners * 12:
        is_warned = any(one.rows[y][x] == "1" for one in visit.game.view().map.warnings)
        if not is_warned and steps_between((x, y), visit.here):
            visit.do("walk", x=x, y=y)
    assert "beams.warning" in visit.told
    assert "beams.caught" not in visit.told


def test_other_castles_do_not_offer_to_stand_still():
    assert {"do": "linger"} not in Visit("old_mill").game.choices()


def test_the_bird_can_be_freed_unseen_and_with_no_battle(tmp_path):
    visit = Visit(SITE, seed_with(SITE, "method.line"))
    steal_up_to(visit, "baker")
    visit.choose("Promise")
    steal_up_to(visit, "pot")
    visit.choose("take the pot")
    visit.save_and_load(tmp_path)
    steal_up_to(visit, "ring")
    visit.choose("hand over hand")
    steal_up_to(visit, "cage")
    visit.choose("Give her the coal")
    assert visit.count("freed")
    assert "news.seal" in visit.told
    assert {"beams.caught", "news.battle"}.isdisjoint(visit.told)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_whole_town_can_be_crossed_unseen(seed):
    visit = Visit(SITE, seed)
    for name in ("suitor", "apples"):
        steal_up_to(visit, name)
        visit.choose("Leave")
    steal_up_to(visit, "tower")
    assert (visit.room, visit.count("alarm")) == ("yard", 0)


def test_a_bot_whose_exploring_keeps_ending_on_one_tile_waits_a_step(yard):
    explorer, view = Explorer(HABITS["careful"]), yard.game.view()
    deeds = [explorer.next_step(view, may_start_round=True)["do"] for _ in range(100)]
    assert [do for do in deeds if do != "walk"][:7] == ["explore"] * 5 + ["linger", "explore"]
