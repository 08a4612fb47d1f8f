"""The plans that a story leans on: who can see the party, and who can creep up on it."""

import numpy as np
import pytest

from engine.grid.paths import shortest_path
from engine.grid.sight import field_of_view
from game.rules.castle.generation.layout import lay_out
from game.rules.castle.hazard_reactions import CREEPS_FROM
from game.rules.castle.plan_queries import SIGHT
from game.rules.land.content import Tile
from game.session.game_session import rules_with

WARDENS = (("avenue", "seasons"), ("maze", "hunt"), ("theatre", "dancers"), ("parade", "general"))
SEEDS = [str(seed) for seed in range(4)]


def ground_floor(site, seed):
    """Return a castle's layout, and a function that finds the tiles of its ground floor that have a quality."""
    content = rules_with().content
    layout = lay_out(content, seed, site)
    floor = layout.floors[0]

    def tiles_that_are(quality):
        return np.array([bool(getattr(content[Tile][name], quality)) for name in floor.legend])[floor.tiles]

    return layout, tiles_that_are


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hostile_bands_of_the_siege_field_are_seen_only_from_their_own_rooms(seed):
    layout, tiles_that_are = ground_floor("besieged_keep", seed)
    floor = layout.floors[0]
    for room, band in (("glacis", "scavengers"), ("ditch", "snatchers")):
        seen_from = field_of_view(tiles_that_are("clear"), layout.spots[room, band], SIGHT) & tiles_that_are("walkable")
        assert {floor.rooms[number - 1] for number in floor.room_numbers[seen_from] if number} == {room}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("rooms", "roused"),
    [
        ({"gate", "lodge"}, set()),
        ({"gate", "kiosk"}, set()),
        ({"parterre", "maze"}, {"hunt"}),
        ({"steps", "theatre"}, {"dancers"}),
        ({"parterre", "parade"}, {"general"}),
    ],
)
def test_a_step_through_a_gate_of_the_statue_garden_rouses_only_the_wardens_behind_it(seed, rooms, roused):
    layout, tiles_that_are = ground_floor("statue_garden", seed)
    ways = tiles_that_are("walkable") & ~tiles_that_are("opens_to")
    gate = next(way.ends[0] for way in layout.ways if {*way.rooms} == rooms)
    (behind,) = rooms - {"gate", "parterre", "steps"}
    # The gate is shut behind the party, but a house's door is left open.
    ways[gate[::-1]] = "gate" in rooms
    for spot in layout.spaces[behind].around(gate):
        steps = {band: len(shortest_path(ways, layout.spots[room, band], [spot])) for room, band in WARDENS}
        assert {band for band, count in steps.items() if 0 < count - 1 <= CREEPS_FROM} == roused
