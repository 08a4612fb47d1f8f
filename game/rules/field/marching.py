"""The marching order: who stands in front when a battle on the field begins."""

from collections.abc import Iterator

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.blows.armour_class import armour_class
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.field.board.squares import has_field_battles
from game.rules.field.components import (
    MarchingOrder,
)
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.party import PARTY_MENU, living


@command("march")
@frozen
class March:
    """Put a hero at the head of the marching order."""

    hero: Entity


def marching_order(world: World) -> list[Entity]:
    """Return the living heroes: those who have been put in front, and then the best armoured."""
    heroes = living(world)
    named = [hero for hero in (world.find(ROOT, MarchingOrder) or MarchingOrder()).heroes if hero in heroes]
    others = [hero for hero in heroes if hero not in named]
    return named + sorted(others, key=lambda hero: (armour_class(world, hero), -world.get(hero, RiskPoints).most))


class MarchingSystem(System):
    @offers(March, during=Leisure)
    def offer_march(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        order = marching_order(world) if has_field_battles(world) else []
        detail = text("detail.march", order=text("name.list", names=[name_of(world, hero) for hero in order]))
        for hero in order[1:]:
            yield Offer(March(hero), Text("do.march"), (PARTY_MENU, name_of(world, hero)), detail)

    @on(March)
    def march(self, world: World, order: March) -> None:
        heroes = (order.hero, *(hero for hero in marching_order(world) if hero != order.hero))
        world.set(ROOT, MarchingOrder(heroes))
        world.tell(text("detail.march", order=text("name.list", names=[name_of(world, hero) for hero in heroes])))
