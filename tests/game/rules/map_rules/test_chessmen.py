"""Chessmen, and the Adjourned Game that is built on them."""

import pytest

from engine.grid.points import around
from game.rules.castle.components import At, Plan, Thing
from game.rules.castle.plan_queries import fixtures_with, point_of, tile_at
from game.rules.map_rules.chessmen import MOVES, Chessboard
from tests.castle_visit import Visit, search, seed_with

SITE = "adjourned"
WHITE = ("adjourned_white_pawn", "adjourned_fyokla")


class Position:
    """The party's room as a puzzle. A state is where the party, the black men and the white pawns are."""

    def __init__(self, visit):
        world, plan = visit.world, visit.plan
        board, rooms = world.get(plan, Chessboard), world.get(plan, Plan).room_numbers
        things = {point_of(world, one): thing.look for one, thing in fixtures_with(world, plan, Thing)}
        here = {point: look for point, look in things.items() if rooms[point] == rooms[visit.here]}
        self.gaits = {point: gait for point, look in here.items() if (gait := dict(board.men).get(look))}
        pawns = frozenset(point for point, look in here.items() if look in WHITE)
        self.floor = {*self.gaits, *pawns, *(one for one in visit.free_tiles() if rooms[one] == rooms[visit.here])}
        self.squares = {point for point in self.floor if tile_at(world, plan, point) in board.squares}
        self.start = (visit.here, frozenset(self.gaits), pawns, 0)

    def attacked(self, men, pawns):
        squares = set()
        for x, y in men:
            ways, most = MOVES[self.gaits[x, y]]
            for dx, dy in ways:
                for times in range(1, most + 1):
                    squares.add(square := (x + dx * times, y + dy * times))
                    if square not in self.squares or square in men or square in pawns:
                        break
        return squares & self.squares

    def solve(self, is_goal, most_pushes):
        attacked = {}

        def onward(state):
            here, men, pawns, pushes = state
            unsafe = attacked.get((men, pawns)) or attacked.setdefault((men, pawns), self.attacked(men, pawns))
            for point in (point for point in around(here) if point in self.floor):
                ahead = 2 * point[0] - here[0], 2 * point[1] - here[1]
                if point in pawns:
                    if pushes < most_pushes and ahead in self.squares and ahead not in men | pawns:
                        yield here, men, pawns - {point} | {ahead}, pushes + 1
                elif point not in unsafe:
                    yield (here, men - {point}, pawns, pushes) if point in men else (point, men, pawns, pushes)

        return search(self.start, onward, is_goal)


def play(visit, is_goal, most_pushes=2):
    position = Position(visit)
    way = position.solve(is_goal, most_pushes)
    for before, (here, men, pawns, _) in zip([position.start, *way], way, strict=False):
        (target,) = (before[1] | before[2]) - (men | pawns) or {here}
        visit.step_to(target)
        if pawns != before[2] and visit.world.having(At(visit.plan, *target)):  # A first touch only starts a talk.
            visit.step_to(target)


def cross_to(visit, room, most_pushes=2):
    door = visit.door_to(room)
    play(visit, lambda state: door in around(state[0]), most_pushes)
    visit.go_through(door, room)


def at_the_first_rook():
    visit = Visit(SITE)
    cross_to(visit, "first")
    return visit


def test_a_rook_covers_its_row_and_column_and_no_more():
    visit = at_the_first_rook()
    x, y = visit.where("first_rook")
    covered = {point for point in visit.overlay("chess_covered") if point in Position(visit).floor}
    assert len(covered) == 5 + 2
    assert all(x == column or y == row for column, row in covered)


def test_a_man_takes_the_square_that_the_party_steps_on_and_throws_it_back():
    visit = at_the_first_rook()
    covered = visit.overlay("chess_covered")
    play(visit, lambda state: not covered.isdisjoint(around(state[0])))
    here, square = visit.here, min(covered.intersection(around(visit.here)))
    visit.step_to(square)
    assert (visit.here, visit.where("first_rook"), visit.count("checks")) == (here, square, 1)
    assert "news.wounded" in visit.told


def test_a_walk_across_a_line_is_warned_of_and_one_to_the_rook_goes_round():
    visit = at_the_first_rook()
    assert [warning.text.id for warning in visit.game.view().map.warnings] == ["chess.warning"]
    x, y = visit.where("first_rook")
    visit.do("walk", x=x, y=y)
    assert not visit.world.has(visit.fixture("first_rook"), At)
    assert not visit.count("checks")


def test_a_pawn_goes_a_square_from_the_party_and_home_again_from_the_edge():
    visit = Visit(SITE)
    visit.put_in("second")
    home, squares = visit.where("second_white_pawn"), Position(visit).squares
    opposite = {one: (2 * home[0] - one[0], 2 * home[1] - one[1]) for one in around(home)}
    start = next(one for one in around(home) if one not in squares and opposite[one] in squares)
    visit.put_in("second", start)
    visit.step_to(home)
    x, y = opposite[start]
    assert visit.where("second_white_pawn") == (x, y)
    edge = next(
        one for one in around((x, y)) if one in squares - {home} and (2 * x - one[0], 2 * y - one[1]) not in squares
    )
    visit.put_in("second", edge)
    visit.step_to((x, y))
    assert visit.where("second_white_pawn") == home


@pytest.mark.parametrize("seed", [1, 2])
def test_the_chapel_needs_its_pieces_taken_in_order(seed):
    visit = Visit(SITE, seed)
    visit.put_in("kitchen")
    cross_to(visit, "chapel")
    door = visit.door_to("box")
    way = Position(visit).solve(lambda state: door in around(state[0]), 0)
    assert not way[-1][1]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_great_board_cannot_be_crossed_without_the_pawns(seed):
    visit = Visit(SITE, seed)
    visit.put_in("lobby")
    cross_to(visit, "board")
    door = visit.door_to("dais")
    assert Position(visit).solve(lambda state: door in around(state[0]), 0) is None


def test_a_pawn_can_be_queened_and_give_mate_with_no_check_and_no_battle(tmp_path):
    visit = Visit(SITE, seed_with(SITE, "method.queen"))
    for room in ("first", "second", "lobby", "stable", "gallery"):
        cross_to(visit, room)
    visit.save_and_load(tmp_path)
    eighth = {one for one in Position(visit).squares if tile_at(visit.world, visit.plan, one) == "adjourned_eighth"}
    play(visit, lambda state: not eighth.isdisjoint(state[2]), most_pushes=6)
    for room in ("stable", "lobby", "board", "dais"):
        cross_to(visit, room)
    visit.choose("When")
    assert "news.seal" in visit.told
    assert {"chess.strikes", "news.battle"}.isdisjoint(visit.told)
