"""The field's tiles as the bot reads them off the map."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from engine.grid.points import steps_between, steps_from
from game.bots.careful.habits import RulebookTables
from game.client.map_queries import tile_at
from game.client.model import BattlefieldView, MapView, Spot
from game.rules.field.content import Surface, Tactic


class Ground:
    def __init__(self, plan: MapView, field: BattlefieldView, tables: RulebookTables) -> None:
        self._plan, self._tables, self._tiles = plan, tables, set(field.tiles)
        self._clear: dict[Spot, bool] = {}
        self._surfaces: dict[Spot, list[str]] = defaultdict(list)
        for surface in field.surfaces:
            for spot in surface.tiles:
                self._surfaces[spot].append(surface.id)

    def felt(self, spot: Spot, tactic: Tactic) -> list[Surface]:
        """Return the surfaces of a tile that act on a fighter."""
        return [self._tables.surfaces[name] for name in self._surfaces.get(spot, ()) if name not in tactic.ignores]

    def is_walkable(self, spot: Spot) -> bool:
        tile = tile_at(self._plan, spot) if spot in self._tiles else None
        return tile is not None and tile.walkable

    def steps_from(self, spots: Iterable[Spot]) -> dict[Spot, int]:
        """Return how many steps each tile is from the nearest of these, if nobody were in the way."""
        return steps_from(spots, cache(self.is_walkable))

    def has_line(self, start: Spot, end: Spot, tactic: Tactic) -> bool:
        """Return whether a shot would reach. Where a line grazes a corner, the rules may be kinder than this."""
        (x, y), length = start, steps_between(start, end)
        if length > 1 and any(surface.hides or surface.blocks_lines for surface in self.felt(end, tactic)):
            return False
        dx, dy = end[0] - x, end[1] - y
        between = ((x + round(dx * step / length), y + round(dy * step / length)) for step in range(1, length))
        return all(map(self._is_clear, between))

    def _is_clear(self, spot: Spot) -> bool:
        if spot not in self._clear:
            tile = tile_at(self._plan, spot) if spot in self._tiles else None
            is_smoky = any(self._tables.surfaces[name].blocks_lines for name in self._surfaces.get(spot, ()))
            self._clear[spot] = tile is not None and self._tables.tiles[tile.id].clear and not is_smoky
        return self._clear[spot]
