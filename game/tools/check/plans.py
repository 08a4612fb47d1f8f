"""Checks that on each seed's plan every room, and everything in it, can be walked up to."""

from collections.abc import Iterator

import numpy as np

from engine.errors import ModError, Problem
from engine.grid.paths import UNREACHABLE, distances_from
from engine.grid.points import Point
from engine.packs.content import Content
from engine.packs.files.toml_files import KeyPath, dotted
from engine.scenes.content_index import ContentIndex, Key
from engine.texts.messages import tr
from game.rules.castle import verbs as castle_verbs
from game.rules.castle.content import Adventure, Doorway, WrittenChest
from game.rules.castle.generation.blueprints import CastleGenerator
from game.rules.castle.generation.drawings import LayoutError
from game.rules.castle.generation.layout import lay_out
from game.rules.land.content import Tile
from game.tools.check.story import Finding

Fault = tuple[KeyPath, str]


def plan_findings(index: ContentIndex, sites: list[str], seeds: range) -> Iterator[Finding]:
    for site in sites:
        told = index.with_passages([("adventures", site)])
        for seed in map(str, seeds):
            if faults := plan_faults(index, index.content, told, site, seed):
                yield from ((("adventures", site), path, tr("on seed {}, {}", seed, fault)) for path, fault in faults)
                break


def generated_plan_problems(index: ContentIndex, generator: CastleGenerator, seeds: range) -> Iterator[Problem]:
    """Yield what is wrong with the first faulty plan that a mod's function makes. Raises `PackError`."""
    site, content = generator.site, index.content
    for seed in map(str, seeds):
        try:
            made = content.with_entries([(site, generator.castle(content, seed))])
        except ModError as error:
            yield Problem(error.file, error.line, tr("on seed {}, {}", seed, error))
            return
        if faults := plan_faults(index, made, index.with_passages([("adventures", site)]), site, seed):
            yield from (
                generator.problem(tr("on seed {}, {}: {}", seed, dotted(path), fault)) for path, fault in faults
            )
            return


def plan_faults(index: ContentIndex, content: Content, told: list[Key], site: str, seed: str) -> list[Fault]:
    """Return what is wrong with one plan of a castle of `content`, whose entries and passages are `told`."""
    try:
        return list(_out_of_reach(index, content, told, site, seed))
    except LayoutError as error:
        return [(error.path, str(error))]


def _out_of_reach(index: ContentIndex, content: Content, told: list[Key], site: str, seed: str) -> Iterator[Fault]:
    """Yield what cannot be reached on one plan.

    A door counts as open if a scene of this castle opens it or gives its key. Bands can be beaten.
    """
    adventure, tiles = content[Adventure][site], content[Tile]
    layout = lay_out(content, seed, site)
    unbarred = {verb.unbar for _, verb in index.parts(told, castle_verbs.Unbar)}
    opened = [{*verb.open} for _, verb in index.parts(told, castle_verbs.Open)]
    given = [item for _, chest in index.parts(told, WrittenChest) for item in chest.items]
    given += [item for room in adventure.rooms.values() for chest in room.chests.values() for item in chest.items]
    given += [item for _, _, flow in index.flows(told) for item in flow.gives]

    def can_open(rooms: tuple[str, str], door: Doorway) -> bool:
        if door.kind not in ("locked", "barred") or {*rooms} in opened:
            return True
        return door.key in given if door.kind == "locked" else not unbarred.isdisjoint(rooms)

    ways = {
        level: np.array([tiles[name].walkable for name in floor.legend])[floor.tiles]
        for level, floor in layout.floors.items()
    }
    level_of = {key: room.floor for key, room in adventure.rooms.items()}
    for _, verb in index.parts(told, castle_verbs.Reground):
        for key in (key for key, tile in verb.ground.items() if tiles[tile].walkable and key in level_of):
            for x, y in layout.spaces[key].open:
                ways[level_of[key]][y, x] = True
    for (key, name), (x, y) in layout.spots.items():
        ways[level_of[key]][y, x] = name in adventure.rooms[key].bands
    ways[level_of[adventure.entrance]][layout.exit[::-1]] = False
    for way in layout.ways:
        for key, (x, y) in zip(way.rooms, way.ends, strict=True) if way.is_narrow else ():
            ways[level_of[key]][y, x] = not way.is_stairs and can_open(way.rooms, way.doorway)

    starts = [(adventure.entrance, layout.exit)]
    starts += [
        (verb.move, layout.spaces[verb.move].centre)
        for _, verb in index.parts(told, castle_verbs.Move)
        if verb.move in level_of
    ]
    stairs = [way for way in layout.ways if way.is_stairs and can_open(way.rooms, way.doorway)]
    reached = {level: np.zeros_like(mask) for level, mask in ways.items()}

    def is_near(key: str, point: Point) -> bool:
        return bool(reached[level_of[key]][point[1] - 1 : point[1] + 2, point[0] - 1 : point[0] + 2].any())

    while starts:
        key, point = starts.pop()
        if not is_near(key, point):
            level = level_of[key]
            reached[level] |= (distances_from(ways[level], [point]) < UNREACHABLE) & ways[level]
            starts += [
                (way.rooms[1 - end], way.ends[1 - end])
                for way in stairs
                for end in (0, 1)
                if is_near(way.rooms[end], way.ends[end])
            ]
    barred = [{*verb.bar} for _, verb in index.parts(told, castle_verbs.Bar)]
    for way in layout.ways:
        if not way.is_narrow and {*way.rooms} in barred:
            yield ("rooms", way.rooms[0]), tr("a scene bars the way to {}, which is too wide for a door", way.rooms[1])
    for key, shape in layout.spaces.items():
        if not is_near(key, shape.centre):
            yield ("rooms", key), tr("this room cannot be reached")
    for (key, name), point in layout.spots.items():
        if is_near(key, layout.spaces[key].centre) and not is_near(key, point):
            yield ("rooms", key), tr("{} cannot be walked up to", name)
