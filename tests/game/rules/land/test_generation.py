"""The land that a seed makes: its road graph, its tiles, and the dark on it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import dist
from statistics import mean

import numpy as np
import pytest
from tabletop import Tabletop, hero, rules

from engine import ROOT
from engine.grid.points import DIRECTIONS, steps_between
from game.client.road_lines import ways_on
from game.rules.castle.content import Adventure
from game.rules.land.components import Calendar, Site, Stop, Whereabouts
from game.rules.land.content import ROAD_TILES, Region, campaign_of
from game.rules.land.generation.roads import lay_roads, moves_from
from game.rules.land.generation.spawning import land_of
from game.rules.land.generation.terrain import paint_land

SITES = [f"site {number}" for number in range(15)]
SEEDS = [str(number) for number in range(60)]
PEAKS = {"mountains", "snowy_peaks", "black_crags"}


@cache
def lands():
    return [land_of(rules().content, seed, shuffled=int(seed) % 4 == 0) for seed in SEEDS]


def tiles_named(land, *names):
    kinds = [kind for kind, name in enumerate(land.legend) if name in names]
    return {(x, y) for y, x in np.argwhere(np.isin(land.tiles.cells, kinds)).tolist()}


def about(tile):
    return {(tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS}


def assert_tiles_show_the_graph(roads, land):
    """Walking the road tiles from any stop, the next stops met are its neighbours in the graph and no others."""
    paved, numbers = tiles_named(land, *ROAD_TILES), {point: number for number, point in enumerate(land.points)}
    assert len(numbers) == len(roads.neighbours)
    assert numbers.keys() <= tiles_named(land, "road")
    assert min(moves_from(roads.neighbours, roads.start)) == 0
    for point, number in numbers.items():
        met = []
        for dx, dy in ways_on(paved, point):
            last, here = point, (point[0] + dx, point[1] + dy)
            while here not in numbers:
                (onward,) = {(here[0] + dx, here[1] + dy) for dx, dy in ways_on(paved, here)} - {last}
                last, here = here, onward
            met.append(numbers[here])
        assert sorted(met) == sorted(roads.neighbours[number])


def test_the_roads_on_the_map_are_those_of_the_graph():
    for roads, land in lands():
        assert_tiles_show_the_graph(roads, land)


@pytest.mark.parametrize("count", [1, 2, 4, 9, 24, 70])
def test_a_land_is_made_for_any_number_of_sites(count):
    sites = [f"site {number}" for number in range(count)]
    for seed in SEEDS[:4]:
        roads = lay_roads(seed, sites, shuffled=False)
        assert len({roads.start, *roads.sites.values(), *roads.inns}) == 1 + count + len(roads.inns)
        assert_tiles_show_the_graph(roads, paint_land(seed, roads, list(roads.sites.values())[::5], {}, []))


def test_a_road_meets_a_river_only_to_cross_it_square_on_in_one_tile():
    for _, land in lands():
        road, river = tiles_named(land, "road"), tiles_named(land, "river", "lake")
        crossings = tiles_named(land, "bridge", "river_ford")
        assert 3 <= len(crossings) <= len(land.tracks) // 3
        banks = set()
        for x, y in crossings:
            across, down = {(x - 1, y), (x + 1, y)}, {(x, y - 1), (x, y + 1)}
            assert (across <= road and down <= river) or (down <= road and across <= river)
            banks |= across | down
        assert not any(about(tile) & river for tile in road - banks)


def test_rivers_rise_in_mountains_and_end_in_other_water_or_off_the_map():
    springs = []
    for roads, land in lands():
        peaks, lakes, earlier = tiles_named(land, *PEAKS), tiles_named(land, "lake"), set()
        for course in land.rivers:
            assert all(steps_between(*pair) == 1 for pair in pairwise(course))
            x, y = mouth = course[-1]
            assert mouth in lakes or about(mouth) & earlier or x in (0, roads.width - 1) or y in (0, roads.height - 1)
            springs.append(bool(about(course[0]) & peaks))
            earlier |= set(course)
    assert mean(springs) > 0.97  # Where roads hem one in, it comes from a pond or from off the map.


def test_a_site_on_the_river_is_two_tiles_from_a_crossing_and_the_toll_forts_is_a_ford():
    wet = [name for name, adventure in rules().content[Adventure].items() if adventure.on_river]
    assert "toll_fort" in wet
    for roads, land in lands():
        for name in wet:
            crossings = tiles_named(land, "river_ford", *["bridge"] * (name != "toll_fort"))
            assert min(steps_between(land.points[roads.sites[name]], tile) for tile in crossings) == 2


def test_the_graph_is_within_a_tenth_of_the_one_that_the_balance_was_tuned_on():
    """The figures are means over seeds 1..100 of the first release."""
    maps = [lay_roads(str(seed), SITES, shuffled=False) for seed in range(1, 101)]

    def to_nearest(roads, site, others):
        moves = moves_from(roads.neighbours, roads.sites[site])
        return min(moves[other] for other in others if moves[other])

    measured = [
        mean(len(roads.neighbours) for roads in maps),
        mean(len(roads.roads) - len(roads.junctions) + 1 for roads in maps),
        mean(len(roads.inns) for roads in maps),
        mean(to_nearest(roads, site, roads.sites.values()) for roads in maps for site in SITES),
        mean(to_nearest(roads, site, [roads.start, *roads.inns]) for roads in maps for site in SITES),
    ]
    assert measured == pytest.approx([126, 12.9, 5, 3.52, 5.32], rel=0.1)
    outward = [4.1, 5.8, 7.1, 8.6, 10.6, 12.1, 13.5, 14.9, 16.4, 18.4, 19.9, 21.3, 22.7, 24.1, 27]
    assert [mean(roads.distances[roads.sites[site]] for roads in maps) for site in SITES] == pytest.approx(
        outward, rel=0.1
    )


def test_the_roads_have_their_shares_of_each_terrain():
    terrains = Counter(terrain for _, land in lands() for terrain in land.terrains)
    shares = {terrain: count / terrains.total() for terrain, count in terrains.items()}
    assert shares == pytest.approx({"meadow": 0.367, "forest": 0.333, "hills": 0.179, "marsh": 0.122}, rel=0.1)


def test_a_region_lies_round_its_site_and_changes_no_terrain():
    roads = lay_roads("1", SITES, shuffled=False)
    region = Region(dict.fromkeys(("meadow", "forest", "hills", "marsh"), "glass"), reach=4)
    plain, dressed = (paint_land("1", roads, [], around, []) for around in ({}, {7: region}))
    glass = tiles_named(dressed, "glass")
    assert about(roads.junctions[7]) - tiles_named(dressed, "road") <= glass
    assert max(dist(tile, roads.junctions[7]) for tile in glass) < 2 * region.reach
    assert (dressed.terrains, dressed.tracks) == (plain.terrains, plain.tracks)


def test_the_dark_creeps_from_the_black_castle_and_reaches_the_outpost_with_the_last_omen():
    table, last = Tabletop(hero()), campaign_of(rules().content).omens[-1].day
    world = table.world
    castle = next(world.get(stop, Stop) for stop, site in world.every(Site) if site.adventure == "black_castle")
    start, reaches = world.get(table.the(Whereabouts).stop, Stop), []
    for day in range(1, last + 3):
        (dark,) = table.arrange(lambda world, day=day: world.set(ROOT, Calendar(day))).view().map.dark
        assert (dark.x, dark.y) == (castle.x, castle.y)
        reaches.append(dark.reach)
    assert reaches == sorted(reaches)
    assert reaches[0] < reaches[3] < reaches[6]
    assert reaches[last - 1] == reaches[-1] == int(dist((castle.x, castle.y), (start.x, start.y)))
