"""Shops: stock and prices, selling at half price, and Trurl's exchange of coins for XP."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Bounds, Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.packs.content import Content, of_content
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.core.components import Done
from game.rules.core.daily_tries import has_tried_today, use_todays_try
from game.rules.core.figures import figure
from game.rules.core.location import place_key
from game.rules.core.naming import counted, goods_name, name_of
from game.rules.heroes.components import Party
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import class_of, leader_first, living
from game.rules.items.components import Item, Purse, Shopping, Stock
from game.rules.items.content import MAGIC, Goods, ShopKind
from game.rules.items.descriptions import describe_goods, describe_item
from game.rules.items.inventory import (
    BACKPACK_SLOTS,
    add_item,
    is_stacked,
    not_for_class,
    owned,
    stack_name,
    use_up,
    why_no_room,
)
from game.rules.items.money import add_coins, pay, pooled_purse, take_coins
from game.rules.items.verbs import Shop
from game.rules.items.ware_comparison import describe_ware, outfit_of, verdict_on

MOST_XP_AT_A_TIME = 1000
MOST_AT_A_TIME = 99
USUAL_BUNDLE = 10
SHELF_OF_SORT = {"shield": "armour", "helm": "armour", "ammunition": "missile", "cart": "sack", "animal": "sack"}


@command("buy")
@frozen
class Buy:
    hero: Entity
    item: str
    count: int = 1


@command("sell")
@frozen
class Sell:
    hero: Entity
    item: Entity
    count: int = 1


@command("buy_xp")
@frozen
class BuyXp:
    hero: Entity
    amount: int


def sale_price(world: World, goods: Goods, count: int) -> int:
    """Return what a shop pays for so many of these goods: half of their price, rounded down once for the lot."""
    return _list_price(world, goods) * count // 2


def price_for(world: World, hero: Entity, goods: Goods) -> int:
    return _list_price(world, goods) + (class_of(world, hero).armour_surcharge if goods.sort == "armour" else 0)


def _list_price(world: World, goods: Goods) -> int:
    return max(figure(world, "price", goods.price), 1) if goods.price else 0


def runs_out(goods: Goods) -> bool:
    return goods.sort == "animal" or MAGIC in goods.tags


def _change_stock(world: World, kind: str, change: int) -> None:
    counter = world.current(Shopping)[1].counter
    left = dict(world.get(counter, Stock).left)
    if kind in left or runs_out(world.content[Goods][kind]):
        world.set(counter, Stock(tuple({**left, kind: left.get(kind, 0) + change}.items())))


@of_content
def _priced(content: Content) -> list[tuple[str, Goods]]:
    return [(kind, goods) for kind, goods in content[Goods].items() if goods.price is not None]


@of_content
def _weapons_firing(content: Content, ammunition: str) -> list[str]:
    return [kind for kind, goods in content[Goods].items() if ammunition in goods.ammunition]


def _why_not_buy(world: World, hero: Entity, kind: str, goods: Goods) -> Text | None:
    if goods.sort == "ammunition":
        reasons = [not_for_class(world, hero, weapon) for weapon in _weapons_firing(world.content, kind)]
        return reasons[0] if reasons and all(reasons) else None
    return why_no_room(world, hero, goods) or not_for_class(world, hero, kind)


def shelf_of(goods: Goods) -> Text:
    return Text(f"shelf.{'magic' if MAGIC in goods.tags else SHELF_OF_SORT.get(goods.sort, goods.sort)}")


class _PriceTag(NamedTuple):
    """What a ware is to one hero, whatever the shop has in stock and the party in its purses."""

    price: int
    label: Text
    menu: tuple[Text, ...]
    detail: Text | None
    barred: Text | None
    verdict: str


@derived
def _price_tags(world: World, hero: Entity, only: str | None) -> dict[str, _PriceTag]:
    buyer, outfit, tags = text("menu.buy", hero=name_of(world, hero)), outfit_of(world, hero), {}
    is_full = sum(1 for _ in owned(world, hero)) >= BACKPACK_SLOTS
    for kind, goods in _priced(world.content):
        if only and kind != only:
            continue
        price = price_for(world, hero, goods)
        barred = Text("barred.pack_full") if is_full else _why_not_buy(world, hero, kind, goods)
        detail = describe_goods(world.content, kind) if barred else describe_ware(world.content, kind, outfit)
        label = text("do.buy", item=Text(goods.name), price=price)
        verdict = "barred" if barred else verdict_on(world.content, kind, outfit)
        tags[kind] = _PriceTag(price, label, (buyer, shelf_of(goods)), detail, barred, verdict)
    return tags


class ShopSystem(System):
    """Buys and sells. Conjured coins are spent first, and what they help to buy cannot be sold back."""

    @on(Shop)
    def open_shop(self, world: World, verb: Shop) -> None:
        counter = world.ensure(f"shop:{verb.shop}@{place_key(world)}")
        if not world.has(counter, Stock):
            world.set(counter, Stock(opening_stock(world.content, world.seed, verb.shop, place_key(world))))
        world.push(Shopping(verb.shop, counter))

    @offers(Buy, during=Shopping)
    def offer_buy(self, world: World, prompt: Shopping, wanted: Buy | None = None) -> Iterator[Offer]:
        stock = dict(world.get(prompt.counter, Stock).left)
        wares = [(kind, goods) for kind, goods in _priced(world.content) if stock.get(kind, not runs_out(goods))]
        if wanted:
            wares = [ware for ware in wares if ware[0] == wanted.item]
        for hero in living(world):
            if wanted and hero != wanted.hero:
                continue
            purse, tags = pooled_purse(world, hero), _price_tags(world, hero, wanted.item if wanted else None)
            for kind, goods in wares:
                price, label, menu, detail, barred, verdict = tags[kind]
                short = price - purse.coins - purse.conjured
                barred = barred or (text("barred.short_of_coins", n=short) if short > 0 else None)
                most = min(stock.get(kind, MOST_AT_A_TIME), (price - short) // price if price else MOST_AT_A_TIME)
                in_bundles = goods.damage is not None and is_stacked(goods) and most > 1
                order = Buy(hero, kind, min(most, USUAL_BUNDLE) if in_bundles else 1)
                free = {"count": Bounds(1, most)} if in_bundles else {}
                yield Offer(order, label, menu, detail, barred=barred, tags=(verdict,), free=free)

    @on(Buy)
    def buy(self, world: World, order: Buy) -> None:
        cost = order.count * price_for(world, order.hero, world.content[Goods][order.item])
        conjured = min(cost, pooled_purse(world, order.hero).conjured)
        take_coins(world, Purse(cost - conjured, conjured), order.hero)
        _change_stock(world, order.item, -order.count)
        bought = counted(goods_name(world, order.item), order.count)
        world.tell(text("news.buys", hero=name_of(world, order.hero), item=bought, n=cost))
        add_item(world, order.hero, order.item, order.count, conjured=conjured > 0)

    @offers(Sell, during=Shopping)
    def offer_sell(self, world: World, _prompt: Shopping) -> Iterator[Offer]:
        for hero in world.the(Party).heroes:
            for item, goods in owned(world, hero):
                if goods.price is not None:
                    stack = world.get(item, Item)
                    yield Offer(
                        Sell(hero, item, stack.count),
                        text("do.sell", item=stack_name(world, item), price=sale_price(world, goods, stack.count)),
                        (Text("menu.sell"), name_of(world, hero)),
                        describe_item(world, item),
                        barred=Text("barred.conjured") if stack.conjured else None,
                        free={"count": Bounds(1, stack.count)} if stack.count > 1 else {},
                    )

    @on(Sell)
    def sell(self, world: World, order: Sell) -> None:
        kind = world.get(order.item, Item).kind
        coins = sale_price(world, world.content[Goods][kind], order.count)
        seller = leader_first(world, order.hero)[0]
        sold = counted(goods_name(world, kind), order.count)
        world.tell(text("news.sells", hero=name_of(world, seller), item=sold, n=coins))
        use_up(world, order.item, order.count)
        add_coins(world, seller, coins)
        _change_stock(world, kind, order.count)

    @offers(BuyXp, during=Shopping)
    def offer_buy_xp(self, world: World, prompt: Shopping) -> Iterator[Offer]:
        """Offer XP for coins: one for one, at most 1000 at a time, once per hero, shop and day."""
        for hero in living(world) if world.content[ShopKind][prompt.shop].sells_xp else ():
            most = min(MOST_XP_AT_A_TIME, pooled_purse(world, hero).coins)
            barred = None if most else text("barred.short_of_coins", n=1)
            barred = Text("barred.once_a_day") if has_tried_today(world, hero, prompt.counter) else barred
            menu, free = (Text("menu.buy_xp"),), {"amount": Bounds(1, most)}
            yield Offer(BuyXp(hero, most), name_of(world, hero), menu, Text("detail.buy_xp"), barred=barred, free=free)

    @on(BuyXp)
    def buy_xp(self, world: World, order: BuyXp) -> None:
        use_todays_try(world, order.hero, world.current(Shopping)[1].counter)
        pay(world, order.amount, order.hero)
        award_xp(world, [order.hero], order.amount)

    @offers(Done, during=Shopping)
    def offer_leave(self, _world: World, _prompt: Shopping) -> Iterator[Offer]:
        yield Offer(Done(), Text("do.leave_shop"))


@of_content
def _magic_for_sale(content: Content) -> tuple[str, ...]:
    return tuple(kind for kind, goods in content[Goods].items() if MAGIC in goods.tags and goods.price)


def opening_stock(content: Content, seed: str, shop: str, place: str) -> tuple[tuple[str, int], ...]:
    kind = content[ShopKind][shop]
    rarities = Stream(seed, f"{place}/shop/{shop}").dealt(_magic_for_sale(content), kind.magic)
    return tuple({**dict.fromkeys(rarities, 1), **kind.stock}.items())
