"""Weapons, armour, things, bottles, and the shops that sell them."""

from dataclasses import field
from typing import Any, Literal, get_args

from engine.packs.content import Content, Likeness, Words, collection, of_content
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.core.units import Amount, Headcount, ItemId, Mistakes, Range, Rp, RpRange
from game.rules.magic.effects import Effect

Slot = Literal["armour", "shield", "helm", "melee", "missile"]
Sort = Literal[Slot, "ammunition", "sack", "cart", "animal", "thing", "bottle"]
WORN_SORTS: tuple[Slot, ...] = get_args(Slot)
TWO_HANDED = "two_handed"
MAGIC = "magic"
NEEDED_KEYS = {
    "armour": ["ac"],
    "melee": ["damage"],
    "ammunition": ["damage"],
    "missile": ["ammunition"],
    "animal": ["rp", "ac"],
}


@collection("items")
@frozen
class Goods:
    """A kind of item.

    A magic thing is tagged `magic` and with the id of its plain twin, so the same classes may use it.
    A missile weapon deals the damage of its `ammunition`, which for a dart is the dart itself.
    `use` says how long one with an effect lasts; `takes_blow`, that using it is the hero's action in a battle.
    """

    name: Words
    sort: Sort
    about: Words | None = None
    price: Amount | None = None
    tags: tuple[str, ...] = ()
    ac: int | None = None
    ac_bonus: int = 0
    damage: RpRange | None = None
    hit_bonus: int = 0
    damage_bonus: Rp = 0
    ammunition: tuple[ItemId, ...] = ()
    shots: Headcount = 1
    victims: Range | None = None
    capacity: Amount | None = None
    rp: RpRange | None = None
    effect: tuple[Effect, ...] = ()
    use: Literal["spent", "daily", "lasting"] = "spent"
    takes_blow: bool = False
    like: ItemId | None = None

    @staticmethod
    def inherit(like: Likeness) -> dict[str, Any]:
        """Return the table of an item that is like another. It counts as that one, and has its own price or none."""
        taken = {key: value for key, value in like.parent.items() if key not in ("name", "price")}
        own, theirs = like.table.get("tags", []), taken.get("tags", [])
        tags = [*own, like.parent_id, *theirs] if isinstance(own, list) and isinstance(theirs, list) else own
        if taken.get("ammunition") == [like.parent_id]:
            taken["ammunition"] = [like.id]
        return taken | like.table | {"tags": tags}

    def mistakes(self) -> Mistakes:
        for key in NEEDED_KEYS.get(self.sort, ()):
            if getattr(self, key) in (None, ()):
                yield (), tr("{} is missing: every {} item has one", key, self.sort)


def clash(first: Goods, second: Goods) -> bool:
    """Return whether two items cannot be used together: they are of one sort, or a shield and a two-hander."""
    orders = ((first, second), (second, first))
    return first.sort == second.sort or any(one.sort == "shield" and TWO_HANDED in two.tags for one, two in orders)


@collection("shops")
@frozen
class ShopKind:
    """A shop. It sells every plain thing with a price, animals from its `stock`, and `magic` seeded rarities."""

    name: Words
    stock: dict[ItemId, Headcount] = field(default_factory=dict)
    magic: Amount = 0
    sells_xp: bool = False


@of_content
def bottle_kinds(content: Content) -> tuple[str, ...]:
    return tuple(kind for kind, goods in content[Goods].items() if goods.sort == "bottle")
