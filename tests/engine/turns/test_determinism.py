"""What a seed depends on: the streams, sight, paths, the bytes that are hashed, and which names are legal."""

import sys
import unicodedata
from fractions import Fraction
from hashlib import blake2b

import msgpack
import numpy as np
import pytest

from engine import Dice, Text
from engine.ecs.snapshots import pack
from engine.grid.paths import distances_from, path_downhill, shortest_path
from engine.grid.sight import field_of_view
from engine.turns.agenda import Setup
from engine.turns.commands import Bounds
from engine.turns.dice import Stream, draw
from engine.turns.session import Session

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


def seen_by_definition(clear, eye, radius):
    """Line by line. Between two slopes that touch a wall's tip all lines fare alike, so one of them is tried."""
    hair, seen = Fraction(1, 10**6), np.zeros_like(clear)
    tips = {Fraction(half, 2 * row) for row in range(1, radius + 1) for half in range(-2 * row, 2 * row + 1)}
    slopes = [tip + side for tip in tips for side in (-hair, hair) if abs(tip + side) < 1]
    seen[eye[1], eye[0]] = True
    for across in (lambda r, c: (c, -r), lambda r, c: (c, r), lambda r, c: (-r, c), lambda r, c: (r, c)):
        for slope in slopes:
            for row in range(1, radius + 1):
                dx, dy = across(row, column := round(slope * row))
                x, y = eye[0] + dx, eye[1] + dy
                if not (0 <= y < clear.shape[0] and 0 <= x < clear.shape[1]):
                    break
                is_near = dx * dx + dy * dy <= radius * radius + radius
                seen[y, x] |= is_near and (not clear[y, x] or abs(slope - Fraction(column, row)) == hair)
                if not clear[y, x]:
                    break
    return seen


@pytest.mark.parametrize("walls", [0.05, 0.2, 0.45])
def test_sight_is_what_its_definition_says(walls):
    lots = np.random.default_rng(2)
    for _ in range(25):
        clear = lots.random(lots.integers(1, 20, 2)) >= walls
        eye, radius = (int(lots.integers(clear.shape[1])), int(lots.integers(clear.shape[0]))), int(lots.integers(13))
        assert (field_of_view(clear, eye, radius) == seen_by_definition(clear, eye, radius)).all()


def test_sight_is_mutual_on_any_ground():
    lots = np.random.default_rng(3)
    for walls in (0.1, 0.2, 0.3, 0.4):
        clear = lots.random((14, 16)) >= walls
        floor = [(x, y) for y, x in np.argwhere(clear).tolist()]
        sees = np.array([field_of_view(clear, eye, 12)[clear] for eye in floor])
        assert (sees == sees.T).all()


def test_sight_asks_nothing_of_tcod(monkeypatch):
    monkeypatch.setitem(sys.modules, "tcod.map", None)
    assert field_of_view(np.ones((3, 5), bool), (1, 1), 10**9).all()


@pytest.mark.parametrize(
    "number", [0, 127, 128, 255, 256, 2**16, 2**32, -1, -32, -33, -129, -(2**15) - 1, -(2**31) - 1]
)
def test_what_is_hashed_is_the_shortest_msgpack_whichever_library_writes_it(number):
    size = abs(number) % 70_000
    value = {"n": number, "words": "я" * size, "bytes": bytes(size), "list": [None, True] * (size // 2)}
    assert pack(value) == msgpack.packb(value)


def test_a_name_is_legal_whichever_unicode_this_python_knows():
    admits = Bounds(1, 16).admit
    assert admits("Аня \U0001fae8")  # Unicode 15, which Python 3.11 does not know and 3.12 does.
    for letter in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(letter) != "Cn":
            assert admits(f"a{letter}a") == letter.isprintable()
