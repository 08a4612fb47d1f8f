"""What a hero owns and wears, and what their class lets them use."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine import Entity, Text, World, text
from engine.ecs.derived import derived
from engine.scenes.counters import counter, set_counter
from game.rules.core.components import TypedName
from game.rules.core.dice import throw_rp
from game.rules.core.naming import counted, name_of
from game.rules.heroes.components import Party, RiskPoints
from game.rules.heroes.party import class_of
from game.rules.items.components import Backpack, Gear, Item, Unnamed
from game.rules.items.content import MAGIC, WORN_SORTS, Goods, clash
from game.rules.items.events import ItemGained, ItemMade

BACKPACK_SLOTS = 50
MOST_OF_A_SORT = {"sack": 2, "animal": 1, "cart": 1}


def goods_of(world: World, item: Entity) -> Goods:
    return world.content[Goods][world.get(item, Item).kind]


def owned(world: World, hero: Entity) -> Iterator[tuple[Entity, Goods]]:
    backpack = world.find(hero, Backpack)
    return ((item, goods_of(world, item)) for item in (backpack.items if backpack else ()))


def items_of(world: World, hero: Entity, *, in_use: bool = False) -> list[Entity]:
    """Return all that a hero owns, or only what is worn or wielded. Each has an `Item`."""
    if not world.has(hero, Backpack):
        return []
    return list(world.get(hero, Gear).worn if in_use else world.get(hero, Backpack).items)


def worn(world: World, hero: Entity, sort: str) -> Entity | None:
    return next((item for item in world.get(hero, Gear).worn if goods_of(world, item).sort == sort), None)


def find_item(world: World, hero: Entity, kind: str) -> Entity | None:
    return next((item for item in world.get(hero, Backpack).items if world.get(item, Item).kind == kind), None)


def next_shot(world: World, hero: Entity) -> Entity | None:
    """Return the stack that the hero's missile weapon would shoot from."""
    weapon = worn(world, hero, "missile")
    shots = (find_item(world, hero, kind) for kind in goods_of(world, weapon).ammunition) if weapon else ()
    return next(filter(None, shots), None)


def party_items(world: World) -> Iterator[tuple[Entity, Goods]]:
    """Yield every item in the party, the fallen's too, since the living carry them."""
    return (pair for hero in world.the(Party).heroes for pair in owned(world, hero))


def find_in_party(world: World, kind: str) -> Entity | None:
    """Return an item with this id, whoever has it."""
    return next((item for item, _ in party_items(world) if world.get(item, Item).kind == kind), None)


def not_for_class(world: World, hero: Entity, kind: str) -> Text | None:
    hero_class = class_of(world, hero)
    if hero_class.may_use(kind, world.content[Goods][kind]):
        return None
    return text("barred.class", kind=Text(hero_class.name))


def why_no_room(world: World, hero: Entity, goods: Goods) -> Text | None:
    """Return why a hero may not own one more, if so. The limits are two sacks, one animal and one cart."""
    most = MOST_OF_A_SORT.get(goods.sort)
    return Text(f"barred.most_{goods.sort}") if most and _sorts_owned(world, hero)[goods.sort] >= most else None


@derived
def _sorts_owned(world: World, hero: Entity) -> Counter[str]:
    return Counter(goods.sort for _, goods in owned(world, hero))


def is_stacked(goods: Goods) -> bool:
    """Return whether several are one entity with a count, as ammunition, plain things and darts are."""
    is_thrown = goods.sort == "missile" and goods.damage is not None
    return MAGIC not in goods.tags and (is_thrown or goods.sort in ("ammunition", "thing"))


def add_item(
    world: World, hero: Entity, kind: str, count: int = 1, *, conjured: bool = False, marks: Iterable[object] = ()
) -> Entity:
    """Put so many of the item with this id into the hero's backpack. `marks` are further components for it."""
    goods = world.content[Goods][kind]
    if count > 1 and not is_stacked(goods):
        return [add_item(world, hero, kind, conjured=conjured, marks=marks) for _ in range(count)][-1]
    item = world.spawn(Item(kind, count, conjured), *marks)
    if goods.sort == "bottle":
        set_counter(world, "bottles found", counter(world, "bottles found") + 1)
        world.set(item, Unnamed(counter(world, "bottles found")))
    if goods.rp:
        points = throw_rp(world, goods.rp, "rp", text("roll.rp", hero=Text(goods.name)))
        world.set(item, RiskPoints(points, points))
    world.emit(ItemMade(item))
    return world.emit(ItemGained(hero, put_in_backpack(world, hero, item))).item


def use_up(world: World, item: Entity, count: int = 1) -> None:
    """Take so many off an item's stack, and despawn it with the last."""
    stack = world.get(item, Item)
    if stack.count > count:
        world.set(item, replace(stack, count=stack.count - count))
    else:
        world.despawn(item)


def hand_over(world: World, item: Entity, giver: Entity, taker: Entity, count: int | None = None) -> None:
    stack = world.get(item, Item)
    if count is not None and count < stack.count:
        use_up(world, item, count)
        item = world.spawn(replace(stack, count=count), *filter(None, [world.find(item, TypedName)]))
    else:
        take_off(world, giver, item)
        world.set(giver, Backpack(tuple(other for other in world.get(giver, Backpack).items if other != item)))
    world.emit(ItemGained(taker, put_in_backpack(world, taker, item), giver))


def put_on(world: World, hero: Entity, item: Entity) -> None:
    kept = [other for other in world.get(hero, Gear).worn if not clash(goods_of(world, other), goods_of(world, item))]
    world.set(hero, Gear((*kept, item)))


def take_off(world: World, hero: Entity, item: Entity) -> None:
    world.set(hero, Gear(tuple(other for other in world.get(hero, Gear).worn if other != item)))


def stack_name(world: World, item: Entity) -> Text:
    return counted(name_of(world, item), world.get(item, Item).count)


def put_in_backpack(world: World, hero: Entity, item: Entity) -> Entity:
    """Put an item in a backpack, onto its stack if it has one, and into use if nothing is in its way."""
    stack, goods, backpack = world.get(item, Item), goods_of(world, item), world.get(hero, Backpack)
    for other in backpack.items if is_stacked(goods) else ():
        is_alike = world.find(other, TypedName) == world.find(item, TypedName)
        if replace(held := world.get(other, Item), count=stack.count) == stack and is_alike:
            world.set(other, replace(held, count=held.count + stack.count))
            world.despawn(item)
            return other
    world.set(hero, Backpack((*backpack.items, item)))
    is_in_the_way = any(clash(goods_of(world, other), goods) for other in world.get(hero, Gear).worn)
    if goods.sort in WORN_SORTS and not is_in_the_way and not not_for_class(world, hero, stack.kind):
        put_on(world, hero, item)
    return item
