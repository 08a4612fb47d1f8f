"""Bands that a walk keeps away from, and the tiles on which each would set upon the party."""

from typing import NamedTuple

import numpy as np

from engine import Entity, Text, World, text
from engine.ecs.derived import derived
from engine.grid.points import Mask, Point, steps_between
from game.rules.castle.components import Creeping, Home, Inside, Plan
from game.rules.castle.events import Imperilling
from game.rules.castle.movement.known_fixtures import is_position_known
from game.rules.castle.plan_queries import fixtures_with, party_point, point_of, routing_on, tiles_with_sight_of
from game.rules.combat.components import Band, Unfinished
from game.rules.core.naming import name_of
from game.rules.core.units import HOSTILE, WATCHFUL


class Threat(NamedTuple):
    """A band to keep away from.

    In `area` it would meet the party or come for it. `lair` is its room and the tiles next to it.
    """

    name: Text
    point: Point
    area: Mask
    lair: Mask
    was_left: bool
    is_ground: bool = False
    """It is no band but a rule of the map, and `name` is the whole warning."""

    @property
    def warning(self) -> Text:
        if self.is_ground:
            return self.name
        return text("warning.back_to" if self.was_left else "warning.hostile", band=self.name)


@derived
def threats_on(world: World, plan: Entity) -> list[Threat]:
    """Return the hostile bands whose place the party knows, and those that it got away from."""
    return [
        _threat(world, plan, entity, band)
        for entity, band in fixtures_with(world, plan, Band)
        if (band.aggression or 0) > WATCHFUL
        and (world.has(entity, Unfinished) or (band.aggression == HOSTILE and is_position_known(world, entity)))
    ]


def threats_to_party(world: World) -> list[Threat]:
    """Return the threats on the party's floor. From an area that it is in already, it is free to walk away."""
    plan, (x, y) = world.the(Inside).plan, party_point(world)
    threats = [
        one._replace(area=one.area & _tiles_towards(one, (x, y))) if one.area[y, x] else one
        for one in threats_on(world, plan)
    ]
    return threats + _perils(world, plan, (x, y)) if routing_on(world, plan).is_stepwise else threats


def _perils(world: World, plan: Entity, party: Point) -> list[Threat]:
    """Return the ground that the rules of the map make dangerous."""
    perils, threats = world.emit(Imperilling(plan)), []
    near = [(why, [one for one in points if steps_between(one, party) == 1]) for why, points in perils.passing]
    for warning, points in perils.lasting + near:
        if points:
            area = np.zeros(world.get(plan, Plan).tiles.cells.shape, np.bool_)
            columns, rows = zip(*points, strict=True)
            area[rows, columns] = True
            threats.append(Threat(warning, party, area, area, was_left=True, is_ground=True))
    return threats


def _threat(world: World, plan: Entity, entity: Entity, band: Band) -> Threat:
    """Work out a band's area.

    A hostile band comes for whoever it sees, unless it creeps. One that was left is also met in its room.
    """
    home = None if is_position_known(world, entity) else world.find(entity, Home)
    x, y = point = (home.x, home.y) if home else point_of(world, entity)
    rooms, was_left = world.get(plan, Plan).room_numbers, world.has(entity, Unfinished)
    near = np.zeros(rooms.cells.shape, np.bool_)
    near[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] = True
    lair = near | (rooms.cells == rooms[point]) if rooms[point] else near
    area = lair if was_left else near
    if band.aggression == HOSTILE and not world.has(entity, Creeping):
        area = area | tiles_with_sight_of(world, plan, point)
    return Threat(name_of(world, entity), point, area, lair, was_left)


def _tiles_towards(threat: Threat, party: Point) -> Mask:
    """Return the tiles that are nearer to the band than the party is now, or that the band would reach first."""
    height, width = threat.area.shape
    rows, columns = np.ogrid[:height, :width]
    from_band, from_party = (np.maximum(abs(columns - x), abs(rows - y)) for x, y in (threat.point, party))
    towards: Mask = (from_band < steps_between(threat.point, party)) | (from_band <= from_party)
    return towards
