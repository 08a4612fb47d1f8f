"""The rows, legend and tokens that the views of the land and of a plan share."""

from collections.abc import Iterator

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from engine import Entity, Text, World, text
from engine.packs.content import Content, of_content
from game.client.model import TileView, TokenView
from game.rules.castle.content import DoorStyle
from game.rules.core.view.looks import look_in, look_of
from game.rules.items.components import Luggage, Purse
from game.rules.land.content import Tile


def rows_of(codes: NDArray[np.uint8]) -> list[str]:
    cells, width = codes.tobytes().decode("latin-1"), codes.shape[1]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


@of_content
def legend_of(content: Content, names: tuple[str, ...]) -> list[TileView]:
    """Return the tiles of a map. A landmark is there once for each of its pieces, in reading order."""
    styles = [style for style in content[DoorStyle].values() if content[Tile][style.shut].opens_to]
    legend, doors = [], {tile for style in styles for tile in (style.shut, style.open)}
    for number, name in enumerate(names):
        tile, look = content[Tile].get(name) or content[Tile]["void"], look_in(content, name)
        if tile.size != (1, 1):
            row, column = divmod(number - names.index(name), tile.size[0])
            look = structs.replace(look, piece=(column, row))
        legend.append(TileView(name, Text(tile.name), look, tile.walkable, name in doors))
    return legend


def left_behind(world: World, place: Entity, x: int, y: int) -> Iterator[TokenView]:
    if heap := world.find(place, Purse):
        yield TokenView(x, y, "coins", text("name.heap", n=heap.coins + heap.conjured), look_of(world, "coins"))
    elif world.has(place, Luggage):
        yield TokenView(x, y, "chest", Text("name.chest"), look_of(world, "chest"))
