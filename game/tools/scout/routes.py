"""The shortest ways round the castles, in moves along the roads."""

from collections.abc import Sequence

import numpy as np

from engine.values.frozen import frozen
from game.rules.land.generation.roads import RoadMap

START = ""


@frozen
class SealRoute:
    moves: int
    sites: tuple[str, ...]


class Distances:
    """The moves between any two sites, and from `START` to each."""

    def __init__(self, roads: RoadMap) -> None:
        count, stops = len(roads.junctions), list(roads.sites.values())
        between = np.full((count, count), len(roads.neighbours))
        np.fill_diagonal(between, 0)
        for road in roads.roads:
            between[road[0], road[-1]] = between[road[-1], road[0]] = len(road) - 1
        for by in range(count):
            np.minimum(between, between[by, :, None] + between[by], out=between)
        rows = between[[roads.start, *stops]][:, stops].tolist()
        self._moves = {
            name: dict(zip(roads.sites, row, strict=True))
            for name, row in zip((START, *roads.sites), rows, strict=True)
        }

    def shortest(self, among: Sequence[str], count: int, last: str | None = None) -> SealRoute | None:
        """Return the shortest route through any `count` of these sites and then to `last`, or None if too few.

        Depth first, nearest first, dropping a way as soon as it cannot beat the best.
        """
        moves, best = self._moves, None
        nearest = {here: sorted(among, key=row.__getitem__) for here, row in moves.items()}
        least_gap = min((moves[one][other] for one in among for other in nearest[one][1:2]), default=0)
        to_last = {here: row[last] if last else 0 for here, row in moves.items()}
        fewest: dict[tuple[frozenset[str], str], int] = {}

        def go_on(here: str, taken: tuple[str, ...], so_far: int) -> None:
            nonlocal best
            if len(taken) == count:
                best = SealRoute(so_far + to_last[here], (*taken, last) if last else taken)
            elif so_far < fewest.get(state := (frozenset(taken), here), so_far + 1):
                fewest[state], row, least_beyond = so_far, moves[here], least_gap * (count - len(taken) - 1)
                for site in nearest[here]:
                    if best and so_far + row[site] + least_beyond >= best.moves:
                        break
                    if site not in taken and not (best and so_far + row[site] + to_last[site] >= best.moves):
                        go_on(site, (*taken, site), so_far + row[site])

        go_on(START, (), 0)
        return best
