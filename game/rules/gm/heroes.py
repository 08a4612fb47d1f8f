"""What the game master does to heroes: gives and takes coins, XP, RP and things, revives, and reseats them."""

from collections.abc import Iterator
from typing import Literal

from engine import Bounds, Entity, Offer, Step, System, Text, World, command, offers, on, text
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.combat.components import Battle
from game.rules.core.naming import counted, goods_name, name_of
from game.rules.core.seat_names import MOST_COINS, MOST_OF_A_STACK, MOST_RP, MOST_XP
from game.rules.core.seats import Entrust, other_seats, seat_name
from game.rules.core.units import HALVES
from game.rules.heroes.components import Experience, Mustering, Party, RiskPoints
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import Lead, fallen, leader_first, living
from game.rules.heroes.wounds import heal, revive, rp_lost, wound
from game.rules.items.components import Backpack, Item, Purse, Unnamed
from game.rules.items.content import Goods
from game.rules.items.descriptions import describe_goods
from game.rules.items.inventory import BACKPACK_SLOTS, add_item, is_stacked, stack_name, use_up, why_no_room
from game.rules.items.money import add_coins

Resource = Literal["coins", "xp", "rp"]
MOST: dict[Resource, int] = {"coins": MOST_COINS, "xp": MOST_XP, "rp": MOST_RP}
HEROES_MENU = Text("gm.menu.heroes")


@command("gm.give")
@frozen
class GmGive(GmCommand):
    """Give a hero coins, XP or RP. RP are whole ones, and stop at the hero's maximum."""

    hero: Entity
    what: Resource
    n: int = 1


@command("gm.take")
@frozen
class GmTake(GmCommand):
    """Take coins, XP or RP from a hero. Taking the last RP kills."""

    hero: Entity
    what: Resource
    n: int = 1


@command("gm.give_item")
@frozen
class GiveItem(GmCommand):
    hero: Entity
    item: str
    count: int = 1


@command("gm.take_item")
@frozen
class TakeItem(GmCommand):
    hero: Entity
    item: Entity
    count: int = 1


@command("gm.revive")
@frozen
class GmRevive(GmCommand):
    hero: Entity


@command("gm.lead")
@frozen
class NameLeader(GmCommand):
    hero: Entity


@command("gm.entrust")
@frozen
class Reseat(GmCommand):
    hero: Entity
    seat: str


def heroes_with_menus(world: World) -> Iterator[tuple[Entity, tuple[Text, ...]]]:
    """Yield each living hero with their menu, or none while heroes are being made."""
    for hero in () if world.nearest(Mustering) else living(world):
        yield hero, (HEROES_MENU, name_of(world, hero))


