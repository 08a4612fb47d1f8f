"""Begin every fight of the book's castles on the field, and see how the two sides stand.

`python tests/book_fights.py SEED` also plays the first rounds of each by auto-battle, and prints what it has found.
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle
from statistics import median
from typing import NamedTuple

import numpy as np
from drawn_field import DrawnField
from tabletop import hero, rules

from engine import ROOT
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Passage
from game.rules.castle.components import At, Exploring, Inside, Plan, Room, Seen, Sometimes, WayBack
from game.rules.castle.content import Adventure
from game.rules.castle.generation.spawning import build_castle
from game.rules.castle.plan_queries import (
    fixtures_with,
    free_spot_near,
    is_obstacle,
    look_around,
    point_of,
    walkable,
)
from game.rules.combat.components import Band, Battle, Branches
from game.rules.combat.meetings.bands import start_battle
from game.rules.combat.verbs import Fight, Meet
from game.rules.field.board.pieces import board_of
from game.rules.field.board.squares import squares_of
from game.rules.field.bounds import steps_within
from game.rules.field.components import Field
from game.rules.field.ending import MOST_QUIET_ROUNDS
from game.rules.field.surfaces import wreck

CASTLES = [name for name in rules().content[Adventure] if name != "trial"]


class Lineup(NamedTuple):
    """How a fight begins. `apart` is the steps between the nearest two foes, with no door opened."""

    name: str
    apart: int | None
    off_the_field: int
    is_made: bool
    rooms_given_away: set[int]
    tiles_opened: set[tuple[int, int]]


def castle(site, seed="tabletop"):
    party = [hero(kind, "short_sword", rp=500, strength=18) for kind in ("warrior", "dwarf", "elf")]
    return DrawnField(*party, seed=seed).arrange(lambda world: build_castle(world, site))


def fights_in(table, site):
    """Yield the name, the room and the band of each fight. Those of scenes are dealt to the rooms in turn."""
    world = table.world
    rooms = [world.keyed(f"room:{site}/{key}") for key in world.content[Adventure][site].rooms]
    for room, written in zip(rooms, world.content[Adventure][site].rooms.values(), strict=True):
        for name in written.bands:
            if band := world.keyed(f"fixture:{site}/{name}"):
                yield f"{site}/{name}", room, band
    verbs = (
        (name, verb)
        for name, passage in world.content[Passage].items()
        if name.startswith(f"{site}.")
        for verb in passage.verbs
    )
    bands = (
        Band(name, tuple(cards.items()), Branches(), changes=tuple(verb.as_.items()))
        for name, verb in verbs
        if isinstance(verb, Fight | Meet) and (cards := verb.fight if isinstance(verb, Fight) else verb.meet) != "them"
    )
    yield from ((band.key, room, band) for band, room in zip(bands, cycle(rooms)))


def begin(table, site, name, room, band):
    """Stand the party just inside a room's first door, begin the fight, and return its `Lineup`."""
    with table.session.change() as world:
        plan = _stand_in(world, site, room)
        for other, sometimes in world.every(Sometimes):
            if other == band:
                world.set(band, At(plan, sometimes.x, sometimes.y))
        seen = world.get(plan, Seen).tiles.cells > 0
        met = world.spawn(band) if isinstance(band, Band) else band
        world.set(met, replace(world.get(met, Band), aggression=6))
        world.push(Scene(""))
        start_battle(world, met, Branches())
        lineup = _lineup(world, name, seen)
    table.news = world.news
    return lineup


def _stand_in(world, site, entity):
    room = world.get(entity, Room)
    door = point_of(world, room.doors[0]) if room.doors else (room.x, room.y)
    numbers = world.get(room.plan, Plan).room_numbers
    inside = np.argwhere(walkable(world, room.plan) & (numbers.cells == numbers[room.x, room.y])).tolist()
    y, x = min(inside, key=lambda tile: (tile[1] - door[0]) ** 2 + (tile[0] - door[1]) ** 2, default=door[::-1])
    spot = free_spot_near(world, room.plan, (x, y))
    world.set(ROOT, Inside(site, room.plan, *spot, entity), WayBack(room.plan, *spot))
    world.push(Exploring())
    look_around(world)
    return room.plan


