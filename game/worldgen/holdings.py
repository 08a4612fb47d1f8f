"""What a site holds. It does not depend on the party, on the plan, or on what was done elsewhere."""

from dataclasses import dataclass
from functools import lru_cache

from engine.dice import Stream
from engine.packs.content import Content
from game.content.castles import Adventure, WrittenChest
from game.content.goods import MAGIC, Goods, ShopKind


@dataclass(frozen=True, slots=True)
class Treasure:
    coins: int
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Holdings:
    """`twists` are the seed's picks, as `TWIST.VALUE`."""

    twists: tuple[str, ...]
    chests: dict[str, Treasure]

    def includes(self, twist: str | None) -> bool:
        return twist is None or twist in self.twists


def holdings_of(content: Content, seed: str, site: str) -> Holdings:
    adventure = content[Adventure][site]
    twists = tuple(f"{name}.{Stream(seed, f'{site}/twist/{name}').pick(of)}" for name, of in adventure.twists.items())
    chests = {
        name: _treasure(content, Stream(seed, f"{site}/chest/{name}"), chest)
        for room in adventure.rooms.values()
        for name, chest in room.chests.items()
        if chest.twist is None or chest.twist in twists
    }
    return Holdings(twists, chests)


@lru_cache(maxsize=4)
def bottle_kinds(content: Content) -> tuple[str, ...]:
    return tuple(kind for kind, goods in content[Goods].items() if goods.sort == "bottle")


def opening_stock(content: Content, seed: str, shop: str, place: str) -> tuple[tuple[str, int], ...]:
    kind = content[ShopKind][shop]
    magic = [name for name, goods in content[Goods].items() if MAGIC in goods.tags and goods.price]
    rarities = Stream(seed, f"{place}/shop/{shop}").shuffled(magic)[: kind.magic]
    return tuple({**dict.fromkeys(rarities, 1), **kind.stock}.items())


def _treasure(content: Content, stream: Stream, chest: WrittenChest) -> Treasure:
    coins = stream.between(*chest.coins)
    picked = [stream.pick(chest.one_of)] if chest.one_of else []
    bottles = [stream.pick(bottle_kinds(content)) for _ in range(chest.bottles)]
    return Treasure(coins, (*chest.items, *picked, *bottles))
