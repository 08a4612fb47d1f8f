"""Getting out of a battle, and driving hazards out of it by turning."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from game.rules.combat.battle import end_turn
from game.rules.combat.blows.weapons import is_known_proof
from game.rules.combat.components import Hazard, HeroTurn, Out
from game.rules.combat.fighters import current_battle, standing_hazards, standing_heroes, targets_of
from game.rules.combat.knowledge import find_out, knows
from game.rules.core.dice import D6, MAIN
from game.rules.core.naming import name_of
from game.rules.heroes.components import Experience
from game.rules.heroes.party import class_of

TURNING_NEED = 9
LEAST_TURNING_NEED = 2


@command("flee")
@dataclass(frozen=True, slots=True)
class Flee:
    hero: Entity


@command("break_off")
@dataclass(frozen=True, slots=True)
class BreakOff:
    """End a battle in which no weapon can harm what is left."""


@command("turn")
@dataclass(frozen=True, slots=True)
class Turn:
    hero: Entity
    target: Entity


def escape_together(world: World) -> None:
    for hero in standing_heroes(world):
        world.set(hero, Out("escaped"))


def drive_off(world: World, hazard: Entity) -> None:
    """It gives no XP, and no spell brings it back."""
    world.set(hazard, Out("gone"))
    world.tell(text("news.driven_off", hazard=name_of(world, hazard)), "gain")


def turnable(world: World, hero: Entity) -> list[Entity]:
    kinds = set(class_of(world, hero).turns)
    targets = targets_of(world, hero, "spell") if kinds and current_battle(world).round else []
    return [hazard for hazard in targets if not kinds.isdisjoint(world.get(hazard, Hazard).kinds)]


def _flight_check(world: World, hero: Entity) -> Check:
    hazards = standing_hazards(world)
    worst = min((world.get(hazard, Hazard).flight for hazard in hazards), key=len)
    is_known = all(knows(world, hazard, "flight") for hazard in hazards)
    return Check(
        "flight", text("roll.flight", hero=name_of(world, hero)), D6, on=worst, actor=hero, odds_known=is_known
    )


def _turning_check(world: World, hero: Entity, hazard: Entity) -> Check:
    about = text("roll.turn", hero=name_of(world, hero), target=name_of(world, hazard))
    check = Check("turn", about, MAIN, TURNING_NEED, actor=hero, target=hazard, least_need=LEAST_TURNING_NEED)
    check.add(Text("name.level"), world.get(hero, Experience).level)
    return check


class FlightSystem(System):
    """Each hero rolls alone, on the shortest list among the hazards present. A failure costs their action."""

    @offers(Flee, during=HeroTurn)
    def heels(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        if current_battle(world).round:
            check = _flight_check(world, turn.hero)
            barred = Text("barred.no_flight") if check.odds_known and not check.on else None
            yield Offer(Flee(turn.hero), Text("do.flee"), detail=Text("detail.flee"), barred=barred, odds=lambda: check)

    @on(Flee)
    def flee(self, world: World, flee: Flee) -> None:
        end_turn(world)
        for hazard in standing_hazards(world):
            find_out(world, hazard, "flight")
        if world.roll(_flight_check(world, flee.hero)):
            world.set(flee.hero, Out("escaped"))
            world.tell(text("news.hero_escapes", hero=name_of(world, flee.hero)))

    @offers(BreakOff, during=HeroTurn)
    def stalemate(self, world: World, _turn: HeroTurn) -> Iterator[Offer]:
        if all(is_known_proof(world, hazard) for hazard in standing_hazards(world)):
            yield Offer(BreakOff(), Text("do.break_off"), detail=Text("barred.proof"))

    @on(BreakOff)
    def break_off(self, world: World, _break_off: BreakOff) -> None:
        escape_together(world)


class TurningSystem(System):
    """A mage or a kron drives off one hazard of the right kind on a main roll of 9 − level, and at least 2."""

    @offers(Turn, during=HeroTurn)
    def hazards(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for hazard in turnable(world, turn.hero):
            label, odds = (
                text("do.turn", target=name_of(world, hazard)),
                partial(_turning_check, world, turn.hero, hazard),
            )
            yield Offer(Turn(turn.hero, hazard), label, detail=Text("detail.turn"), odds=odds)

    @on(Turn)
    def turn(self, world: World, order: Turn) -> None:
        end_turn(world)
        if world.roll(_turning_check(world, order.hero, order.target)):
            drive_off(world, order.target)
