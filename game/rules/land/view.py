"""The view of the land, which everybody knows."""

from functools import lru_cache
from itertools import pairwise
from math import isqrt

from msgspec import structs

from engine import Entity, Grid, Text, World
from engine.ecs.derived import derived
from engine.turns.commands import command_to_plain
from game.client.model import FIRST_TILE, Command, DarkView, MapView, SiteView, TokenView
from game.rules.castle.content import Adventure
from game.rules.combat.components import Band
from game.rules.core.naming import name_of
from game.rules.core.view.looks import look_of, look_of_band
from game.rules.core.view.map_parts import left_behind, legend_of, rows_of
from game.rules.land.components import Calendar, Land, Lurking, Seals, Settlement, Site, Stop, Whereabouts
from game.rules.land.content import Tile
from game.rules.land.omens import omens
from game.rules.land.services import services_named, way_to_a_temple
from game.rules.land.travel import Go, is_halt, road_from, stop_name
from game.rules.story.seals import seal_xp
from game.rules.wild.signposts import site_detail

FIRST_DARK = 4


def land_view(world: World, legal: list[Command]) -> MapView:
    land, here = world.the(Land), world.the(Whereabouts).stop
    party = world.get(here, Stop)
    commands = {road_from(world, here, first)[-1]: command_to_plain(Go(first)) for first in party.roads}
    commands = {stop: command for stop, command in commands.items() if command in legal}
    tokens = [
        structs.replace(token, command=commands[Entity(token.id)]) if token.id in commands else token
        for token in _land_tokens(world)
    ]
    rows, lit = _land_rows(land.tiles), ["1" * land.tiles.width] * land.tiles.height
    legend, dark = legend_of(world.content, land.legend), dark_on(world, world.the(Calendar).day)
    temple = world.get(way[0], Stop) if (way := way_to_a_temple(world)) else None
    wanted = (temple.x, temple.y) if temple else None
    return MapView("land", legend, rows, lit, tokens, (party.x, party.y), party.terrain, dark=dark, temple=wanted)


@derived
def dark_on(world: World, day: int) -> list[DarkView]:
    """Return how far the dark has spread from each castle that seals open.

    Each omen brings it an equal part of the way to the start, which it reaches with the last. It creeps on between.
    """
    days = [1, *sorted({omen.day for omen in omens(world) if omen.day > 1})]
    if len(days) == 1:
        return []
    hundredths = sum(100 * min(max(day - last, 0), then - last) // (then - last) for last, then in pairwise(days))
    stops = {entity: world.get(entity, Stop) for entity in world.the(Land).stops}
    start, dark = min(stops.values(), key=lambda stop: stop.distance), []
    for entity, stop in stops.items():
        if (site := world.find(entity, Site)) and world.content[Adventure][site.adventure].needs_seals:
            way = max(0, isqrt((stop.x - start.x) ** 2 + (stop.y - start.y) ** 2) - FIRST_DARK)
            dark.append(DarkView(stop.x, stop.y, FIRST_DARK + way * hundredths // (100 * (len(days) - 1))))
    return dark


@lru_cache(maxsize=2)
def _land_rows(tiles: Grid) -> list[str]:
    return rows_of(tiles.cells + FIRST_TILE)


@derived
def _land_tokens(world: World) -> list[TokenView]:
    tokens = []
    for entity in world.the(Land).stops:
        token = _stop_token(world, entity)
        token.id, token.roads = entity, world.get(entity, Stop).roads
        tokens += [token, *left_behind(world, entity, token.x, token.y)]
    return tokens


def _stop_token(world: World, entity: Entity) -> TokenView:
    stop, name = world.get(entity, Stop), stop_name(world, entity)
    if site := world.find(entity, Site):
        adventure, is_taken = world.content[Adventure][site.adventure], site.adventure in world.the(Seals).taken
        state = SiteView(adventure.levels, is_taken, adventure.needs_seals, seal_xp(world, site.adventure))
        detail = Text("detail.seal_taken") if is_taken else site_detail(world, site.adventure)
        return TokenView(
            stop.x,
            stop.y,
            "site",
            name,
            look_of(world, *["freed"] * is_taken, site.adventure, "site"),
            detail,
            site=state,
        )
    if settlement := world.find(entity, Settlement):
        look = look_of(world, settlement.place, "place")
        return TokenView(stop.x, stop.y, "place", name, look, services_named(world, settlement.place))
    if lurking := world.find(entity, Lurking):
        look = look_of_band(world, world.get(lurking.band, Band))
        return TokenView(stop.x, stop.y, "hazards", name_of(world, lurking.band), look, Text("detail.lurking"))
    look = look_of(world, "fork" if is_halt(world, entity) else "circle")
    return TokenView(stop.x, stop.y, "circle", name, look, Text(world.content[Tile][stop.terrain].name))
