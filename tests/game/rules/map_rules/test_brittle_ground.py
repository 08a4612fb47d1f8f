"""Thin ice is water once it has been walked on, and Thin Ice can be won by breaking it well."""

import pytest

from engine import IllegalCommand
from engine.grid.points import DIRECTIONS, steps_between
from game.rules.land.events import NewDay
from tests.map_walks import Walker

THIN, GREY, HOLE, SNOW = (f"thin_ice_{name}" for name in ("thin", "grey", "hole", "snow"))


def sides(point):
    return [(point[0] + dx, point[1] + dy) for dx, dy in DIRECTIONS[:4]]


def at_the_boat():
    walker = Walker("thin_ice")
    walker.go(*walker.squares("boats", SNOW))
    return walker


def test_thin_ice_bears_the_party_and_is_water_behind_it():
    walker = Walker("thin_ice")
    walker.go(*walker.squares("pond", THIN))
    first = walker.here
    assert walker.tile(first) == THIN
    walker.step(next(side for side in sides(first) if walker.tile(side) == THIN))
    assert walker.tile(first) == HOLE
    with pytest.raises(IllegalCommand):
        walker.step(first)


def test_grey_ice_bears_there_and_back():
    walker = at_the_boat()
    strip = walker.squares("barge", GREY)
    walker.go(*walker.squares("barge", SNOW))
    assert {walker.tile(point) for point in strip} == {THIN, GREY}, "a diagonal step spares a corner"
    walked = [point for point in strip if walker.tile(point) == THIN]
    walker.go(*walker.squares("reeds", SNOW))
    assert {walker.tile(point) for point in walked} == {HOLE}


def test_explore_and_walks_break_nothing():
    walker = Walker("thin_ice")
    while walker.can("explore"):
        walker.do("explore")
    assert walker.count("at_the_lake")
    assert not walker.squares("boats", HOLE) + walker.squares("pond", HOLE)
    x, y = walker.where("duck")
    with pytest.raises(IllegalCommand):
        walker.do("walk", x=x, y=y)


def test_a_ducking_hurts_a_little_sends_the_party_back_and_mends_the_ice():
    walker = at_the_boat()
    before = walker.rp()
    walker.do("swim")
    assert walker.was_wounded
    assert 1 <= before - walker.rp() <= 2
    assert (walker.room, walker.squares("boats", HOLE), walker.can("swim")) == ("jetty", [], False)


def test_a_party_with_no_step_left_goes_through():
    walker = Walker("thin_ice")
    walker.go(*walker.squares("jetty", "planks"))
    lane = sorted(walker.squares("boats", THIN), key=lambda point: steps_between(point, walker.here))[0]
    walker.go(lane)
    # Out past the bend by its diagonal, and back into the corner that was left.
    corner = next(side for side in sides(lane) if walker.tile(side) == THIN)
    bend = next(side for side in sides(corner) if side != lane and walker.tile(side) == THIN)
    beyond = next(side for side in sides(bend) if side != corner and walker.tile(side) == THIN)
    before = walker.rp()
    walker.step(bend, beyond, corner)
    assert walker.room == "jetty"
    assert walker.rp() < before


def test_morning_mends_the_ice():
    walker = at_the_boat()
    assert walker.squares("boats", HOLE)
    with walker.game.session.change() as world:
        world.emit(NewDay(2))
    assert not walker.squares("boats", HOLE)


def meet_the_child(walker):
    walker.go(walker.where("child"), avoiding=walker.squares("pool"))
    walker.choose("too little")


@pytest.mark.parametrize("after", [0, 4])
def test_with_a_wind_the_seal_is_won_by_walking_round_the_floe(tmp_path, after):
    walker = Walker("thin_ice", "method.wind", keep=["nurse"], after=after)
    meet_the_child(walker)
    floe = walker.squares("floe")
    rim = [side for point in floe for side in sides(point) if side not in floe]
    walker.save_and_load(tmp_path)
    while not walker.has_seal:
        # Out onto the rim and back, which is the slow way round.
        ice = next(point for point in rim if walker.tile(point) != HOLE)
        walker.go(ice, avoiding=[point for point in walker.squares("middle") if point != ice])
        walker.step(next(side for side in sides(ice) if side in floe and side != walker.where("child")))
    assert (walker.count("sailed"), walker.was_wounded) == (1, False)


def tour(left, here, ledge):
    """Return steps by the four arrows that use up the ice, which bears so many times `left`, and end on the ledge."""
    if not any(left.values()):
        return next(([side] for side in sides(here) if side in ledge), None)
    for side in sides(here):
        if left.get(side) and (rest := tour(left | {side: left[side] - 1}, side, ledge)):
            return [side, *rest]
    return None


def test_in_a_calm_the_seal_is_won_by_clearing_either_pool(tmp_path):
    pools, seed = set(), 0
    while len(pools) < 2:
        walker = Walker("thin_ice", "method.calm", keep=["nurse"], after=seed)
        seed = walker.seed
        if (greys := len(walker.squares("pool", GREY))) in pools:
            continue
        pools.add(greys)
        meet_the_child(walker)
        ledge = walker.squares("pool", SNOW)
        ice = {point: 1 + (walker.tile(point) == GREY) for point in walker.squares("pool", THIN, GREY)}
        start, steps = next((start, steps) for start in ledge if (steps := tour(ice, start, ledge)))
        walker.go(start, avoiding=ice)
        walker.step(*steps[:9])
        walker.save_and_load(tmp_path)
        walker.step(*steps[9:-1])
        assert not walker.has_seal
        walker.step(steps[-1])
        assert (walker.has_seal, walker.count("dived"), walker.was_wounded) == (True, 1, False)


def test_the_iron_makes_the_ice_bear_for_good_at_a_price():
    walker = Walker("thin_ice")
    before = walker.rp()
    walker.go(walker.where("iron"))
    walker.choose("Beat it")
    walker.go(*walker.squares("barge", SNOW))
    assert walker.rp() < before
    assert not walker.squares("boats", HOLE, THIN) + walker.squares("barge", HOLE, THIN)


def test_a_step_names_the_ice_that_it_leads_onto():
    walker = Walker("thin_ice")
    walker.go(*walker.squares("pond", THIN))
    steps = walker.game.view(None).prompt.choices_like({"do": "step"})
    assert {walker.game.rules.catalogue.phrase(step.detail, "en") for step in steps} >= {"thin ice", "grass"}
