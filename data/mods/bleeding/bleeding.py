"""A heavy blow opens a wound, on either side. It bleeds at the end of each round, until it closes."""

from dataclasses import dataclass

from engine import Entity, Registry, System, World, component, on, text
from game import (
    HALVES,
    BattleEnded,
    Hazard,
    Marking,
    RiskPoints,
    RoundEnded,
    Struck,
    name_of,
    standing_hazards,
    standing_heroes,
    wound,
)

HEAVY_BLOW = 4 * HALVES
ROUNDS = 3
LOSS = 1 * HALVES
BLOODLESS = ("stone", "undead")


@component("bleeding.Bleeding")
@dataclass(frozen=True, slots=True)
class Bleeding:
    """`by` dealt the wound, and has the credit if it kills."""

    rounds: int
    by: Entity | None


def standing(world: World) -> list[Entity]:
    return [*standing_heroes(world), *standing_hazards(world)]


class BleedingSystem(System):
    @on(Struck)
    def open_wound(self, world: World, blow: Struck) -> None:
        hazard = world.find(blow.target, Hazard)
        is_bloodless = hazard is not None and any(kind in BLOODLESS for kind in hazard.kinds)
        if blow.halves >= HEAVY_BLOW and blow.target in standing(world) and not is_bloodless:
            world.set(blow.target, Bleeding(ROUNDS, blow.attacker))
            world.tell(text("bleeding.opens", who=name_of(world, blow.target)))

    @on(RoundEnded)
    def bleed(self, world: World, _ended: RoundEnded) -> None:
        for fighter, bleeding in world.every(Bleeding):
            world.remove(fighter, Bleeding)
            if fighter in standing(world):
                if bleeding.rounds > 1:
                    world.set(fighter, Bleeding(bleeding.rounds - 1, bleeding.by))
                # The risk that the game shows cannot foresee this, so it never takes a hero's last RP.
                spared = 0 if world.has(fighter, Hazard) else 1
                if loss := min(LOSS, world.get(fighter, RiskPoints).now - spared):
                    world.tell(text("bleeding.bleeds", who=name_of(world, fighter)))
                    wound(world, fighter, loss, bleeding.by)

    @on(BattleEnded)
    def bind_wounds(self, world: World, _ended: BattleEnded) -> None:
        for fighter, _ in world.every(Bleeding):
            world.remove(fighter, Bleeding)

    @on(Marking)
    def show(self, world: World, marking: Marking) -> None:
        if bleeding := world.find(marking.fighter, Bleeding):
            marking.add(text("bleeding.status", n=bleeding.rounds), "bleeding")


def setup(registry: Registry) -> None:
    registry.add(Bleeding, BleedingSystem)
