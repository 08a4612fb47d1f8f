"""Flight: how heroes escape from a battle."""

from collections.abc import Iterator

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.blows.melee_and_missiles import by_way, is_known_proof
from game.rules.combat.closed_cards import knows, learn_fact
from game.rules.combat.components import Hazard, HeroTurn, Out
from game.rules.combat.events import Reaching
from game.rules.combat.fighters import current_battle, standing_hazards, standing_heroes
from game.rules.combat.rounds import end_turn
from game.rules.core.dice import D6
from game.rules.core.naming import name_of


@command("flee")
@frozen
class Flee:
    hero: Entity


@command("break_off")
@frozen
class BreakOff:
    """End a battle in which no weapon can harm what is left."""


def escape_together(world: World) -> None:
    for hero in standing_heroes(world):
        world.set(hero, Out("escaped"))


def _flight_check(world: World, hero: Entity) -> Check:
    hazards = standing_hazards(world)
    worst = min((world.get(hazard, Hazard).flight for hazard in hazards), key=len)
    is_known = all(knows(world, hazard, "flight") for hazard in hazards)
    about = text("roll.flight", hero=name_of(world, hero))
    return Check("flight", about, D6, on=worst, actor=hero, odds_known=is_known)


class FlightSystem(System):
    """Each hero rolls to flee alone, on the shortest list among the hazards present. A failure costs their action."""

    @offers(Flee, during=HeroTurn)
    def offer_flee(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        if current_battle(world).round:
            check = world.prepare(_flight_check(world, turn.hero))
            barred = Text("barred.no_flight") if check.odds_known and not check.on else None
            offer = Offer(
                Flee(turn.hero), Text("do.flee"), detail=Text("detail.flee"), barred=barred, odds=lambda: check
            )
            yield by_way(offer, world.emit(Reaching(turn.hero, None)), Text("do.make_for_a_way_out"))

    @on(Flee)
    def flee(self, world: World, flee: Flee) -> None:
        end_turn(world)
        if not world.emit(Reaching(flee.hero, None, is_real=True)).arrives:
            return
        for hazard in standing_hazards(world):
            learn_fact(world, hazard, "flight")
        if world.roll(_flight_check(world, flee.hero)):
            world.set(flee.hero, Out("escaped"))
            world.tell(text("news.hero_escapes", hero=name_of(world, flee.hero)))

    @offers(BreakOff, during=HeroTurn)
    def offer_break_off(self, world: World, _turn: HeroTurn) -> Iterator[Offer]:
        if all(is_known_proof(world, hazard) for hazard in standing_hazards(world)):
            yield Offer(BreakOff(), Text("do.break_off"), detail=Text("barred.proof"))

    @on(BreakOff)
    def break_off(self, world: World, _break_off: BreakOff) -> None:
        escape_together(world)
