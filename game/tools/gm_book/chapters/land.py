"""The land of the game that the book is for: its map, what stands on it, and what the shops have."""

from collections.abc import Iterator

import numpy as np
from markupsafe import Markup, escape

from engine.grid.points import Mask, Point, with_neighbours
from engine.values.frozen import frozen
from game.client.road_lines import ways_on
from game.rules.castle.content import Adventure
from game.rules.core.location import settlement_key
from game.rules.items import verbs as items_verbs
from game.rules.items.content import ShopKind
from game.rules.items.shops import opening_stock
from game.rules.land.components import Land, Settlement, Site, Stop
from game.rules.land.content import LAND_TILES, ROAD_TILES, Region, WrittenSettlement
from game.rules.land.generation.relief import mask_of
from game.tools.gm_book.chapters.floor_plans import points_of
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.scenes.instructions import goods_list
from game.tools.gm_book.scenes.passages import PrintedPassage, print_queued_passages

OWN_SIGNS = ("farmland", "blasted_ground")
SIGNS = ("forest", "hills", "marsh", "mountains", *OWN_SIGNS)


@frozen
class Circle:
    """A stop on the map, numbered from 1 outward from the start. `key` is the id of the site or place there."""

    number: int
    stop: Stop
    shape: str
    key: str
    name: str


@frozen
class Map:
    """The land as SVG paths. `symbols` has the spots for each sign."""

    width: int
    height: int
    roads: str
    rivers: str
    lakes: str
    woods: str
    crossings: dict[str, list[tuple[Point, int]]]
    """The bridges and the fords, each with the angle of its road."""
    symbols: dict[str, list[tuple[float, float]]]


@frozen
class PrintedSettlement:
    name: str
    circles: list[int]
    scene: Markup
    passages: list[PrintedPassage]


@frozen
class ShopStock:
    """What one shop has in one place."""

    place: Markup
    shop: ShopKind
    stock: Markup


def circles_of(book: BookContext) -> list[Circle]:
    world, circles = book.world, []
    stops = {entity: world.get(entity, Stop) for entity in world.the(Land).stops}
    for number, entity in enumerate(
        sorted(stops, key=lambda one: (stops[one].distance, stops[one].y, stops[one].x)), 1
    ):
        shape, key, name = "circle", "", ""
        if settlement := world.find(entity, Settlement):
            shape, key, name = "place", settlement.place, book.content[WrittenSettlement][settlement.place].name
        elif site := world.find(entity, Site):
            shape, key, name = "site", site.adventure, book.content[Adventure][site.adventure].name
        circles.append(Circle(number, stops[entity], shape, key, name))
    return circles


def map_of(book: BookContext) -> Map:
    """Return the map. A region's own tile takes the sign of the terrain that the rules see there."""
    land = book.world.the(Land)
    plain = {tile: name for region in book.content[Region].values() for name, tile in region.tiles.items()}
    names = np.array([name if name in (*LAND_TILES, *OWN_SIGNS) else plain.get(name, "") for name in land.legend])
    tiles = names[land.tiles.cells]
    paved = set(points_of(np.isin(tiles, ROAD_TILES)))
    wet = np.isin(tiles, ("river", "lake", "bridge", "river_ford"))
    streams = np.pad(wet & with_neighbours(wet & (tiles != "lake")), 1, mode="edge")
    stops = [book.world.get(entity, Stop) for entity in land.stops]
    is_clear = ~with_neighbours(mask_of((land.tiles.height, land.tiles.width), ((stop.x, stop.y) for stop in stops)))
    rows, columns = np.indices(tiles.shape)
    is_sign = is_clear & ((rows + columns) % 2 == 0)
    return Map(
        land.tiles.width,
        land.tiles.height,
        roads=_curves(paved),
        rivers=_curves({(x - 1, y - 1) for x, y in points_of(streams)}),
        lakes=_blots(tiles == "lake"),
        woods=_blots(tiles == "forest"),
        crossings={
            name: [((x, y), 0 if (x + 1, y) in paved else 90) for x, y in points_of(tiles == name)]
            for name in ("bridge", "river_ford")
        },
        symbols={name: [_nudged(x, y) for x, y in points_of(is_sign & (tiles == name))] for name in SIGNS},
    )


def _curves(tiles: set[Point]) -> str:
    """Return an SVG path through these tiles, rounded at every bend.

    >>> _curves({(0, 0), (1, 0), (2, 1)})
    'M0 0l0.5 0M0.5 0Q1 0 1.5 0.5M2 1l-0.5 -0.5'
    """
    parts = []
    for x, y in sorted(tiles):
        ways = [(dx / 2, dy / 2) for dx, dy in ways_on(tiles, (x, y))]
        if len(ways) == 2:
            (ax, ay), (bx, by) = ways
            parts.append(f"M{x + ax:g} {y + ay:g}Q{x} {y} {x + bx:g} {y + by:g}")
        else:
            parts += [f"M{x} {y}l{dx:g} {dy:g}" for dx, dy in ways]
    return "".join(parts)


def _blots(mask: Mask) -> str:
    """Return an SVG path that joins the middles of these tiles. Under a wide round pen it covers them."""
    tiles = set(points_of(mask))
    steps = ((1, 0), (0, 1), (1, 1), (-1, 1))
    joints = ((x, y, dx, dy) for x, y in sorted(tiles) for dx, dy in steps if (x + dx, y + dy) in tiles)
    return "".join(f"M{x} {y}l{dx} {dy}" for x, y, dx, dy in joints)


def _nudged(x: int, y: int) -> tuple[float, float]:
    """Return a spot a little off a tile's middle, so that signs do not stand in rows."""
    return round(x + ((7 * x + 3 * y * y) % 5 - 2) / 8, 2), round(y + ((x * x + 5 * y) % 7 - 3) / 12, 2)


def settlements(book: BookContext, circles: list[Circle]) -> Iterator[PrintedSettlement]:
    for key in dict.fromkeys(circle.key for circle in circles if circle.shape == "place"):
        place = book.content[WrittenSettlement][key]
        numbers = [circle.number for circle in circles if (circle.shape, circle.key) == ("place", key)]
        yield PrintedSettlement(place.name, numbers, book.passage(place.scene), print_queued_passages(book))


def shop_stocks(book: BookContext, circles: list[Circle]) -> Iterator[ShopStock]:
    """Yield the stock of each shop in each place, as its rarities depend on where it stands."""
    texts, towns = book.texts, (one for one in circles if one.shape == "place")
    labels = {
        settlement_key(one.stop): texts.say("circle.named", name=texts.title(one.name), n=one.number) for one in towns
    }
    labels |= {site: escape(texts.title(book.content[Adventure][site].name)) for site in book.sites}
    for key, label in (labels | {"road": texts.say("shops.road")}).items():
        opened = book.index.parts(book.index.with_passages(book.venues[key]), items_verbs.Shop)
        for shop in dict.fromkeys(verb.shop for _, verb in opened):
            stock = opening_stock(book.content, book.seed, shop, key)
            kinds = tuple(kind for kind, count in stock for _ in range(count))
            yield ShopStock(label, book.content[ShopKind][shop], goods_list(book, kinds))
