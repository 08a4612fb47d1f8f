"""All that the player may know. The window draws it, and a run's film keeps it."""

from dataclasses import dataclass

from engine import Grid, Look, System, World, answers

from .combat import blow, foes_in_sight
from .components import Asleep, Fighter, Floor, Hero, Kind, Place
from .dungeon import in_sight


@dataclass(frozen=True)
class Foe:
    kind: str
    fighter: Fighter
    is_asleep: bool
    percent_to_hit: int


@dataclass(frozen=True)
class View:
    floor: Floor
    lit: Grid
    hero: Fighter
    things: list[tuple[str, tuple[int, int]]]
    foes: list[Foe]


class Sight(System):
    @answers(Look)
    def look(self, world: World, _look: Look) -> View:
        floor, hero, lit = world.the(Floor), world.the(Hero).body, in_sight(world)
        known = Grid(floor.explored.cells | lit.cells)
        things, foes = [], []
        for entity, place in sorted(world.every(Place), key=lambda pair: world.has(pair[0], Fighter)):
            if (lit if world.has(entity, Fighter) else known)[place.at]:
                things.append((world.get(entity, Kind).name, place.at))
        for foe in foes_in_sight(world):
            percent = round(100 * world.prepare(blow(world, hero, foe)).chance)
            foes.append(Foe(world.get(foe, Kind).name, world.get(foe, Fighter), world.has(foe, Asleep), percent))
        mapped = Floor(floor.depth, Grid(floor.ground.cells & known.cells), known)
        return View(mapped, lit, world.get(hero, Fighter), things, foes)
