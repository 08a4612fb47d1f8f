"""The game master makes up a hazard or a thing, and sets a hazard's RP."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine import Bounds, Entity, Offer, Step, System, Text, World, command, offers, on, text
from engine.packs.content import Content, of_content
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.combat.components import Band, Battle, HazardTurn, HeroTurn, Meeting, NerveTest
from game.rules.combat.content import Attack, Card
from game.rules.combat.fighters import amend_battle, standing_hazards
from game.rules.combat.meetings.bands import make_members
from game.rules.core.components import TypedName
from game.rules.core.naming import counted, name_of
from game.rules.core.seat_names import LONGEST_WORDS, MOST_HAZARDS_AT_ONCE, MOST_XP
from game.rules.core.units import HALVES, HOSTILE, printed
from game.rules.gm.hazards import ROLLED, appear, band_in_play, new_band, room_for_newcomers, why_no_newcomers
from game.rules.gm.heroes import heroes_with_menus
from game.rules.gm.narration import SAMPLE_WORDS
from game.rules.heroes.components import RiskPoints
from game.rules.items.components import Backpack
from game.rules.items.content import Goods
from game.rules.items.inventory import BACKPACK_SLOTS, add_item, stack_name

KEEPSAKE = "keepsake"
NAME, ABOUT = Bounds(1, 40), Bounds(0, LONGEST_WORDS)
MOST_HAZARD_RP, MOST_DAMAGE = 1000, 50
ARMOUR_CLASSES = Bounds(-5, 9)


@command("gm.invent_hazard")
@frozen
class InventHazard(GmCommand):
    """Bring in hazards with these figures, which look, flee and fight `like` a card. A blow does 1 to `damage`."""

    like: str
    name: str
    count: int = 1
    rp: int = 8
    ac: int = 6
    damage: int = 4
    xp: int = 50
    aggression: int = ROLLED


@command("gm.invent_item")
@frozen
class InventItem(GmCommand):
    """Give a hero a thing that has only a name and a description."""

    hero: Entity
    name: str
    about: str = ""


@command("gm.name_item")
@frozen
class NameItem(GmCommand):
    """Give a name and a description to a thing that a hero has. It works as it did."""

    item: Entity
    name: str
    about: str = ""


@command("gm.set_rp")
@frozen
class SetRp(GmCommand):
    target: Entity
    rp: int


@of_content
def _plain_cards(content: Content) -> list[str]:
    """Return the first card of each kind that has nothing to it but its figures."""
    firsts: dict[tuple[str, ...], str] = {}
    for name, card in sorted(content[Card].items(), key=lambda pair: pair[1].number):
        if card.attacks and not (card.abilities or card.specials or card.drops):
            firsts.setdefault(card.kinds[:1], name)
    return list(firsts.values())


class InventingSystem(System):
    @offers(InventHazard, during=Step)
    def offer_invent_hazard(self, world: World, step: Step) -> Iterator[Offer]:
        # Those who are only being met have no figures yet.
        barred = Text("gm.barred.in_a_meeting") if isinstance(step, Meeting) else why_no_newcomers(world, step)
        free = {
            "name": NAME,
            "count": Bounds(1, max(1, min(room_for_newcomers(world), MOST_HAZARDS_AT_ONCE))),
            "rp": Bounds(1, MOST_HAZARD_RP),
            "ac": ARMOUR_CLASSES,
            "damage": Bounds(1, MOST_DAMAGE),
            "xp": Bounds(0, MOST_XP),
        }
        free |= {} if band_in_play(world) else {"aggression": Bounds(ROLLED, HOSTILE)}
        for name in _plain_cards(world.content):
            label = text("gm.invent_hazard", like=Text(world.content[Card][name].name))
            yield Offer(InventHazard(name, SAMPLE_WORDS), label, (Text("gm.menu.invent"),), barred=barred, free=free)

    @on(InventHazard)
    def invent_hazard(self, world: World, order: InventHazard) -> None:
        battle, typed = world.nearest(Battle), TypedName(order.name)
        entity = battle[1].band if battle else new_band(world, order.like, order.count, order.aggression)
        attacks = (Attack((HALVES, HALVES * order.damage)),)
        card = replace(world.content[Card][order.like], hd=0, ac=order.ac, xp=order.xp, attacks=attacks)
        make_members(world, entity, [(order.like, card)] * order.count)
        band = world.get(entity, Band)
        for hazard in (newcomers := band.members[-order.count :]):
            world.set(hazard, typed, RiskPoints(HALVES * order.rp, HALVES * order.rp))
        if battle:
            cards = Counter(dict(band.cards)) + Counter({order.like: order.count})
            world.set(entity, replace(band, cards=tuple(cards.items())))
            world.tell(text("gm.joins", band=counted(text("name.typed", typed=order.name), order.count)), "harm")
            amend_battle(world, hazards=(*battle[1].hazards, *newcomers))
        else:
            world.set(entity, typed)
            appear(world, entity)

    @offers(InventItem, during=Step)
    def offer_invent_item(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero, _ in heroes_with_menus(world) if KEEPSAKE in world.content[Goods] else ():
            is_full = len(world.get(hero, Backpack).items) >= BACKPACK_SLOTS
            yield Offer(
                InventItem(hero, SAMPLE_WORDS),
                name_of(world, hero),
                (Text("gm.menu.invent"), Text("gm.menu.invent_item")),
                barred=Text("barred.pack_full") if is_full else None,
                free={"name": NAME, "about": ABOUT},
            )

    @on(InventItem)
    def invent_item(self, world: World, order: InventItem) -> None:
        item = add_item(world, order.hero, KEEPSAKE, marks=[TypedName(order.name, order.about)])
        world.tell(text("gm.gets_item", hero=name_of(world, order.hero), item=name_of(world, item)), "gain")

    @offers(NameItem, during=Step)
    def offer_name_item(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero, _ in heroes_with_menus(world):
            menu = Text("gm.menu.invent"), Text("gm.menu.name_item"), name_of(world, hero)
            for item in world.get(hero, Backpack).items:
                free = {"name": NAME, "about": ABOUT}
                yield Offer(NameItem(item, SAMPLE_WORDS), stack_name(world, item), menu, free=free)

    @on(NameItem)
    def name_item(self, world: World, order: NameItem) -> None:
        before = name_of(world, order.item)
        world.set(order.item, TypedName(order.name, order.about))
        world.tell(text("gm.names_item", item=before, name=order.name), "gain")

    @offers(SetRp, during=(HeroTurn, HazardTurn, NerveTest))
    def offer_set_rp(self, world: World, _step: Step) -> Iterator[Offer]:
        for hazard in standing_hazards(world):
            now = min(max(1, world.get(hazard, RiskPoints).now // HALVES), MOST_HAZARD_RP)
            free = {"rp": Bounds(1, MOST_HAZARD_RP)}
            yield Offer(SetRp(hazard, now), name_of(world, hazard), (Text("gm.menu.set_rp"),), free=free)

    @on(SetRp)
    def set_rp(self, world: World, order: SetRp) -> None:
        """Its wounds stay as they were, so the players of a closed card learn nothing."""
        before, now = world.get(order.target, RiskPoints), HALVES * order.rp
        world.set(order.target, RiskPoints(now, now + before.most - before.now))
        world.tell(text("gm.sets_rp", hazard=name_of(world, order.target), rp=printed(now)), "note", secret=True)
