"""The map and the battle in words."""

import math
from collections.abc import Iterator

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text
from game.client.map_queries import KnownDoor, doorways, is_lit, one_of_each, tokens_by_urgency
from game.client.model import BattleView, FighterView, MapView, TokenView, View
from game.client.prose import risk_in_words
from game.client.travel import Route, routes_to_places
from game.ui.terminal.line_io import LineIO, sentences

COMPASS = ("east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east")
NEAREST_PLACES = 3


def look(io: LineIO, view: View) -> Iterator[str]:
    time = io.word("night" if view.night else "day", day=view.day, moves=view.moves_left)
    yield sentences(io.say(view.place), time)
    if view.battle:
        yield from _cards(io, view.battle)
        yield from _risk(io, view.battle)
    elif view.map and view.map.kind == "plan":
        yield from _in_sight(io, view.map)
        if view.map.followers:
            yield io.word("party.companions", names=[one.name for one in view.map.followers])
    elif view.map:
        yield from (route_line(io, view.map, route) for route in routes_to_places(view.map)[:NEAREST_PLACES])


def whole_map(io: LineIO, view: View) -> Iterator[str]:
    if view.map is None:
        yield io.word("map.none")
    elif view.map.kind == "land":
        yield io.word("map.land")
        yield from (route_line(io, view.map, route) for route in routes_to_places(view.map))
        for token in tokens_by_urgency(view.map):
            if token.kind in ("hazards", "coins", "chest"):
                yield _token_line(io, view.map, token)
    else:
        yield io.word("map.plan")
        yield from (_token_line(io, view.map, token) for token in tokens_by_urgency(view.map))
        yield from (door_line(io, view.map, door) for door in one_of_each(_unexplored(view.map)))


def on_arrival(io: LineIO, plan: MapView) -> Iterator[str]:
    """Word what is in sight and will not be heard among the choices."""
    for token in tokens_by_urgency(plan, only_lit=True):
        if token.kind in ("hazards", "token"):
            yield _token_line(io, plan, token)
    yield from _overlays(io, plan)
    doors = [bearing(io, plan, door.at) for door in one_of_each(_lit(plan, _unexplored(plan)))]
    if doors:
        yield io.word("look.doors", n=len(doors), where="; ".join(doors))


def _in_sight(io: LineIO, plan: MapView) -> list[str]:
    lines = [_token_line(io, plan, token) for token in tokens_by_urgency(plan, only_lit=True)]
    lines += _overlays(io, plan)
    unexplored_first = sorted(_lit(plan, doorways(plan)), key=lambda door: not door.is_unexplored)
    lines += [door_line(io, plan, door) for door in one_of_each(unexplored_first)]
    return [io.word("look.in_sight"), *lines] if lines else [io.word("look.nothing")]


def _overlays(io: LineIO, plan: MapView) -> Iterator[str]:
    """Word each overlay in sight by its tiles next to the party, or else by its nearest."""
    for overlay in plan.overlays:
        if points := [point for point in overlay.points if is_lit(plan, point)]:
            near = [point for point in points if steps_between(plan.party, point) <= 1]
            told = near or [min(points, key=lambda point: math.dist(plan.party, point))]
            yield sentences(f"{io.say(overlay.name)}: {'; '.join(bearing(io, plan, point) for point in told)}")


def _unexplored(plan: MapView) -> list[KnownDoor]:
    return [door for door in doorways(plan) if door.is_unexplored]


def _lit(plan: MapView, doors: list[KnownDoor]) -> list[KnownDoor]:
    return [door for door in doors if is_lit(plan, door.at)]


def battle_summary(io: LineIO, battle: BattleView) -> Iterator[str]:
    """Word who still stands against the party, and the risk."""
    standing = [", ".join([io.phrase(one.name), *state_of(io, one)]) for one in battle.hazards if one.standing]
    yield io.word("battle.against", hazards="; ".join(standing))
    yield from _risk(io, battle)


def card(io: LineIO, fighter: FighterView) -> str:
    armour = io.word("card.ac_unknown") if fighter.ac is None else io.word("card.ac", ac=fighter.ac)
    about = io.say(fighter.about) if fighter.about else None
    return sentences(io.say(fighter.name), *state_of(io, fighter), armour, *map(io.say, fighter.facts), about)


def bearing(io: LineIO, area: MapView, point: Point) -> str:
    if point == area.party:
        return io.word("here")
    if area.kind == "land":
        return io.phrase(heading(area.party, point))
    return io.word("bearing", n=steps_between(area.party, point), heading=heading(area.party, point))


def route_line(io: LineIO, land: MapView, route: Route) -> str:
    goal = route.goal
    way = io.word("route", place=goal.name, n=route.moves, heading=heading(land.party, goal.point))
    is_sealed = goal.site and goal.site.needs_seals
    return sentences(way, io.say(goal.detail) if goal.detail else None, io.word("sealed") if is_sealed else None)


def door_line(io: LineIO, plan: MapView, door: KnownDoor) -> str:
    where = f"{io.say(door.tile.name)}, {bearing(io, plan, door.at)}"
    return sentences(where, io.word("unexplored") if door.is_unexplored else None)


def _cards(io: LineIO, battle: BattleView) -> Iterator[str]:
    """Word the standing fighters' cards. Of several alike, only the first is read in full."""
    read = set()
    for one in battle.fighters:
        if one.standing:
            is_known = one.card and (one.card, one.ac) in read
            yield sentences(io.say(one.name), *state_of(io, one)) if is_known else card(io, one)
            read.add((one.card, one.ac))


def heading(start: Point, end: Point) -> Text:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return Text(f"heading.{COMPASS[round(angle / math.tau * len(COMPASS)) % len(COMPASS)]}")


def _token_line(io: LineIO, area: MapView, token: TokenView) -> str:
    where = f"{io.say(token.name)}, {bearing(io, area, token.point)}"
    return sentences(where, io.say(token.detail) if token.detail else None)


def state_of(io: LineIO, fighter: FighterView) -> list[str]:
    status = list(map(io.phrase, fighter.status))
    if fighter.rp is not None and fighter.max_rp is not None:
        return [io.word("rp", rp=fighter.rp, most=fighter.max_rp), *status]
    return [io.word("card.wounds", n=fighter.wounds), *status] if fighter.wounds else status


def _risk(io: LineIO, battle: BattleView) -> Iterator[str]:
    if (battle.highest_risk or battle.risk_is_at_least) and (figure := risk_in_words(battle)):
        yield io.say(Text("risk.sentence", {"risk": figure}))
