"""Some rooms have a spiked plate in the floor. A dwarf sees it; others find it with a foot, hazards too."""

from dataclasses import dataclass, replace

from engine import ROOT, Check, Dice, Entity, Registry, System, World, component, on, text
from game import (
    HALVES,
    MAIN_ROLL,
    At,
    Discovered,
    Hero,
    LuckCheck,
    Stepped,
    Token,
    free_tiles,
    is_outdoors,
    living,
    name_of,
    position_of,
    wound,
)

ONE_ROOM_IN = 3
NEED_TO_FIND, NEED_TO_DODGE = 5, 11
SPIKES = Dice((3,))


@component("traps.Trap")
@dataclass(frozen=True, slots=True)
class Trap:
    """On a token that has not been sprung."""


def dwarf_of(world: World) -> Entity | None:
    return next((hero for hero in living(world) if world.get(hero, Hero).hero_class == "dwarf"), None)


class TrapSystem(System):
    @on(Discovered)
    def lay(self, world: World, discovered: Discovered) -> None:
        tiles = free_tiles(world, discovered.room)
        if is_outdoors(world) or not tiles or world.random("traps.room", ONE_ROOM_IN):
            return
        at = tiles[world.random("traps.tile", len(tiles))]
        token = Token(at.plan, at.x, at.y, "traps.name", "floor_trap", is_hidden=True, is_avoided=True)
        if dwarf := dwarf_of(world):
            # A roll in the open would tell of the trap, whatever it showed.
            check = Check("traps.find", text("traps.search"), MAIN_ROLL, NEED_TO_FIND, actor=dwarf)
            if world.roll(check, secret=True):
                token = replace(token, is_hidden=False)
                world.tell(text("traps.found", hero=name_of(world, dwarf)), "gain")
        world.spawn(Trap(), token)

    @on(Stepped)
    def spring(self, world: World, step: Stepped) -> None:
        for trap, _ in world.every(Trap):
            if position_of(world, trap) == At(step.plan, step.x, step.y):
                heroes = living(world)
                victim = heroes[world.random("traps.victim", len(heroes))] if step.who == ROOT else step.who
                world.remove(trap, Trap)
                world.set(trap, Token(step.plan, step.x, step.y, "traps.sprung", "sprung_trap"))
                world.tell(text("traps.springs", who=name_of(world, victim)), "harm")
                dodge = LuckCheck("luck", text("traps.dodge"), MAIN_ROLL, NEED_TO_DODGE, actor=victim)
                if not (world.has(victim, Hero) and world.roll(dodge)):
                    wound(world, victim, HALVES * world.throw(SPIKES, "traps.spikes", text("traps.name")))


def setup(registry: Registry) -> None:
    registry.add(Trap, TrapSystem)
