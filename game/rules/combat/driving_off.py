"""Turning, as of the undead: a mage or a kron drives a hazard out of the battle."""

from collections.abc import Iterator
from functools import partial

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.components import Hazard, HeroTurn, Out
from game.rules.combat.events import Routed, Turning
from game.rules.combat.fighters import current_battle, standing_hazards, targets_of
from game.rules.combat.rounds import end_turn
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.heroes.components import Experience
from game.rules.heroes.party import class_of

TURNING_NEED = 9
LEAST_TURNING_NEED = 2


@command("turn")
@frozen
class Turn:
    hero: Entity
    target: Entity


def drive_off(world: World, hazard: Entity, turned_by: Entity | None = None) -> None:
    """Take a hazard out of the battle. It gives no XP, and no spell brings it back."""
    world.set(hazard, Out("gone"))
    world.tell(text("news.driven_off", hazard=name_of(world, hazard)), "gain")
    world.emit(Routed(hazard, turned_by))


def _turning(world: World, hero: Entity, hazard: Entity) -> Turning:
    is_of_the_kind = not set(class_of(world, hero).turns).isdisjoint(world.get(hazard, Hazard).kinds)
    return world.emit(Turning(hero, hazard, is_of_the_kind))


def turnable(world: World, hero: Entity) -> list[Entity]:
    """Return the hazards that a hero can try to turn now. There are none if a mod has taken the command away."""
    hazards = standing_hazards(world) if current_battle(world).round and Turn in world.registry.offerers else []
    able = [hazard for hazard in hazards if _turning(world, hero, hazard).is_able]
    return [hazard for hazard in targets_of(world, hero, "spell") if hazard in able] if able else []


def _turning_check(world: World, hero: Entity, hazard: Entity) -> Check:
    about = text("roll.turn", hero=name_of(world, hero), target=name_of(world, hazard))
    check = Check("turn", about, MAIN, TURNING_NEED, actor=hero, target=hazard, least_need=LEAST_TURNING_NEED)
    check.add(Text("name.level"), world.get(hero, Experience).level)
    check.modifiers += _turning(world, hero, hazard).modifiers
    return check


class TurningSystem(System):
    """A mage or a kron drives off one hazard of the right kind on a main roll of 9 − level, and at least 2."""

    @offers(Turn, during=HeroTurn)
    def offer_turn(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for hazard in turnable(world, turn.hero):
            label = text("do.turn", target=name_of(world, hazard))
            odds = partial(_turning_check, world, turn.hero, hazard)
            yield Offer(Turn(turn.hero, hazard), label, detail=Text("detail.turn"), odds=odds)

    @on(Turn)
    def turn(self, world: World, order: Turn) -> None:
        end_turn(world)
        if world.roll(_turning_check(world, order.hero, order.target)):
            drive_off(world, order.target, order.hero)
