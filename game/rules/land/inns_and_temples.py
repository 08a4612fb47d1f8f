"""Inns and temples: the price and effect of a night's rest, recruits, and raising the fallen."""

from collections.abc import Iterator

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.choices import Preview
from engine.values.frozen import frozen
from game.rules.core.components import Done
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.heroes.components import Candidates, Experience, Mustering, RiskPoints
from game.rules.heroes.creation import can_recruit
from game.rules.heroes.party import fallen, living
from game.rules.heroes.wounds import heal, revive
from game.rules.items.inventory import party_items
from game.rules.items.money import cannot_afford, pay
from game.rules.land.components import AtTemple, Dawn
from game.rules.land.events import Rested
from game.rules.land.verbs import Service
from game.rules.magic.spell_uses import restore_uses

INN_PRICE_A_HERO = 5
TEMPLE_PRICE_A_LEVEL = 100


@command("raise")
@frozen
class Raise:
    fallen: Entity


def _inn_price(world: World) -> int:
    return figure(world, "inn_price", INN_PRICE_A_HERO) * len(living(world))


def _why_not_serve(world: World, service: str) -> Text | None:
    if service == "inn":
        return cannot_afford(world, _inn_price(world))
    if service == "recruits":
        reason = "barred.party_full" if world.the(Candidates).left else "barred.no_recruits"
        return None if can_recruit(world) else Text(reason)
    if world.option("death") != "temple":
        return Text("barred.death_is_final")
    return None if fallen(world) else Text("barred.nobody_fallen")


def _temple_price(world: World, hero: Entity) -> int:
    return figure(world, "temple_price", TEMPLE_PRICE_A_LEVEL) * (world.get(hero, Experience).level + 1)


class ServiceSystem(System):
    @on(Preview)
    def preview_service(self, world: World, preview: Preview) -> None:
        if isinstance(preview.verb, Service):
            preview.barred = preview.barred or _why_not_serve(world, preview.verb.service)
            if preview.verb.service == "inn":
                preview.detail = text("detail.costs", n=_inn_price(world))

    @on(Service)
    def serve(self, world: World, verb: Service) -> None:
        if reason := _why_not_serve(world, verb.service):
            world.tell(reason)
        elif verb.service == "inn":
            self._sleep_at_inn(world)
        else:
            world.push(AtTemple() if verb.service == "temple" else Mustering())

    def _sleep_at_inn(self, world: World) -> None:
        pay(world, _inn_price(world))
        world.tell(Text("news.inn"))
        for hero in living(world):
            if world.option("rest") != "never":
                heal(world, hero)
            if world.option("spells") == "rest":
                restore_uses(world, hero)
        for animal, _ in party_items(world):
            if (points := world.find(animal, RiskPoints)) and world.option("rest") != "never":
                world.set(animal, RiskPoints(points.most, points.most))
        world.emit(Rested())
        world.push(Dawn())

    @offers(Raise, during=AtTemple)
    def offer_raise(self, world: World, _prompt: AtTemple) -> Iterator[Offer]:
        for hero in fallen(world):
            price = _temple_price(world, hero)
            label = text("do.raise", hero=name_of(world, hero), n=price)
            yield Offer(Raise(hero), label, barred=cannot_afford(world, price))

    @on(Raise)
    def raise_hero(self, world: World, order: Raise) -> None:
        pay(world, _temple_price(world, order.fallen))
        revive(world, order.fallen)

    @offers(Done, during=AtTemple)
    def offer_leave(self, _world: World, _prompt: AtTemple) -> Iterator[Offer]:
        yield Offer(Done(), Text("do.leave_temple"))
