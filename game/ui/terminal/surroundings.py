"""The map and the battle in words."""

import math
from collections.abc import Iterator

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text
from game.client.map_queries import is_lit
from game.client.model import BattleView, FighterView, MapView, TokenView, View
from game.client.plan_paths import KnownDoor, doorways
from game.client.prose import risk_in_words
from game.client.roads import Route, routes
from game.ui.terminal.voice import Voice, sentences

COMPASS = ("east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east")
NEAREST_PLACES = 3


def look(voice: Voice, view: View) -> Iterator[str]:
    time = voice.own("night" if view.night else "day", day=view.day, moves=view.moves_left)
    yield sentences(voice.say(view.place), time)
    if view.battle:
        yield from _cards(voice, view.battle)
        yield from _risk(voice, view.battle)
    elif view.map and view.map.kind == "plan":
        yield from _in_sight(voice, view.map)
    elif view.map:
        yield from (route_line(voice, view.map, route) for route in routes(view.map)[:NEAREST_PLACES])


def whole_map(voice: Voice, view: View) -> Iterator[str]:
    if view.map is None:
        yield voice.own("map.none")
    elif view.map.kind == "land":
        yield voice.own("map.land")
        yield from (route_line(voice, view.map, route) for route in routes(view.map))
        for token in _nearest_first(view.map):
            if token.kind in ("hazards", "coins", "chest"):
                yield _token_line(voice, view.map, token)
    else:
        yield voice.own("map.plan")
        yield from (_token_line(voice, view.map, token) for token in _nearest_first(view.map))
        yield from (door_line(voice, view.map, door) for door in doorways(view.map) if door.is_unexplored)


def glance(voice: Voice, plan: MapView) -> Iterator[str]:
    """What is in sight and will not be heard among the choices."""
    for token in _nearest_first(plan):
        if token.kind == "hazards" and is_lit(plan, token.x, token.y):
            yield _token_line(voice, plan, token)
    doors = [bearing(voice, plan, door.at) for door in doorways(plan) if door.is_unexplored and is_lit(plan, *door.at)]
    if doors:
        yield voice.own("look.doors", n=len(doors), where="; ".join(doors))


def _in_sight(voice: Voice, plan: MapView) -> list[str]:
    lines = [_token_line(voice, plan, token) for token in _nearest_first(plan) if is_lit(plan, token.x, token.y)]
    lines += [door_line(voice, plan, door) for door in doorways(plan) if is_lit(plan, *door.at)]
    return [voice.own("look.in_sight"), *lines] if lines else [voice.own("look.nothing")]


def line_up(voice: Voice, battle: BattleView) -> Iterator[str]:
    """Who still stands, briefly."""
    standing = [", ".join([voice.phrase(one.name), *_state(voice, one)]) for one in battle.hazards if one.standing]
    yield voice.own("battle.against", hazards="; ".join(standing))
    yield from _risk(voice, battle)


def card(voice: Voice, fighter: FighterView) -> str:
    armour = voice.own("card.ac_unknown") if fighter.ac is None else voice.own("card.ac", ac=fighter.ac)
    about = voice.say(fighter.about) if fighter.about else None
    return sentences(voice.say(fighter.name), *_state(voice, fighter), armour, *map(voice.say, fighter.facts), about)


def bearing(voice: Voice, area: MapView, point: Point) -> str:
    if point == area.party:
        return voice.own("here")
    if area.kind == "land":
        return voice.phrase(_heading(area, point))
    return voice.own("bearing", n=steps_between(area.party, point), heading=_heading(area, point))


def route_line(voice: Voice, land: MapView, route: Route) -> str:
    goal = route.goal
    way = voice.own("route", place=goal.name, n=route.moves, heading=_heading(land, (goal.x, goal.y)))
    is_sealed = goal.site and goal.site.needs_seals
    return sentences(way, voice.say(goal.detail) if goal.detail else None, voice.own("sealed") if is_sealed else None)


def door_line(voice: Voice, plan: MapView, door: KnownDoor) -> str:
    where = f"{voice.say(door.tile.name)}, {bearing(voice, plan, door.at)}"
    return sentences(where, voice.own("unexplored") if door.is_unexplored else None)


def _cards(voice: Voice, battle: BattleView) -> Iterator[str]:
    """Of several alike, only the first is read in full."""
    read = set()
    for one in (*battle.hazards, *battle.allies):
        if one.standing:
            is_known = one.card and (one.card, one.ac) in read
            yield sentences(voice.say(one.name), *_state(voice, one)) if is_known else card(voice, one)
            read.add((one.card, one.ac))


def _heading(area: MapView, point: Point) -> Text:
    angle = math.atan2(point[1] - area.party[1], point[0] - area.party[0])
    return Text(f"heading.{COMPASS[round(angle / math.tau * len(COMPASS)) % len(COMPASS)]}")


def _nearest_first(area: MapView) -> list[TokenView]:
    """Hazards before all else."""
    return sorted(area.tokens, key=lambda one: (one.kind != "hazards", steps_between(area.party, (one.x, one.y))))


def _token_line(voice: Voice, area: MapView, token: TokenView) -> str:
    where = f"{voice.say(token.name)}, {bearing(voice, area, (token.x, token.y))}"
    return sentences(where, voice.say(token.detail) if token.detail else None)


def _state(voice: Voice, fighter: FighterView) -> list[str]:
    status = list(map(voice.phrase, fighter.status))
    if fighter.rp is not None and fighter.max_rp is not None:
        return [voice.own("rp", rp=fighter.rp, most=fighter.max_rp), *status]
    return [voice.own("card.wounds", n=fighter.wounds), *status] if fighter.wounds else status


def _risk(voice: Voice, battle: BattleView) -> Iterator[str]:
    if (battle.highest_risk or battle.risk_is_at_least) and (figure := risk_in_words(battle)):
        yield voice.say(Text("risk.sentence", {"risk": figure}))
