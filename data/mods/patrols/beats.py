"""A band that is awake and has no part in the story paces about its room, with a halt now and then."""

from dataclasses import dataclass

from engine import System, World, component, on
from game import At, Roaming, free_tiles, room_of

ASLEEP = 1
HALTS_ONE_STEP_IN = 3


@component("patrols.Beat")
@dataclass(frozen=True, slots=True)
class Beat:
    """On a band: the tile that it is making for, and the steps after which it gives that up."""

    x: int
    y: int
    steps: int = 12


class BeatSystem(System):
    @on(Roaming)
    def pace(self, world: World, roaming: Roaming) -> None:
        if roaming.goal or roaming.has_scene or roaming.aggression == ASLEEP:
            return
        if not world.random("patrols.halt", HALTS_ONE_STEP_IN):
            return
        at, beat = roaming.at, world.find(roaming.band, Beat)
        if beat is None or not beat.steps or (beat.x, beat.y) == (at.x, at.y):
            room = room_of(world, at)
            if not (tiles := free_tiles(world, room) if room else []):
                return
            goal = tiles[world.random("patrols.goal", len(tiles))]
            beat = Beat(goal.x, goal.y)
        world.set(roaming.band, Beat(beat.x, beat.y, beat.steps - 1))
        roaming.goal = At(at.plan, beat.x, beat.y)
