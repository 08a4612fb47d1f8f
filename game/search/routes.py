"""The shortest ways round the castles, in moves along the roads."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from game.worldgen.roads import RoadMap

START = ""


@dataclass(frozen=True, slots=True)
class Route:
    moves: int
    sites: tuple[str, ...]


class Distances:
    """Between any two sites, and from `START`."""

    def __init__(self, roads: RoadMap) -> None:
        self._moves: dict[str, dict[str, int]] = {}
        for name, stop in {START: roads.start, **roads.sites}.items():
            reached = _moves_from(roads, stop)
            self._moves[name] = {site: reached[other] for site, other in roads.sites.items()}

    def shortest(self, among: Sequence[str], count: int, last: str | None = None) -> Route | None:
        """Through any `count` of these sites, and then to `last`. None if there are too few.

        Depth first, nearest first, dropping a way as soon as it cannot beat the best.
        """
        moves, best = self._moves, None
        nearest = {here: sorted(among, key=row.__getitem__) for here, row in moves.items()}
        least_gap = min((moves[one][other] for one in among for other in among if one != other), default=0)
        fewest: dict[tuple[frozenset[str], str], int] = {}

        def go_on(here: str, taken: tuple[str, ...], so_far: int) -> None:
            nonlocal best
            to_last = moves[here][last] if last else 0
            if best and so_far + max(to_last, least_gap * (count - len(taken))) >= best.moves:
                return
            if len(taken) == count:
                best = Route(so_far + to_last, (*taken, last) if last else taken)
            elif so_far < fewest.get(state := (frozenset(taken), here), so_far + 1):
                fewest[state] = so_far
                for site in nearest[here]:
                    if site not in taken:
                        go_on(site, (*taken, site), so_far + moves[here][site])

        go_on(START, (), 0)
        return best


def _moves_from(roads: RoadMap, start: int) -> dict[int, int]:
    moves, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in roads.neighbours[here]:
            if there not in moves:
                moves[there] = moves[here] + 1
                queue.append(there)
    return moves
