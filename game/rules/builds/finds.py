"""Finds: printed weapons and armour with properties. Whoever keeps a seal leaves one, and some chests hold one."""

from engine import Entity, System, Text, World, on, text
from engine.ecs.store import Key
from engine.turns.dice import Stream
from game.rules.builds.components import Properties
from game.rules.builds.content import Property
from game.rules.builds.perks.holding import has_boons, is_playable, properties_of
from game.rules.castle.components import Chest
from game.rules.castle.events import ChestOpened
from game.rules.core.options import played_alone
from game.rules.heroes.party import living
from game.rules.items.content import TWO_HANDED, Goods
from game.rules.items.events import Describing, Naming
from game.rules.items.inventory import is_stacked, not_for_class
from game.rules.items.loot import give_to_party
from game.rules.land.components import Seals
from game.rules.story.events import Sealed
from game.rules.wild.components import Deal

CHESTS_A_FIND = 5
DEAREST_FIND, DEARER_A_SEAL, KINDS_DRAWN_FROM = 150, 150, 2
GIFTS_OF_A_CURSED_FIND = 2


def _goods_for(world: World, hero: Entity, sorts: set[str]) -> dict[str, list[str]]:
    """Return for each sort the dearest goods that a hero can use. What they may cost grows with the seals."""
    dearest, by_sort = DEAREST_FIND + DEARER_A_SEAL * len(world.the(Seals).taken), dict[str, list[str]]()
    for kind, goods in sorted(world.content[Goods].items(), key=lambda pair: (-(pair[1].price or 0), pair[0])):
        is_handy = not (is_stacked(goods) or goods.victims or TWO_HANDED in goods.tags)
        if (
            goods.sort in sorts
            and is_handy
            and 0 < (goods.price or 0) <= dearest
            and not not_for_class(world, hero, kind)
        ):
            by_sort.setdefault(goods.sort, []).append(kind)
    return {sort: kinds[:KINDS_DRAWN_FROM] for sort, kinds in by_sort.items()}


def give_find(world: World, stream: Stream, *, is_cursed: bool = False) -> None:
    """Give a hero drawn by lot something that they can use, with a property, or with two and a curse."""
    properties = {name: one for name, one in sorted(world.content[Property].items()) if is_playable(world, one)}
    hero = stream.pick(living(world))
    goods = _goods_for(world, hero, {sort for one in properties.values() if not one.is_curse for sort in one.sorts})
    if not goods:
        return
    sort = stream.pick([sort for one in properties.values() if not one.is_curse for sort in one.sorts if sort in goods])
    gifts, curses = (
        [name for name, one in properties.items() if sort in one.sorts and one.is_curse == is_curse]
        for is_curse in (False, True)
    )
    dealt = stream.dealt(gifts, GIFTS_OF_A_CURSED_FIND) + stream.dealt(curses, 1) if is_cursed else [stream.pick(gifts)]
    give_to_party(world, stream.pick(goods[sort]), hero, marks=[Properties(tuple(dealt))])


class FindSystem(System):
    @on(Sealed)
    def leave_finds(self, world: World, sealed: Sealed) -> None:
        """Give a find for a seal, however it was won. The master of a hold leaves a cursed one as well."""
        if has_boons(world) and not played_alone(world):
            stream, deal = Stream(world.seed, f"finds/{sealed.site}"), world.content.dealt(Deal)
            give_find(world, stream)
            if deal and any(site.hold and site.id == sealed.site for site in deal.sites):
                give_find(world, stream, is_cursed=True)

    @on(ChestOpened)
    def hide_in_chests(self, world: World, opened: ChestOpened) -> None:
        if has_boons(world) and (key := world.find(opened.chest, Key)) and world.get(opened.chest, Chest).coins:
            stream = Stream(world.seed, f"finds/{key.key}")
            if stream.below(CHESTS_A_FIND) == 0:
                give_find(world, stream, is_cursed=stream.below(CHESTS_A_FIND) == 0)

    @on(Naming)
    def name(self, world: World, naming: Naming) -> None:
        if found := [one for _, one in properties_of(world, naming.item)]:
            wording = "name.cursed_find" if any(one.is_curse for one in found) else "name.find"
            naming.name = text(wording, name=naming.name, property=Text(found[0].name))

    @on(Describing)
    def describe(self, world: World, describing: Describing) -> None:
        for _, one in properties_of(world, describing.item):
            wording = "fact.curse" if one.is_curse else "fact.property"
            describing.line = text(wording, line=describing.line or "", name=Text(one.name), about=Text(one.about))
