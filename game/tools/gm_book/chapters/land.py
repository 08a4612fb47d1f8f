"""The land of the game that the book is for: its map, what stands on it, and what the shops have."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup, escape

from engine.grid.points import Point
from game.rules.castle.content import Adventure
from game.rules.core.location import settlement_key
from game.rules.items import verbs as items_verbs
from game.rules.items.content import ShopKind
from game.rules.items.shops import opening_stock
from game.rules.land.components import Land, Settlement, Site, Stop
from game.rules.land.content import WrittenSettlement
from game.tools.gm_book.chapters.floor_plans import path_of, points_of
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.scenes.instructions import goods_list
from game.tools.gm_book.scenes.passages import PrintedPassage, print_queued_passages


@dataclass(frozen=True, slots=True)
class Circle:
    """A stop on the map, numbered from 1 outward from the start. `key` is the id of the site or place there."""

    number: int
    stop: Stop
    shape: str
    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Map:
    """The land as shapes to draw. `roads` and `river` are SVG paths, and `symbols` the spots for terrains' signs."""

    width: int
    height: int
    roads: str
    river: str
    washes: dict[str, str]
    symbols: dict[str, list[Point]]


@dataclass(frozen=True, slots=True)
class PrintedSettlement:
    name: str
    circles: list[int]
    scene: Markup
    passages: list[PrintedPassage]


@dataclass(frozen=True, slots=True)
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
    land = book.world.the(Land)
    tiles = {name: land.tiles.cells == number for number, name in enumerate(land.legend)}
    paved = set(points_of(tiles["road"] | tiles["bridge"]))
    joints = (
        (x, y, step) for x, y in sorted(paved) for step in ((1, 0), (0, 1)) if (x + step[0], y + step[1]) in paved
    )
    roads = "".join(f"M{x} {y}l{across} {down}" for x, y, (across, down) in joints)
    rows, columns = np.indices(land.tiles.cells.shape)
    terrains = {name: tiles[name] for name in ("forest", "hills", "marsh")}
    symbols = {name: points_of(mask & ((rows + columns) % 2 == 0)) for name, mask in terrains.items()}
    height, width = land.tiles.cells.shape
    washes = {name: path_of(mask) for name, mask in terrains.items()}
    return Map(width, height, roads, path_of(tiles["river"] | tiles["bridge"]), washes, symbols)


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
