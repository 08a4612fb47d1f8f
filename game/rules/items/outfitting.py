"""Shopping for several heroes with one command: all that their classes want, or one ware each."""

from collections.abc import Iterator
from itertools import count

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.turns.seats import offers_covering
from engine.values.frozen import frozen
from game.rules.core.naming import counted, goods_name, in_a_row, name_of
from game.rules.heroes.components import Hero, Seat
from game.rules.heroes.content import Outfit
from game.rules.heroes.party import first_of_each_seat, living
from game.rules.items.components import Gear, Shopping
from game.rules.items.content import WORN_SORTS, Goods
from game.rules.items.descriptions import describe_goods
from game.rules.items.inventory import find_item, not_for_class, put_on
from game.rules.items.money import pooled_purse
from game.rules.items.shops import USUAL_BUNDLE, Buy, price_for, runs_out, shelf_of
from game.rules.items.ware_comparison import GAINS, outfit_of, verdict_on

KEPT_FOR_AN_INN, SHOTS_WANTED = 25, 20


@command("outfit")
@frozen
class OutfitParty:
    """Buy what their classes want for all the heroes of this hero's player, as far as their coins go."""

    hero: Entity


@command("buy_for_all")
@frozen
class BuyForAll:
    """Buy a ware for each hero of this hero's player who would gain by it."""

    hero: Entity
    item: str


def wants_of(world: World, hero: Entity) -> Outfit:
    return world.content[Outfit].get(world.get(hero, Hero).hero_class) or Outfit(())


def price_of(world: World, orders: list[Buy]) -> int:
    return sum(order.count * price_for(world, order.hero, world.content[Goods][order.item]) for order in orders)


def shopping_list(world: World, heroes: list[Entity]) -> list[Buy]:
    """Return what the heroes lack, by hero. All take a step up in turn, for as long as the coins last."""
    purse = pooled_purse(world, heroes[0] if len(heroes) < len(living(world)) else None)
    coins, chosen = purse.coins + purse.conjured - KEPT_FOR_AN_INN, dict[tuple[Entity, int], list[Buy]]()
    wants = sorted((number, hero, want) for hero in heroes for number, want in enumerate(wants_of(world, hero).wants))
    for step in count():
        if not (due := [(hero, number, want[step]) for number, hero, want in wants if step < len(want)]):
            break
        for hero, number, kinds in due:
            if all(_is_sold_to(world, hero, kind) for kind in kinds) and (orders := _lacking(world, hero, kinds)):
                more = price_of(world, orders) - price_of(world, chosen.get((hero, number), []))
                if more <= coins:
                    coins, chosen[hero, number] = coins - more, orders
    return [order for key in sorted(chosen) for order in chosen[key]]


def _is_sold_to(world: World, hero: Entity, kind: str) -> bool:
    goods = world.content[Goods][kind]
    return goods.price is not None and not runs_out(goods) and not not_for_class(world, hero, kind)


def _lacking(world: World, hero: Entity, kinds: tuple[str, ...]) -> list[Buy]:
    """Return which of these the hero would gain by, with shot for a weapon that is held or is among them."""
    goods, outfit = world.content[Goods], outfit_of(world, hero)
    gains = [kind for kind in kinds if kind not in outfit.counts and verdict_on(world.content, kind, outfit) in GAINS]
    shots = {shot for weapon in (*gains, *outfit.in_use) for shot in goods[weapon].ammunition}
    counts = {
        kind: SHOTS_WANTED - outfit.counts.get(kind, 0) if kind in shots else int(kind in gains) for kind in kinds
    }
    return [Buy(hero, kind, number) for kind, number in counts.items() if number > 0]


def _same_players(world: World, hero: Entity) -> list[Entity]:
    return [other for other in living(world) if world.get(other, Seat) == world.get(hero, Seat)]


def _can_buy(world: World, order: Buy) -> bool:
    offered = offers_covering(world, world.get(order.hero, Seat).name, order)
    return any(not one.barred and all(bounds.admit(order.count) for bounds in one.free.values()) for one in offered)


def _one_each(world: World, hero: Entity, kind: str) -> list[Buy]:
    goods, orders = world.content[Goods][kind], []
    for other in _same_players(world, hero):
        verdict = verdict_on(world.content, kind, outfit_of(world, other))
        if goods.sort == "ammunition" and verdict != "useless":
            orders.append(Buy(other, kind, USUAL_BUNDLE))
        elif verdict in GAINS and not not_for_class(world, other, kind):
            orders.append(Buy(other, kind))
    return orders


def _buy_and_use(world: World, orders: list[Buy]) -> None:
    """Give each order that the shop and the mods allow, and put what was bought into use."""
    for order in orders:
        if _can_buy(world, order):
            world.emit(order)
            item = find_item(world, order.hero, order.item)
            if (
                item
                and world.content[Goods][order.item].sort in WORN_SORTS
                and item not in world.get(order.hero, Gear).worn
            ):
                put_on(world, order.hero, item)


def things_bought(world: World, orders: list[Buy], hero: Entity) -> list[Text]:
    return [counted(goods_name(world, order.item), order.count) for order in orders if order.hero == hero]


class OutfittingSystem(System):
    @offers(OutfitParty, during=Shopping)
    def offer_outfit(self, world: World, _prompt: Shopping) -> Iterator[Offer]:
        for hero in first_of_each_seat(world):
            orders = shopping_list(world, _same_players(world, hero))
            lists = [
                text("detail.gets", hero=name_of(world, buyer), things=things_bought(world, orders, buyer))
                for buyer in dict.fromkeys(order.hero for order in orders)
            ]
            label = text("do.outfit", n=price_of(world, orders)) if orders else Text("do.outfit.plain")
            barred = None if orders else text("barred.outfitted", n=KEPT_FOR_AN_INN)
            yield Offer(OutfitParty(hero), label, detail=in_a_row(lists), barred=barred)

    @on(OutfitParty)
    def outfit(self, world: World, order: OutfitParty) -> None:
        _buy_and_use(world, shopping_list(world, _same_players(world, order.hero)))

    @offers(BuyForAll, during=Shopping)
    def offer_buy_for_all(self, world: World, _prompt: Shopping, wanted: BuyForAll | None = None) -> Iterator[Offer]:
        wares = [(kind, goods) for kind, goods in world.content[Goods].items() if goods.price is not None]
        for hero in first_of_each_seat(world):
            purse = pooled_purse(world, hero)
            for kind, goods in wares if len(_same_players(world, hero)) > 1 else ():
                if runs_out(goods) or (wanted and wanted.item != kind):
                    continue
                orders = _one_each(world, hero, kind)
                short = (price := price_of(world, orders)) - purse.coins - purse.conjured
                barred = text("barred.short_of_coins", n=short) if short > 0 else None
                names, about = [name_of(world, order.hero) for order in orders], describe_goods(world.content, kind)
                detail = text("detail.for_whom", about=about or Text(goods.name), who=names) if orders else about
                label = text("do.buy", item=Text(goods.name), price=price) if orders else Text(goods.name)
                menu = Text("menu.buy_for_all"), shelf_of(goods)
                yield Offer(
                    BuyForAll(hero, kind), label, menu, detail, barred=barred if orders else Text("barred.no_gain")
                )

    @on(BuyForAll)
    def buy_for_all(self, world: World, order: BuyForAll) -> None:
        _buy_and_use(world, _one_each(world, order.hero, order.item))
