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
    return [_tile_view(content, name, number - names.index(name)) for number, name in enumerate(names)]


@of_content
def _tile_view(content: Content, name: str, piece: int) -> TileView:
    """Return one tile. Seeds deal many legends, which share these."""
    tile, look = content[Tile].get(name) or content[Tile]["void"], look_in(content, name)
    if tile.size != (1, 1):
        row, column = divmod(piece, tile.size[0])
        look = structs.replace(look, piece=(column, row))
    return TileView(name, Text(tile.name), look, tile.walkable, name in _door_tiles(content))


@of_content
def _door_tiles(content: Content) -> set[str]:
    styles = [style for style in content[DoorStyle].values() if content[Tile][style.shut].opens_to]
    return {tile for style in styles for tile in (style.shut, style.open)}


def left_behind(world: World, place: Entity, x: int, y: int) -> Iterator[TokenView]:
    if heap := world.find(place, Purse):
        yield TokenView(x, y, "coins", text("name.heap", n=heap.coins + heap.conjured), look_of(world, "coins"))
    elif world.has(place, Luggage):
        yield TokenView(x, y, "chest", Text("name.chest"), look_of(world, "chest"))
