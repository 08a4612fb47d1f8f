"""Who gets what the party finds, and one command that hands spare things to those who would do better with them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.values.frozen import frozen
from game.rules.builds.components import Properties
from game.rules.core.components import Leisure
from game.rules.core.naming import in_a_row, name_of
from game.rules.heroes.components import Seat
from game.rules.heroes.party import fallen, first_of_each_seat, leader_first, living
from game.rules.items.components import Backpack, Gear, Item, Unnamed
from game.rules.items.content import MAGIC, WORN_SORTS, Goods, clash
from game.rules.items.descriptions import describe_item
from game.rules.items.equipping import Equip, PassItem
from game.rules.items.inventory import add_item, goods_of, not_for_class, owned, stack_name, why_no_room
from game.rules.items.ware_comparison import GAINS, outfit_of, verdict_on, verdict_on_gear


@command("share_out")
@frozen
class ShareOut:
    """Hand on the spare things of this hero's player and of the fallen, and put them into use."""

    hero: Entity


class _Gift(NamedTuple):
    owner: Entity
    item: Entity
    taker: Entity


def give_to_party(
    world: World, kind: str, first: Entity | None = None, *, named: str | None = None, marks: Iterable[object] = ()
) -> None:
    """Give an item to a hero who can use it: `first`, or one who gains by it, or else who has the fewest things."""
    goods = world.content[Goods][kind]
    takers = [hero for hero in leader_first(world, first) if not why_no_room(world, hero, goods)]
    if not takers:
        world.tell(text("news.no_room", item=Text(goods.name)))
        return

    def claim(hero: Entity) -> tuple[bool, bool, bool, int]:
        verdict = verdict_on(world.content, kind, outfit_of(world, hero))
        is_needless = verdict == "useless" or (goods.sort in WORN_SORTS and verdict not in GAINS)
        return bool(not_for_class(world, hero, kind)), hero != first, is_needless, len(world.get(hero, Backpack).items)

    item = add_item(world, hero := min(takers, key=claim), kind, marks=marks)
    if named and (bottle := world.find(item, Unnamed)):
        world.set(item, replace(bottle, said=named))
    world.tell(text("news.takes", hero=name_of(world, hero), item=name_of(world, item)), "gain")


def _is_special(world: World, item: Entity) -> bool:
    """Return whether there is more to a thing than its figures, so that only the player can weigh it."""
    return world.has(item, Properties) or MAGIC in goods_of(world, item).tags or bool(goods_of(world, item).effect)


@derived
def _gifts(world: World, seat: str) -> list[_Gift]:
    """Return a taker for each spare thing that is plainly better for one, its owner first. Shot follows the bow."""
    heroes, down, gifts = living(world), fallen(world), list[_Gift]()
    in_use = {hero: list(world.get(hero, Gear).worn) for hero in heroes}
    owners = [*(hero for hero in heroes if world.get(hero, Seat).name == seat), *down]
    spare = [
        (owner, item, goods) for owner in owners for item, goods in owned(world, owner) if "bound" not in goods.tags
    ]
    for owner, item, goods in spare:
        # A fallen hero who may yet be raised keeps what they wear.
        if goods.sort not in WORN_SORTS or item in world.get(owner, Gear).worn:
            continue
        for taker in sorted(heroes, key=lambda hero: hero != owner):
            displaced = [other for other in in_use[taker] if clash(goods_of(world, other), goods)]
            kind, held = world.get(item, Item).kind, tuple(world.get(other, Item).kind for other in in_use[taker])
            is_taken = any(gift.item in displaced for gift in gifts) or any(
                _is_special(world, one) for one in displaced
            )
            if verdict_on_gear(world.content, kind, held) in GAINS and not (
                is_taken or not_for_class(world, taker, kind)
            ):
                in_use[taker] = [*(other for other in in_use[taker] if other not in displaced), item]
                gifts.append(_Gift(owner, item, taker))
                break
    for owner, item, goods in spare:
        if goods.sort == "ammunition" and owner not in down:
            kind = world.get(item, Item).kind
            archers = [hero for hero in heroes if any(kind in goods_of(world, one).ammunition for one in in_use[hero])]
            gifts += [_Gift(owner, item, archers[0])] if archers and owner not in archers else []
    return gifts


class SharingSystem(System):
    @offers(ShareOut, during=Leisure)
    def offer_share_out(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in first_of_each_seat(world):
            if gifts := _gifts(world, world.get(hero, Seat).name):
                named = [(name_of(world, gift.taker), stack_name(world, gift.item)) for gift in gifts]
                label = text("do.take_up", hero=named[0][0], item=named[0][1])
                detail = in_a_row([text("detail.gets", hero=taker, things=thing) for taker, thing in named])
                if len(gifts) > 1:
                    yield Offer(ShareOut(hero), text("do.share_out", n=len(gifts)), detail=detail)
                else:
                    yield Offer(ShareOut(hero), label, detail=describe_item(world, gifts[0].item))

    @on(ShareOut)
    def share_out(self, world: World, order: ShareOut) -> None:
        for owner, item, taker in _gifts(world, world.get(order.hero, Seat).name):
            if owner != taker:
                world.emit(PassItem(owner, item, taker, world.get(item, Item).count))
            is_gear = world.exists(item) and goods_of(world, item).sort in WORN_SORTS
            if is_gear and item not in world.get(taker, Gear).worn:
                world.emit(Equip(taker, item))
