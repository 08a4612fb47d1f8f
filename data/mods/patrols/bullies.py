"""The tactic `bully`: it goes for whoever has the fewest RP, and once hurt may run back to where it began."""

from dataclasses import dataclass

from engine import System, World, component, on
from game import At, BattleEnded, Intending, RiskPoints, position_of

RUNS_ONE_TURN_IN = 2


@component("patrols.Corner")
@dataclass(frozen=True, slots=True)
class Corner:
    """On a bully: its first tile in this battle."""

    x: int
    y: int


class BullySystem(System):
    @on(Intending)
    def choose(self, world: World, intending: Intending) -> None:
        if intending.tactic != "bully" or not (at := position_of(world, intending.hazard)):
            return
        corner = world.find(intending.hazard, Corner) or Corner(at.x, at.y)
        world.set(intending.hazard, corner)
        points, is_away = world.get(intending.hazard, RiskPoints), (corner.x, corner.y) != (at.x, at.y)
        if points.now < points.most and is_away and not world.random("patrols.nerve", RUNS_ONE_TURN_IN):
            intending.goal = At(at.plan, corner.x, corner.y)
        elif intending.reachable:
            intending.target = min(intending.reachable, key=lambda foe: world.get(foe, RiskPoints).now)

    @on(BattleEnded)
    def forget(self, world: World, _ended: BattleEnded) -> None:
        for hazard, _ in world.every(Corner):
            world.remove(hazard, Corner)
