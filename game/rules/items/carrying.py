"""Carrying limits. Capacity is counted in coins and applies on leaving a place, where the excess stays."""

from dataclasses import replace

from engine import ROOT, Entity, System, Text, World, on, text
from engine.ecs.derived import derived
from game.rules.castle.components import Inside
from game.rules.castle.events import Leaving, Reached, WentIndoors
from game.rules.castle.movement.party_placement import leads_outdoors
from game.rules.castle.plan_queries import room_at
from game.rules.core.components import Leisure
from game.rules.core.location import is_outdoors
from game.rules.heroes.party import living
from game.rules.items.components import Item, Luggage, Purse
from game.rules.items.inventory import owned
from game.rules.items.money import add_coins, pooled_purse, share_out, take_coins
from game.rules.land.components import Whereabouts

POCKETS = 100
SHUT_CHEST_WEIGHT = 200


def has_drawn_cart(world: World, hero: Entity) -> bool:
    things = [goods for _, goods in owned(world, hero)]
    return any(goods.sort == "cart" for goods in things) and any("draught" in goods.tags for goods in things)


@derived
def capacity(world: World, hero: Entity, *, on_foot: bool) -> int:
    """Return how many coins a hero can carry. A cart needs its owner's mule or horse; `on_foot`, neither counts."""
    left_out = ("animal", "cart") if on_foot else () if has_drawn_cart(world, hero) else ("cart",)
    holders = [(item, goods) for item, goods in owned(world, hero) if goods.sort not in left_out]
    return POCKETS + sum((goods.capacity or 0) * world.get(item, Item).count for item, goods in holders)


def _animals_capacity(world: World, hero: Entity) -> int:
    return capacity(world, hero, on_foot=False) - capacity(world, hero, on_foot=True)


def spare_capacity(world: World, *, is_outward: bool = False) -> int:
    """Return how many more coins the party can carry, here or on its way out. Below zero it is overloaded."""
    on_foot = not (is_outward or is_outdoors(world))
    room = sum(capacity(world, hero, on_foot=on_foot) for hero in living(world))
    return room + (world.the(Inside).stowed if on_foot else 0) - _load(world)


def overload_warning(world: World) -> Text | None:
    excess = -spare_capacity(world)
    return text("warning.overloaded", n=excess) if excess > 0 else None


def _load(world: World) -> int:
    purse = pooled_purse(world)
    return purse.coins + purse.conjured + SHUT_CHEST_WEIGHT * len(world.the(Luggage).chests)


def _spare_capacities(world: World, *, on_foot: bool) -> dict[Entity, int]:
    """Return each hero's spare capacity. On foot, what waits outside counts for the animals' owners."""
    room = {}
    for hero in living(world):
        purse = world.get(hero, Purse)
        room[hero] = capacity(world, hero, on_foot=on_foot) - purse.coins - purse.conjured
    if on_foot and (stowed := world.the(Inside).stowed):
        outside = {hero: _animals_capacity(world, hero) for hero in room}
        # An owner's own coins come first, so that as few as can be change hands.
        for is_own in (True, False):
            for hero in room:
                share = min(stowed, outside[hero], max(-room[hero], 0) if is_own else stowed)
                room[hero], outside[hero], stowed = room[hero] + share, outside[hero] - share, stowed - share
    return room


def _even_out(world: World, *, is_outward: bool = False) -> None:
    """Pass the coins that one hero cannot hold to those who can."""
    room = _spare_capacities(world, on_foot=not (is_outward or is_outdoors(world)))
    for giver in [hero for hero in room if room[hero] < 0]:
        for taker in room:
            if (moved := min(-room[giver], room[taker])) > 0:
                coins = min(moved, world.get(giver, Purse).coins)
                add_coins(world, giver, -coins, coins - moved)
                add_coins(world, taker, coins, moved - coins)
                room[giver], room[taker] = room[giver] + moved, room[taker] - moved


def place_of_party(world: World) -> Entity | None:
    """Return the room or the road circle that the party is in, or None in a corridor."""
    if inside := world.find(ROOT, Inside):
        return room_at(world, inside.plan, (inside.x, inside.y))
    here = world.find(ROOT, Whereabouts)
    return here.stop if here else None


def set_chests(world: World, holder: Entity, chests: tuple[Entity, ...]) -> None:
    """Set the shut chests of the party, which is the root, or of a place. A place with none has no `Luggage`."""
    if chests or holder == ROOT:
        world.set(holder, Luggage(chests))
    else:
        world.remove(holder, Luggage)


def _take_up_coins(world: World, place: Entity, heap: Purse) -> None:
    if (taken := min(spare_capacity(world), heap.coins + heap.conjured)) <= 0:
        return
    coins = min(taken, heap.coins)
    share_out(world, Purse(coins, taken - coins))
    _even_out(world)
    if left := heap.coins + heap.conjured - taken:
        world.set(place, Purse(heap.coins - coins, left - (heap.coins - coins)))
        world.tell(text("news.some_coins_taken_up", n=taken, left=left), "gain")
    else:
        world.remove(place, Purse)
        world.tell(text("news.coins_taken_up", n=taken), "gain")


def _take_up(world: World, place: Entity) -> None:
    if heap := world.find(place, Purse):
        _take_up_coins(world, place, heap)
    while (left := world.find(place, Luggage)) and spare_capacity(world) >= SHUT_CHEST_WEIGHT:
        set_chests(world, ROOT, (*world.the(Luggage).chests, left.chests[-1]))
        set_chests(world, place, left.chests[:-1])
        world.tell(Text("news.chest_taken_up"), "gain")


class CarryingSystem(System):
    """Leaves the excess behind, chests first, then conjured coins, then real ones, and takes it up in reverse."""

    @on(Leaving)
    def leave_the_excess(self, world: World, leaving: Leaving) -> None:
        # On the way out from under a roof, the animals take their share at the door.
        is_outward = bool(leaving.to and spare_capacity(world) < 0 and leads_outdoors(world, leaving.place, leaving.to))
        while (excess := -spare_capacity(world, is_outward=is_outward)) > 0 and (chests := world.the(Luggage).chests):
            left = world.find(leaving.place, Luggage) or Luggage()
            set_chests(world, leaving.place, (*left.chests, chests[-1]))
            set_chests(world, ROOT, chests[:-1])
            world.tell(Text("news.chest_left"), "harm")
        if excess > 0:
            conjured = min(excess, pooled_purse(world).conjured)
            take_coins(world, Purse(excess - conjured, conjured))
            heap = world.find(leaving.place, Purse) or Purse()
            world.set(leaving.place, Purse(heap.coins + excess - conjured, heap.conjured + conjured))
            world.tell(text("news.coins_left", n=excess), "harm")
        if excess > 0 or is_outward or is_outdoors(world):
            _even_out(world, is_outward=is_outward)

    @on(WentIndoors)
    def leave_the_animals(self, world: World, _went: WentIndoors) -> None:
        """Leave with the animals as much of the load as they can keep."""
        room = sum(_animals_capacity(world, hero) for hero in living(world))
        world.set(ROOT, replace(world.the(Inside), stowed=min(room, _load(world))))

    @on(Reached)
    def take_up_again(self, world: World, reached: Reached) -> None:
        _take_up(world, reached.place)

    @on(Leisure)
    def top_up(self, world: World, _prompt: Leisure) -> None:
        """Take up more of what lies here, as spending coins or getting a sack makes room."""
        if place := place_of_party(world):
            _take_up(world, place)
