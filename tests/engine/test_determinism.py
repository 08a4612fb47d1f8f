"""What a seed depends on: the streams, and the two things that are taken from tcod."""

from hashlib import blake2b

import numpy as np

from engine import Dice, Text
from engine.dice import Stream, draw
from engine.grid import distances_from, field_of_view, path_downhill, shortest_path
from engine.session import Session
from engine.steps import Setup

ROOM = np.array([[cell != "#" for cell in row] for row in (".......", "..#....", "..#....", ".......")])


def test_a_draw_is_blake2b_of_seed_stream_and_number():
    assert draw("42", "hit", 7) == int.from_bytes(blake2b(b"2:423:hit7", digest_size=8).digest(), "big")
    assert draw("4", "2hit", 7) != draw("42", "hit", 7)


def test_one_stream_does_not_shift_another(toy):
    def chests(fights):
        session = Session.begin(toy, Setup("seed"))
        with session.change() as world:
            for _ in range(fights):
                world.throw(Dice((6,)), "fight", Text(""))
            return [world.throw(Dice((6,)), "chest", Text("")) for _ in range(20)]

    assert chests(0) == chests(5)
    assert len(set(chests(0))) > 1


def test_a_shuffle_keeps_everything():
    assert sorted(Stream("seed", "cards").shuffled(range(50))) == list(range(50))


def test_sight_is_stopped_by_walls_ends_in_a_circle_and_is_mutual():
    seen = field_of_view(ROOM, (1, 1), 4)
    assert (seen[1, 2], seen[1, 3], seen[3, 1]) == (True, False, True)
    open_field = field_of_view(np.ones((9, 9), dtype=bool), (4, 4), 3)
    assert (open_field[4, 7], open_field[4, 8], open_field[7, 7]) == (True, False, False)
    floor = [(x, y) for y, x in np.argwhere(ROOM).tolist()]
    sights = {eye: field_of_view(ROOM, eye, 9) for eye in floor}
    assert all(sights[a][b[1], b[0]] == sights[b][a[1], a[0]] for a in floor for b in floor)


def test_a_straight_step_costs_2_and_a_diagonal_3_and_paths_go_round_walls():
    distances = distances_from(ROOM, [(1, 1)])
    assert (distances[1, 0], distances[0, 2], distances[1, 3], distances[1, 6]) == (2, 3, 6, 12)
    assert path_downhill(distances, (4, 1)) == [(3, 0), (2, 0), (1, 1)]


def test_a_search_that_stops_early_takes_the_path_that_the_whole_map_of_distances_gives():
    lots = np.random.default_rng(1)
    for _ in range(200):
        ground = lots.random((9, 12)) < 0.65
        start, *goals = [(int(lots.integers(12)), int(lots.integers(9))) for _ in range(lots.integers(1, 5))]
        assert shortest_path(ground, start, goals) == path_downhill(distances_from(ground, goals), start)