def _lineup(world, name, seen):
    field, board = world.the(Field), board_of(world)
    heroes, hazards = ([one.at for one in board.pieces.values() if one.is_hazard == side] for side in (False, True))
    free = {point for point, square in board.squares.items() if square.is_open and not square.is_shut}
    apart = min(
        (steps for at in heroes for point, steps in steps_within(free, at).items() if point in hazards), default=None
    )
    waiting = 3 + len(world.get(field.band, Band).members) - len(board.pieces)
    if field.is_made:
        return Lineup(name, apart, waiting, True, set(), set())
    numbers = world.get(field.plan, Plan).room_numbers
    shown = (world.get(field.plan, Seen).tiles.cells > 0) & ~seen & walkable(world, field.plan)
    for _, at in fixtures_with(world, field.plan, At):
        shown[at.y, at.x] = False  # A door or a thing on the field's edge is in plain sight.
    given_away = set(numbers.cells[shown].tolist()) - {numbers[field.home], numbers[field.lair]}
    return Lineup(name, apart, waiting, False, given_away, _opened_by_wreckage(world))


def _within_reach(world, field):
    """The tiles that the party can walk to, and the fixtures that it can stand beside."""
    fixtures = {(at.x, at.y): one for one, at in fixtures_with(world, field.plan, At) if one != field.band}
    ground = {(x, y) for y, x in np.argwhere(walkable(world, field.plan)).tolist()}
    tiles = set(
        steps_within(ground - {point for point, one in fixtures.items() if is_obstacle(world, one)}, field.home)
    )
    return (tiles & ground) | {
        (x, y) for x, y in fixtures if any((x + dx, y + dy) in tiles for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    }


def _opened_by_wreckage(world):
    """Wreck all that can burn or topple, see what comes within reach, and put it all back."""
    field = world.the(Field)
    plan, before, wrecked = world.get(field.plan, Plan), _within_reach(world, field), set()
    for point, square in squares_of(world).items():
        if not (square.is_open or square.is_fixed) and any(
            one.burns or one.topples for one in square.surfaces.values()
        ):
            wreck(world, point)
            wrecked.add(point)
    opened = _within_reach(world, field) - before - wrecked
    world.set(field.plan, plan)
    return opened


def survey(seed):
    lineups, endings = [], Counter()
    for site in CASTLES:
        table = castle(site, seed)
        for name, room, band in list(fights_in(table, site)):
            with table.session.trial(name):
                lineups.append(begin(table, site, name, room, band))
                told = {line.text.id for line in table.news}
                battle = table.world.nearest(Battle)
                while battle and table.world.has(battle[0], Battle) and table.battle.round <= MOST_QUIET_ROUNDS:
                    order = next((do for do in ("auto", "break_off") if table.can(do)), "wait")
                    table.do(order, **{"rounds": 1, "threshold": 100} if order == "auto" else {})
                    told |= {line.text.id for line in table.news}
                endings.update(told & {"news.coming", "news.coming_anyway", "news.neighbours", "news.stalemate"})
                if "news.stalemate" in told:
                    print("stalemate:", name)
    apart = [one.apart for one in lineups if one.apart]
    print(f"{len(lineups)} fights, {sum(one.is_made for one in lineups)} on made ground; {dict(endings)}")
    print(f"steps apart: median {median(apart)}, all {sorted(Counter(apart).items())}")
    for one in lineups:
        if not one.apart or one.apart > 10 or one.off_the_field or one.rooms_given_away or one.tiles_opened:
            print(one)


if __name__ == "__main__":
    survey(sys.argv[1])
