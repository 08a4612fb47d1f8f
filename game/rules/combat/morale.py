"""Morale: when a hazard runs away."""

from engine import Check, Entity, System, World, on, text
from game.rules.combat.closed_cards import learn_fact
from game.rules.combat.components import Hazard, NerveTest, NerveTested, Out
from game.rules.combat.events import Routed, Wavering
from game.rules.combat.fighters import current_battle, is_standing, standing_hazards
from game.rules.combat.spoils import SpoilsSystem
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.events import Felled, Wounded


def morale_of(world: World, hazard: Entity) -> int | None:
    """Return the main roll at which a hazard flees, or None if it never does."""
    return world.emit(Wavering(hazard, world.get(hazard, Hazard).morale)).morale


def rout(world: World, hazard: Entity) -> None:
    """Make a hazard flee from the battle, unless it is out of it already."""
    if hazard not in standing_hazards(world):
        return
    world.set(hazard, Out("routed"))
    world.tell(text("news.flees", hazard=name_of(world, hazard)), "gain")
    world.emit(Routed(hazard))


class MoraleSystem(System):
    """A hazard rolls against its morale once: when it has lost half its RP, or half of its kind are dead."""

    after = (SpoilsSystem,)

    @on(Wounded)
    def test_if_half_wounded(self, world: World, wounded: Wounded) -> None:
        points = world.get(wounded.target, RiskPoints)
        if world.has(wounded.target, Hazard) and 2 * points.now <= points.most:
            world.push(NerveTest(wounded.target))

    @on(Felled)
    def test_if_half_slain(self, world: World, felled: Felled) -> None:
        if dead := world.find(felled.target, Hazard):
            kin = [other for other in current_battle(world).hazards if world.get(other, Hazard).card == dead.card]
            if 2 * sum(world.find(other, Out) == Out("slain") for other in kin) >= len(kin):
                world.push(*(NerveTest(other) for other in standing_hazards(world) if other in kin))

    @on(NerveTest)
    def roll_morale(self, world: World, test: NerveTest) -> None:
        hazard = test.hazard
        if world.has(hazard, NerveTested) or not is_standing(world, hazard):
            return
        world.set(hazard, NerveTested())
        learn_fact(world, hazard, "morale")
        morale, name = morale_of(world, hazard), name_of(world, hazard)
        if morale and world.roll(Check("morale", text("roll.morale", hazard=name), MAIN, morale, actor=hazard)):
            rout(world, hazard)
