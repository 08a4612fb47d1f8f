"""What the seed puts in a castle: its twists and its chests' treasure. Nothing done in play changes them."""

from collections.abc import Iterable

from msgspec import Struct

from engine.packs.content import Content
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, RoomInside, WrittenChest
from game.rules.items.content import bottle_kinds
from game.rules.wild.components import Deal


class Treasure(Struct, frozen=True):
    coins: int
    items: tuple[str, ...]


@frozen
class Holdings:
    """The seed's picks for one castle: its `twists`, as `TWIST.VALUE`, and the treasure in each chest."""

    twists: tuple[str, ...]
    chests: dict[str, Treasure]

    def includes(self, twist: str | None) -> bool:
        return twist is None or twist in self.twists


def twists_of(content: Content, seed: str, site: str) -> tuple[str, ...]:
    """Return the seed's pick for each of a castle's twists, as `TWIST.VALUE`."""
    adventure = content[Adventure][site]
    fixed = () if content.dealt(Deal) else adventure.wild_twists
    return tuple(
        f"{name}.{of[0] if name in fixed else Stream(seed, f'{site}/twist/{name}').pick(of)}"
        for name, of in adventure.twists.items()
    )


def holdings_of(content: Content, seed: str, site: str) -> Holdings:
    adventure, twists = content[Adventure][site], twists_of(content, seed, site)
    return Holdings(twists, treasure_in(content, seed, site, adventure.rooms.values(), twists, adventure.scale))


def treasure_in(
    content: Content, seed: str, site: str, rooms: Iterable[RoomInside], twists: tuple[str, ...], scale: int
) -> dict[str, Treasure]:
    """Return what each chest in these rooms of a castle holds."""
    return {
        name: _treasure(content, Stream(seed, f"{site}/chest/{name}"), chest, scale)
        for room in rooms
        for name, chest in room.chests.items()
        if chest.twist is None or chest.twist in twists
    }


def scene_stream(seed: str, place: str, purpose: str, passage: str) -> Stream:
    """Return the stream that a verb draws from in play. Each passage has its own in each place."""
    return Stream(seed, f"dice:{place}/{purpose}:{passage}")


def _treasure(content: Content, stream: Stream, chest: WrittenChest, scale: int) -> Treasure:
    coins, items = stream.between(*chest.coins) * scale // 100, chest.items
    if chest.one_of:
        items += (stream.pick(chest.one_of),)
    for _ in range(chest.bottles):
        items += (stream.pick(bottle_kinds(content.written)),)
    return Treasure(coins, items)
