"""Capacity is counted in coins. It applies on leaving a place, and what does not fit stays there."""

from engine import ROOT, Entity, System, Text, World, on, text
from engine.derived import derived
from game.components.castle import Inside
from game.components.heroes import Item, Luggage, Purse
from game.systems.events import Leaving, Reached
from game.systems.goods.inventory import owned
from game.systems.goods.money import add_coins, pooled, share_out, take_coins
from game.systems.heroes.party import living
from game.systems.places import is_outdoors

POCKETS = 100
SHUT_CHEST = 200


def has_drawn_cart(world: World, hero: Entity) -> bool:
    things = [goods for _, goods in owned(world, hero)]
    return any(goods.sort == "cart" for goods in things) and any("draught" in goods.tags for goods in things)


@derived
def capacity(world: World, hero: Entity, *, on_foot: bool) -> int:
    """Animals and carts wait at a castle's gate, and a cart needs its owner's mule or horse."""
    left_out = ("animal", "cart") if on_foot else () if has_drawn_cart(world, hero) else ("cart",)
    holders = [(item, goods) for item, goods in owned(world, hero) if goods.sort not in left_out]
    return POCKETS + sum((goods.capacity or 0) * world.get(item, Item).count for item, goods in holders)


def stowable(world: World) -> int:
    """How many of the party's coins its animals can keep at the gate."""
    room = sum(capacity(world, hero, on_foot=False) - capacity(world, hero, on_foot=True) for hero in living(world))
    return min(room, _load(world))


def spare_room(world: World) -> int:
    """Below zero when the party has more than it can carry."""
    inside = world.find(ROOT, Inside)
    room = sum(capacity(world, hero, on_foot=inside is not None) for hero in living(world))
    return room + (inside.stowed if inside else 0) - _load(world)


def overload_warning(world: World) -> Text | None:
    excess = -spare_room(world)
    return text("warning.overloaded", n=excess) if excess > 0 else None


def _load(world: World) -> int:
    purse = pooled(world)
    return purse.coins + purse.conjured + SHUT_CHEST * len(world.the(Luggage).chests)


def _even_out(world: World) -> None:
    """Coins that one hero cannot hold go to those who can."""
    heroes = living(world)
    purses = {hero: world.get(hero, Purse) for hero in heroes}
    room = {hero: capacity(world, hero, on_foot=False) - purses[hero].coins - purses[hero].conjured for hero in heroes}
    for giver in (hero for hero in heroes if room[hero] < 0):
        for taker in heroes:
            if (moved := min(-room[giver], room[taker])) > 0:
                coins = min(moved, world.get(giver, Purse).coins)
                add_coins(world, giver, -coins, coins - moved)
                add_coins(world, taker, coins, moved - coins)
                room[giver], room[taker] = room[giver] + moved, room[taker] - moved


class CarryingSystem(System):
    """Chests are left first, then conjured coins, then real ones. All are taken up again on return."""

    @on(Leaving)
    def leave_the_excess(self, world: World, leaving: Leaving) -> None:
        while spare_room(world) < 0 and (chests := world.the(Luggage).chests):
            left = world.find(leaving.place, Luggage) or Luggage()
            world.set(leaving.place, Luggage((*left.chests, chests[-1])))
            world.set(ROOT, Luggage(chests[:-1]))
            world.tell(Text("news.chest_left"), "harm")
        if (excess := -spare_room(world)) > 0:
            conjured = min(excess, pooled(world).conjured)
            take_coins(world, Purse(excess - conjured, conjured))
            heap = world.find(leaving.place, Purse) or Purse()
            world.set(leaving.place, Purse(heap.coins + excess - conjured, heap.conjured + conjured))
            world.tell(text("news.coins_left", n=excess), "harm")
        if is_outdoors(world):
            _even_out(world)

    @on(Reached)
    def take_up_again(self, world: World, reached: Reached) -> None:
        if heap := world.find(reached.place, Purse):
            share_out(world, heap)
            world.tell(text("news.coins_taken_up", n=heap.coins + heap.conjured), "gain")
        if left := world.find(reached.place, Luggage):
            world.set(ROOT, Luggage((*world.the(Luggage).chests, *left.chests)))
            world.tell(Text("news.chest_taken_up"), "gain")
        world.remove(reached.place, Purse, Luggage)
