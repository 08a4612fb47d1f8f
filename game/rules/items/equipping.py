"""Putting things on and off, and passing them between heroes."""

from collections.abc import Iterator

from engine import Bounds, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.components import HeroTurn
from game.rules.core.components import Leisure
from game.rules.core.naming import counted, name_of
from game.rules.heroes.components import Party
from game.rules.heroes.party import PARTY_MENU, living
from game.rules.items.components import Gear, Item, Purse
from game.rules.items.content import WORN_SORTS
from game.rules.items.descriptions import describe_item
from game.rules.items.inventory import (
    goods_of,
    hand_over,
    not_for_class,
    owned,
    put_on,
    stack_name,
    take_off,
    why_no_room,
)
from game.rules.items.money import add_coins


@command("equip")
@frozen
class Equip:
    hero: Entity
    item: Entity


@command("unequip")
@frozen
class Unequip:
    hero: Entity
    item: Entity


@command("pass")
@frozen
class PassItem:
    """Give an item to another hero. `hero` may be one of the fallen, whose things the living take."""

    hero: Entity
    item: Entity
    to: Entity
    count: int = 1


@command("pass_coins")
@frozen
class PassCoins:
    hero: Entity
    to: Entity
    amount: int


def item_menu(world: World, hero: Entity, item: Entity) -> tuple[Text, ...]:
    return PARTY_MENU, name_of(world, hero), stack_name(world, item)


class GearSystem(System):
    """Equips and unequips. Weapons may be changed in a battle at no cost; armour may not."""

    @offers(Equip, during=(Leisure, HeroTurn))
    def offer_equip(self, world: World, prompt: Leisure | HeroTurn) -> Iterator[Offer]:
        in_battle = isinstance(prompt, HeroTurn)
        for hero in [prompt.hero] if isinstance(prompt, HeroTurn) else living(world):
            for item, goods in owned(world, hero):
                if goods.sort not in (("melee", "missile") if in_battle else WORN_SORTS):
                    continue
                if item not in world.get(hero, Gear).worn:
                    label = name_of(world, item) if in_battle else Text("do.equip")
                    menu = (Text("menu.change_weapon"),) if in_battle else item_menu(world, hero, item)
                    barred = not_for_class(world, hero, world.get(item, Item).kind)
                    yield Offer(Equip(hero, item), label, menu, describe_item(world, item), barred=barred)

    @on(Equip)
    def equip(self, world: World, order: Equip) -> None:
        put_on(world, order.hero, order.item)
        wording = "news.wears" if goods_of(world, order.item).sort in ("armour", "helm") else "news.equips"
        world.tell(text(wording, hero=name_of(world, order.hero), item=name_of(world, order.item)))

    @offers(Unequip, during=Leisure)
    def offer_unequip(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in living(world):
            for item in world.get(hero, Gear).worn:
                menu = item_menu(world, hero, item)
                yield Offer(Unequip(hero, item), Text("do.unequip"), menu, describe_item(world, item))

    @on(Unequip)
    def unequip(self, world: World, order: Unequip) -> None:
        take_off(world, order.hero, order.item)
        world.tell(text("news.unequips", hero=name_of(world, order.hero), item=name_of(world, order.item)))


class PassingSystem(System):
    @offers(PassItem, during=Leisure)
    def offer_pass_item(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        labels = {taker: text("do.pass", hero=name_of(world, taker)) for taker in living(world)}
        for hero in world.the(Party).heroes:
            for item, goods in owned(world, hero):
                count, menu = world.get(item, Item).count, item_menu(world, hero, item)
                free = {"count": Bounds(1, count)} if count > 1 else {}
                detail = describe_item(world, item)
                for taker, label in labels.items():
                    if taker != hero and "bound" not in goods.tags:
                        barred = why_no_room(world, taker, goods)
                        yield Offer(PassItem(hero, item, taker, count), label, menu, detail, barred=barred, free=free)

    @on(PassItem)
    def pass_item(self, world: World, order: PassItem) -> None:
        name = counted(name_of(world, order.item), order.count)
        hand_over(world, order.item, order.hero, order.to, order.count)
        world.tell(text("news.takes", hero=name_of(world, order.to), item=name))

    @offers(PassCoins, during=Leisure)
    def offer_pass_coins(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in living(world):
            coins, menu = world.get(hero, Purse).coins, (PARTY_MENU, name_of(world, hero), Text("menu.coins"))
            for taker in living(world):
                if coins and taker != hero:
                    label = text("do.pass", hero=name_of(world, taker))
                    yield Offer(PassCoins(hero, taker, coins), label, menu, free={"amount": Bounds(1, coins)})

    @on(PassCoins)
    def pass_coins(self, world: World, order: PassCoins) -> None:
        add_coins(world, order.hero, -order.amount)
        add_coins(world, order.to, order.amount)
        world.tell(text("news.takes_coins", hero=name_of(world, order.to), n=order.amount))
