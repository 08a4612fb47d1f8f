"""A flock steps away from the party, and the Runaway Dinner can be won by driving it."""

import pytest

from engine.grid.points import DIRECTIONS, steps_between
from game.rules.castle.components import At
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import look_around
from game.rules.map_rules.flocks import Shy, flight, squares_for
from tests.map_walks import Walker


def among(**squares):
    return lambda point: next((kind for kind, points in squares.items() if point in points), "free")


@pytest.mark.parametrize(
    ("party", "end"), [((-2, 0), (1, 0)), ((-2, 1), (1, 0)), ((-2, 2), (1, -1)), ((0, 1), (0, -1))]
)
def test_it_goes_straight_away_and_slantwise_only_from_a_true_diagonal(party, end):
    assert flight(party, (0, 0), 1, among()) == end


def test_it_slides_along_a_wall_and_sticks_in_a_corner():
    wall, other = [(1, y) for y in (-1, 0, 1)], [(x, 1) for x in (-1, 0, 1)]
    assert flight((-2, -1), (0, 0), 1, among(shut=wall)) == (0, 1)
    assert flight((-1, -1), (0, 0), 1, among(shut=wall + other)) == (0, 0)


def test_it_swerves_into_a_pen_by_choice_and_never_into_a_peril():
    assert flight((-2, -1), (0, 0), 1, among(shut=[(1, 0)], pen=[(1, -1)])) == (1, -1)
    assert flight((-2, -1), (0, 0), 1, among(shut=[(1, 0)], peril=[(1, 1)])) == (1, -1)
    assert flight((-2, -1), (0, 0), 1, among(peril=[(1, 0)])) == (1, 0)


def test_one_that_runs_stops_before_an_obstacle_or_in_a_pen():
    assert flight((-1, 0), (0, 0), 12, among(shut=[(5, 0)])) == (4, 0)
    assert flight((-1, 0), (0, 0), 12, among(shut=[(5, 0)], pen=[(3, 0)])) == (3, 0)


def way_to_pen(walker, name):
    """Search for steps by the four arrows that pen one animal. It is near only in its own rooms, and then in sight."""
    shy, ground = walker.world.get(walker.fixture(name), Shy), walker.free_ground()
    kinds, start = squares_for(walker.world, walker.fixture(name)), walker.where(name)
    kind = {point: kinds(point) for room in shy.rooms for point in walker.squares(room)}
    queue, seen = [(walker.here, start, [])], set()
    for here, animal, steps in queue:
        for to in ((here[0] + dx, here[1] + dy) for dx, dy in DIRECTIONS[:4]):
            if to not in kind or to == animal or not (ground[to[1], to[0]] or to == start):
                continue
            end = animal
            if steps_between(to, animal) <= shy.within:
                end = flight(to, animal, shy.runs, lambda point: kind.get(point, "shut"))
            if kind[end] == "pen":
                return [*steps, to]
            if kind[end] == "free" and (to, end) not in seen and steps_between(to, end) <= max(8, shy.runs):
                seen.add((to, end))
                queue.append((to, end, [*steps, to]))
    raise AssertionError(f"{name} cannot be penned")


def drive(walker, *names):
    """Pen each in turn. The search knows of one animal only, so it is made again when another gets in the way."""
    for name in names:
        steps, others = [], None
        for _ in range(200):
            shy = [one for one in names if walker.world.has(walker.fixture(one), Shy)]
            if name not in shy or walker.has_seal:
                break
            if not steps or others != (others := [walker.where(one) for one in shy if one != name]):
                steps = way_to_pen(walker, name)
            walker.step(steps.pop(0))


def enter(walker, room):
    walker.go(*walker.squares(room))


@pytest.mark.parametrize("method", ["table", "mowers"])
def test_the_seal_is_won_by_driving_two_courses_and_then_the_pie(tmp_path, method):
    walker = Walker("runaway_dinner", f"method.{method}", keep=["boar"])
    enter(walker, "run")
    drive(walker, "cherry", "curd", "cabbage")
    enter(walker, "dairy")
    walker.save_and_load(tmp_path)
    drive(walker, "cheese")
    assert walker.count("courses") == 2
    walker.go(walker.where("pie"), avoiding=walker.squares("garden"))
    drive(walker, "pie")
    assert (walker.has_seal, walker.count(f"to_{method}"), walker.was_wounded) == (True, 1, False)


@pytest.mark.parametrize("after", range(4))
def test_the_cheese_opens_the_cellar_and_the_sausages_get_past_the_dog(after):
    walker = Walker("runaway_dinner", after=after)
    enter(walker, "dairy")
    drive(walker, "cheese")
    enter(walker, "cellar")
    enter(walker, "garden")
    drive(walker, "garlic", "liver")
    assert walker.count("courses") == 2


def a_step_from_the_dog():
    """Return the garden with a sausage beside the dog's reach, the party three squares behind it, and the way there."""
    walker = Walker("runaway_dinner")
    enter(walker, "garden")
    home, grass = walker.where("garlic"), walker.squares("garden", "grass")
    line = next(
        line
        for x, y in walker.squares("garden", "runaway_dinner_reach")
        for dx, dy in DIRECTIONS[:4]
        if {*(line := [(x + dx * n, y + dy * n) for n in (1, 2, 3, 4)])} <= {*grass}
    )
    with walker.game.session.change() as world:
        world.remove(walker.fixture("liver"), At)
        world.set(walker.fixture("garlic"), At(walker.plan, *line[0]))
        put_party(world, walker.plan, line[3])
        look_around(world)
    return walker, home, line


def test_a_peril_plays_its_passage_and_sends_the_animal_home():
    walker, home, line = a_step_from_the_dog()
    before = walker.rp()
    walker.step(line[2])
    assert walker.rp() < before
    assert steps_between(walker.where("garlic"), home) <= 1


def test_a_walk_stops_short_of_driving_anything_into_a_peril():
    walker, _, line = a_step_from_the_dog()
    before = walker.rp()
    walker.do("walk", x=line[1][0], y=line[1][1])
    assert "news.flock_balks" in walker.told
    assert (walker.here, walker.where("garlic"), walker.rp()) == (line[2], line[0], before)
