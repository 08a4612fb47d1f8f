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
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.orders import goods_list
from game.tools.gm_book.passages import Numbered, passages_referred_to
from game.tools.gm_book.plans import path_of, points_of


@dataclass(frozen=True, slots=True)
class Circle:
    """Circles are numbered from 1, outward from the start. `key` is the id of the site or place there."""

    number: int
    stop: Stop
    shape: str
    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Map:
    """`roads` and `river` are SVG paths. `symbols` has the spots where each terrain's sign is drawn."""

    width: int
    height: int
    roads: str
    river: str
    washes: dict[str, str]
    symbols: dict[str, list[Point]]


@dataclass(frozen=True, slots=True)
class Inn:
    name: str
    circles: list[int]
    scene: Markup
    passages: list[Numbered]


@dataclass(frozen=True, slots=True)
class Token:
    """One shop in one place."""

    place: Markup
    shop: ShopKind
    stock: Markup


def circles_of(edition: Edition) -> list[Circle]:
    world, circles = edition.world, []
    stops = {entity: world.get(entity, Stop) for entity in world.the(Land).stops}
    for number, entity in enumerate(
        sorted(stops, key=lambda one: (stops[one].distance, stops[one].y, stops[one].x)), 1
    ):
        shape, key, name = "circle", "", ""
        if settlement := world.find(entity, Settlement):
            shape, key, name = "place", settlement.place, edition.content[WrittenSettlement][settlement.place].name
        elif site := world.find(entity, Site):
            shape, key, name = "site", site.adventure, edition.content[Adventure][site.adventure].name
        circles.append(Circle(number, stops[entity], shape, key, name))
    return circles


def map_of(edition: Edition) -> Map:
    land = edition.world.the(Land)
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


def settlements(edition: Edition, circles: list[Circle]) -> Iterator[Inn]:
    for key in dict.fromkeys(circle.key for circle in circles if circle.shape == "place"):
        place = edition.content[WrittenSettlement][key]
        numbers = [circle.number for circle in circles if (circle.shape, circle.key) == ("place", key)]
        yield Inn(place.name, numbers, edition.passage(place.scene), passages_referred_to(edition))


def shop_counters(edition: Edition, circles: list[Circle]) -> Iterator[Token]:
    """A shop's rarities depend on where it stands."""
    pen, towns = edition.pen, (one for one in circles if one.shape == "place")
    labels = {
        settlement_key(one.stop): pen.say("circle.named", name=pen.title(one.name), n=one.number) for one in towns
    }
    labels |= {site: escape(pen.title(edition.content[Adventure][site].name)) for site in edition.sites}
    for key, label in (labels | {"road": pen.say("shops.road")}).items():
        opened = edition.index.parts(edition.index.with_passages(edition.venues[key]), items_verbs.Shop)
        for shop in dict.fromkeys(verb.shop for _, verb in opened):
            stock = opening_stock(edition.content, edition.seed, shop, key)
            kinds = tuple(kind for kind, count in stock for _ in range(count))
            yield Token(label, edition.content[ShopKind][shop], goods_list(edition, kinds))
