"""The plan of a hold as cells of a sketch: a loop, with dead ends round it.

Every cell is reached from the gate by going onward, so a hold can be finished if each room can be passed that way.
"""

from engine.grid.points import DIRECTIONS, Point
from engine.turns.dice import Stream
from engine.values.frozen import frozen

MOST_ROOMS = 14
MOST_ON_THE_WAY, MOST_NOOKS = 4, 3
OWN_DEAD_ENDS = 4
"""The hall, the room of the wish, the room of the key and the vault."""
SMALL_LOOP = ((1, 1), (2, 1), (3, 1), (3, 2), (2, 2), (1, 2))
LONG_LOOP = ((1, 1), (2, 1), (3, 1), (4, 1), (4, 2), (3, 2), (2, 2), (1, 2))
ROUND_LOOP = ((1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (1, 2))
CELLS_OF_A_SMALL_LOOP_IN_LINE = 2


@frozen
class Loops:
    """`back` has each cell but the gate, with its neighbour towards the gate. `closing` is the one way more.

    A cell `in_line` has its two ways on opposite sides, and no other. The hall is the first of the `dead_ends`.
    """

    gate: Point
    back: dict[Point, Point]
    closing: tuple[Point, Point]
    in_line: list[Point]
    plain: list[Point]
    dead_ends: list[Point]


def loop_size(on_the_way: int) -> int:
    """Return the cells of the smallest loop that has room for so many set pieces."""
    return len(SMALL_LOOP if on_the_way <= CELLS_OF_A_SMALL_LOOP_IN_LINE else LONG_LOOP)


def has_gate_in_loop(on_the_way: int, nooks: int) -> bool:
    return loop_size(on_the_way) + OWN_DEAD_ENDS + nooks >= MOST_ROOMS


def plain_rooms(on_the_way: int, nooks: int) -> int:
    """Return how many plain rooms a hold with these set pieces has."""
    return loop_size(on_the_way) - on_the_way - has_gate_in_loop(on_the_way, nooks)


def lay_loops(stream: Stream, on_the_way: int, nooks: int) -> Loops:
    loop = SMALL_LOOP if loop_size(on_the_way) == len(SMALL_LOOP) else stream.pick((LONG_LOOP, ROUND_LOOP))
    size = len(loop)
    corners = [
        at for at in range(size) if all(a != b for a, b in zip(loop[at - 1], loop[(at + 1) % size], strict=True))
    ]
    first = stream.pick(corners)
    cells, far = [*loop[first:], *loop[:first]], size // 2
    back = {cells[at]: cells[at - 1 if at <= far else (at + 1) % size] for at in range(1, size)}
    in_line = stream.dealt([loop[at] for at in range(size) if at not in corners], on_the_way)
    is_gate_in_loop = has_gate_in_loop(on_the_way, nooks)
    plain = [cell for cell in cells[is_gate_in_loop:] if cell not in in_line]

    beside = {(x + dx, y + dy): (x, y) for x, y in plain for dx, dy in DIRECTIONS[:4]}
    free = stream.shuffled([cell for cell in beside if cell not in cells])

    def take(near: Point | None) -> Point:
        cell = next(cell for cell in free if near in (None, beside[cell]))
        free.remove(cell)
        return cell

    gate = cells[0] if is_gate_in_loop else take(cells[0])
    dead_ends = [take(cells[far]), *(take(None) for _ in range(OWN_DEAD_ENDS - 1 + nooks))]
    back |= {cell: beside[cell] for cell in dead_ends} | ({} if is_gate_in_loop else {cells[0]: gate})
    return Loops(gate, back, (cells[far + 1], cells[far]), in_line, plain, dead_ends)
