"""The party's echo, and the Copper Mountain that is built on it."""

import random

from engine import set_counter
from engine.grid.points import around, steps_between
from game.rules.castle.components import Home, Inside
from game.rules.castle.plan_queries import tile_at
from game.rules.castle.verbs import Remove
from game.rules.map_rules.echoes import Echo, Trail, echoes_on, floor_of, groping_step
from tests.castle_visit import Visit, search, seed_with

SITE = "copper_mountain"


def way(visit, start, goals):
    free = visit.free_tiles()
    return search(start, lambda point: [one for one in around(point) if one in free], lambda point: point in goals)


def walk(visit, goals):
    for point in way(visit, visit.here, goals):
        visit.step_to(point)


def go_to(visit, room):
    walk(visit, around(door := visit.door_to(room)))
    visit.go_through(door, room)


def plates_of(visit):
    floor = floor_of(visit.world, visit.world.the(Inside).room)
    tiles = (one for one in sorted(visit.free_tiles()) if floor[one[::-1]])
    return [one for one in tiles if tile_at(visit.world, visit.plan, one) == "copper_mountain_plate"]


def outwit(visit, room):
    """Try strolls between plates and pauses until one would get through a door unhurt, and take it."""
    world, lots, door, plates = visit.world, random.Random(1), visit.door_to(room), plates_of(visit)
    echo, floor = world.get(world.the(Inside).room, Echo), floor_of(world, world.the(Inside).room)
    tiles = [one for one in sorted(visit.free_tiles()) if floor[one[::-1]]]
    listeners = [(visit.where(name), world.get(visit.fixture(name), Home)) for name in echo.listeners]

    def works(steps):
        trail, is_open, posts = world.the(Trail).points, not plates, listeners
        for point in steps:
            before, trail = trail, (*trail, point)
            is_met = point != before[-1] and point in echoes_on(before, echo.echo) + echoes_on(trail, echo.echo)
            if is_met or any(steps_between(post, point) <= 1 for post, _ in posts):
                return False
            heard = echoes_on(trail, echo.echo)
            posts = [(groping_step(floor, post, heard, (home.x, home.y)), home) for post, home in posts]
            is_open = {point, *heard} >= {*plates} or (is_open and len(plates) > len(echo.echo))
        return is_open and all(steps_between(post, door) > 1 for post, _ in posts)

    for _ in range(5000):
        steps = [visit.here]
        stops = [*lots.sample(tiles, lots.randint(0, 2)), *lots.sample(plates, len(plates))]
        for goals in [*([stop] for stop in stops), [one for one in around(door) if one in tiles]]:
            steps += way(visit, steps[-1], goals)
            steps += steps[-1:] * lots.randint(0, 4)
        if works(steps[1:]):
            for point in steps[1:]:
                visit.step_to(point)
            return visit.go_through(door, room)
    raise AssertionError(f"no stroll leads to {room}")


def in_the_first_hall():
    visit = Visit(SITE)
    go_to(visit, "first")
    return visit


def test_the_echo_is_where_the_party_was_four_steps_ago():
    visit = in_the_first_hall()
    trail = [visit.here]
    for point in way(visit, visit.here, around(visit.door_to("second"))):
        visit.step_to(point)
        trail.append(point)
        assert visit.overlay("echo") == {*trail[-5:-4]}
    assert len(trail) > 5


def test_a_gate_is_up_only_while_its_plate_is_held():
    visit = in_the_first_hall()
    walk(visit, plates_of(visit))
    assert visit.told[-1] == "echo.gate_rises"
    onward = way(visit, visit.here, around(visit.door_to("second")))
    visit.step_to(onward[0])
    assert visit.told[-1] == "echo.gate_drops"
    for point in onward[1:]:
        visit.step_to(point)
    assert (len(onward), visit.told[-1]) == (4, "echo.gate_rises")
    visit.do("linger")
    assert visit.told[-1] == "echo.gate_drops"


def test_walking_into_the_echo_hurts_and_scatters_it_but_waiting_for_it_does_not():
    visit = in_the_first_hall()
    walk(visit, plates_of(visit))
    for _ in range(6):
        visit.do("linger")
    assert visit.overlay("echo") == {visit.here}
    assert "echo.met" not in visit.told
    plate = visit.here
    visit.step_to(around(plate)[0])
    visit.step_to(plate)
    assert {"echo.met", "news.wounded"} <= {*visit.told}
    assert not visit.overlay("echo")


def test_a_listener_finds_whoever_steps_next_to_him():
    visit = Visit(SITE)
    visit.put_in("porter")
    reach = visit.overlay("echo_reach")
    assert reach == {*around(visit.where("doorkeeper"))}
    walk(visit, reach)
    assert "news.battle" in visit.told


def test_two_plates_with_one_echo_open_a_gate_for_good():
    visit = Visit(SITE)
    visit.put_in("twins")
    outwit(visit, "belfry")
    assert visit.room == "belfry"
    assert "echo.gate_drops" not in visit.told


def test_the_mountain_can_be_passed_with_no_gate_forced_and_no_listener_fought(tmp_path):
    seed = seed_with(SITE, "method.word", "vein.salt")
    visit = Visit(SITE, seed)
    for band in ("sentries", "bathers"):
        visit.arrange(lambda world, band=band: world.emit(Remove(band)))
    go_to(visit, "first")
    outwit(visit, "second")
    outwit(visit, "crossing")
    for room in ("lake", "ear"):
        go_to(visit, room)
    outwit(visit, "whispers")
    walk(visit, around(visit.where("mouths")))
    visit.step_to(visit.where("mouths"))
    visit.choose("the white")
    visit.put_in("crossing")
    go_to(visit, "porter")
    visit.save_and_load(tmp_path)
    outwit(visit, "double")
    outwit(visit, "throne")
    visit.choose("Uncork")
    assert "news.seal" in visit.told
    assert {"echo.met", "news.battle", "news.wounded"}.isdisjoint(visit.told)


def test_a_party_that_has_sold_its_echo_has_none():
    visit = Visit(SITE)
    visit.arrange(lambda world: set_counter(world, f"{SITE}.sold", 1))
    go_to(visit, "first")
    walk(visit, around(visit.door_to("second")))
    assert not visit.overlay("echo")