def _held(world: World, hero: Entity) -> dict[Resource, int]:
    rp = -(-world.get(hero, RiskPoints).now // HALVES)
    return {"coins": world.get(hero, Purse).coins, "xp": world.get(hero, Experience).xp, "rp": rp}


class AmountGiftSystem(System):
    @offers(GmGive, during=Step)
    def offer_give(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero, menu in heroes_with_menus(world):
            for what, most in MOST.items():
                barred = Text("gm.barred.unhurt") if what == "rp" and not rp_lost(world, hero) else None
                free = {"n": Bounds(1, most)}
                yield Offer(GmGive(hero, what), Text(f"gm.give.{what}"), menu, barred=barred, free=free)

    @offers(GmTake, during=Step)
    def offer_take(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero, menu in heroes_with_menus(world):
            for what, held in _held(world, hero).items():
                barred, free = None if held else Text("gm.barred.has_none"), Bounds(1, max(1, min(held, MOST[what])))
                detail = Text("gm.take.last_rp") if what == "rp" else None
                label = Text(f"gm.take.{what}")
                yield Offer(GmTake(hero, what), label, menu, detail, barred=barred, free={"n": free})

    @on(GmGive)
    @on(GmTake)
    def give_or_take(self, world: World, order: GmGive | GmTake) -> None:
        hero, amount = order.hero, order.n if isinstance(order, GmGive) else -order.n
        if order.what == "coins":
            add_coins(world, hero, amount)
            wording, kind = ("gm.gets_coins", "gain") if amount > 0 else ("gm.loses_coins", "harm")
            world.tell(text(wording, hero=name_of(world, hero), n=order.n), kind)
        elif order.what == "xp":
            award_xp(world, [hero], amount)
        elif amount > 0:
            heal(world, hero, HALVES * amount)
        else:
            wound(world, hero, HALVES * order.n)


class ItemGiftSystem(System):
    @offers(GiveItem, during=Step)
    def offer_give_item(self, world: World, _step: Step) -> Iterator[Offer]:
        details = {kind: describe_goods(world.content, kind) for kind in world.content[Goods]}
        for hero, menu in heroes_with_menus(world):
            is_full = len(world.get(hero, Backpack).items) >= BACKPACK_SLOTS
            for kind, goods in world.content[Goods].items():
                yield Offer(
                    GiveItem(hero, kind),
                    Text(goods.name),
                    (*menu, Text("gm.menu.give_item")),
                    details[kind],
                    barred=Text("barred.pack_full") if is_full else why_no_room(world, hero, goods),
                    free={"count": Bounds(1, MOST_OF_A_STACK)} if is_stacked(goods) else {},
                )

    @on(GiveItem)
    def give(self, world: World, order: GiveItem) -> None:
        item = counted(name_of(world, add_item(world, order.hero, order.item, order.count)), order.count)
        world.tell(text("gm.gets_item", hero=name_of(world, order.hero), item=item), "gain")

    @offers(TakeItem, during=Step)
    def offer_take_item(self, world: World, _step: Step) -> Iterator[Offer]:
        battle = world.nearest(Battle)
        for hero, menu in heroes_with_menus(world):
            for item in world.get(hero, Backpack).items:
                held = world.get(item, Item)
                yield Offer(
                    TakeItem(hero, item, held.count),
                    stack_name(world, item),
                    (*menu, Text("gm.menu.take_item")),
                    text("gm.in_truth", item=goods_name(world, held.kind)) if world.has(item, Unnamed) else None,
                    barred=Text("gm.barred.fighting") if battle and item in battle[1].allies else None,
                    free={"count": Bounds(1, held.count)} if held.count > 1 else {},
                )

    @on(TakeItem)
    def take(self, world: World, order: TakeItem) -> None:
        item = counted(name_of(world, order.item), order.count)
        world.tell(text("gm.loses_item", hero=name_of(world, order.hero), item=item), "harm")
        use_up(world, order.item, order.count)


class RosterSystem(System):
    """Lets the game master revive a hero, name the leader, and give a hero to another player."""

    @offers(GmRevive, during=Step)
    def offer_revive(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero in fallen(world) if living(world) else ():
            yield Offer(GmRevive(hero), Text("gm.revive"), (HEROES_MENU, name_of(world, hero)))

    @on(GmRevive)
    def revive_hero(self, world: World, order: GmRevive) -> None:
        revive(world, order.hero)

    @offers(NameLeader, during=Step)
    def offer_lead(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero in leader_first(world)[1:]:
            yield Offer(NameLeader(hero), Text("do.lead"), (HEROES_MENU, name_of(world, hero)))

    @on(NameLeader)
    def name_leader(self, world: World, order: NameLeader) -> None:
        world.emit(Lead(order.hero))

    @offers(Reseat, during=Step)
    def offer_reseat(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero in world.the(Party).heroes:
            for seat in other_seats(world, hero):
                label = text("do.entrust", seat=seat_name(seat))
                yield Offer(Reseat(hero, seat), label, (HEROES_MENU, name_of(world, hero)))

    @on(Reseat)
    def reseat(self, world: World, order: Reseat) -> None:
        world.emit(Entrust(order.hero, order.seat))
