"""A chest opens to keys, to the unlock spell, or on 1–4 of a d6, once per hero and day. A shut one can be carried."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import ROOT, Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.store import Key
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.castle.components import At, AtChest, Chest, Sometimes
from game.rules.castle.events import Bumped, ChestOpened
from game.rules.castle.verbs import Noise
from game.rules.core.components import Done, Leisure
from game.rules.core.daily_tries import has_tried_today, use_todays_try
from game.rules.core.dice import D6
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.heroes.party import leader_first
from game.rules.items.carrying import SHUT_CHEST_WEIGHT, place_of_party, set_chests, spare_capacity
from game.rules.items.components import Luggage
from game.rules.items.inventory import party_items
from game.rules.items.loot import give_to_party
from game.rules.items.money import gain_coins

OPENS_ON = (1, 2, 3, 4)
STEPS_A_FORCED_LOCK_CARRIES = 4


@command("open_chest")
@frozen
class OpenChest:
    """Open a chest: with keys if the party has them, or else each hero who may tries in turn."""

    chest: Entity


@command("carry_chest")
@frozen
class CarryChest:
    chest: Entity


def chests_at_hand(world: World) -> tuple[Entity, ...]:
    """Return the chest that the party has walked up to, or else those that it carries or has left here."""
    if found := world.nearest(AtChest):
        return (found[1].chest,)
    left = world.find(place_of_party(world), Luggage)
    return world.the(Luggage).chests + (left.chests if left else ())


def open_chest(world: World, entity: Entity) -> None:
    chest = world.get(entity, Chest)
    if world.nearest(AtChest):
        world.finish(AtChest)
    world.set(entity, replace(chest, is_open=True))
    for holder in (ROOT, place_of_party(world)):
        if holder is not None and (luggage := world.find(holder, Luggage)):
            set_chests(world, holder, tuple(other for other in luggage.chests if other != entity))
    world.tell(Text("news.chest_open" if chest.coins or chest.items or chest.scene else "news.chest_empty"))
    gain_coins(world, figure(world, "chest_coins", chest.coins))
    for kind in chest.items:
        give_to_party(world, kind)
    world.emit(ChestOpened(entity))
    if chest.scene:
        world.push(Scene(chest.scene, subject=entity))


def _has_keys(world: World) -> bool:
    return any("opens_chests" in goods.tags for _, goods in party_items(world))


def _yet_to_try(world: World, chest: Entity) -> list[Entity]:
    return [hero for hero in leader_first(world) if not has_tried_today(world, hero, chest)]


def _check(world: World, hero: Entity) -> Check:
    return Check("chest", text("roll.chest", hero=name_of(world, hero)), D6, on=OPENS_ON, actor=hero)


class ChestSystem(System):
    @on(Bumped)
    def stop_at_chest(self, world: World, bumped: Bumped) -> None:
        if world.has(bumped.entity, Chest):
            world.push(AtChest(bumped.entity))

    @offers(OpenChest, during=(AtChest, Leisure))
    def offer_open_chest(self, world: World, prompt: AtChest | Leisure) -> Iterator[Offer]:
        menu = () if isinstance(prompt, AtChest) else (Text("menu.chests"),)
        for chest in chests_at_hand(world):
            if _has_keys(world):
                yield Offer(OpenChest(chest), Text("do.unlock_chest"), menu)
            elif heroes := _yet_to_try(world, chest):
                detail = text("detail.force_chest", n=len(heroes))
                odds = partial(_check, world, heroes[0])
                yield Offer(OpenChest(chest), Text("do.force_chest"), menu, detail, odds=odds, attempts=len(heroes))
            else:
                yield Offer(OpenChest(chest), Text("do.force_chest"), menu, barred=Text("barred.all_have_tried"))

    @on(OpenChest)
    def try_to_open(self, world: World, order: OpenChest) -> None:
        if not _has_keys(world):
            world.emit(Noise(STEPS_A_FORCED_LOCK_CARRIES))
        tries = (self._roll_to_force(world, hero, order.chest) for hero in _yet_to_try(world, order.chest))
        if _has_keys(world) or any(tries):
            open_chest(world, order.chest)
        else:
            world.tell(Text("news.chest_holds"))

    def _roll_to_force(self, world: World, hero: Entity, chest: Entity) -> bool:
        use_todays_try(world, hero, chest)
        return world.roll(_check(world, hero), stream=world.get(chest, Key).key)

    @offers(CarryChest, during=AtChest)
    def offer_carry_chest(self, world: World, prompt: AtChest) -> Iterator[Offer]:
        barred = None if spare_capacity(world) >= SHUT_CHEST_WEIGHT else Text("barred.too_heavy")
        detail = text("detail.carry_chest", n=SHUT_CHEST_WEIGHT)
        yield Offer(CarryChest(prompt.chest), Text("do.carry_chest"), detail=detail, barred=barred)

    @on(CarryChest)
    def carry(self, world: World, order: CarryChest) -> None:
        world.finish(AtChest)
        world.remove(order.chest, At, Sometimes)
        world.set(ROOT, Luggage((*world.the(Luggage).chests, order.chest)))
        world.tell(Text("news.chest_carried"))

    @offers(Done, during=AtChest)
    def offer_leave(self, _world: World, _prompt: AtChest) -> Iterator[Offer]:
        yield Offer(Done(), Text("do.leave_chest"))
