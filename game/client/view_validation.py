"""Checks of a view that came from a film or a host: its types may be right and it may still be unfit to draw."""

from collections.abc import Iterator

from game.client.model import (
    FIRST_TILE,
    UNSEEN,
    BattlefieldView,
    BattleView,
    Command,
    FighterView,
    HeroView,
    MapView,
    PreviewView,
    View,
)

LONGEST_SIDE = 4096
NUMBERS_OF = {"step": ("dx", "dy"), "gm.give": ("hero",)} | dict.fromkeys(
    ("walk", "move", "gm.move", "topple", "throw_torch"), ("x", "y")
)
"""The parts of commands that the screens read."""


def check_view(view: View) -> None:
    """Raise `ValueError` if a view cannot be drawn."""
    for flaw in _flaws(view):
        raise ValueError(flaw)


def check_map(shown: MapView) -> None:
    """Raise `ValueError` if a map cannot be drawn."""
    for flaw in _map_flaws(shown):
        raise ValueError(flaw)


def fits(preview: PreviewView, view: View) -> bool:
    """Return whether a preview can be drawn over a view: it names only its tiles and its fighters."""
    if not (view.map and view.battle):
        return False
    intents, known = preview.intents.values(), {one.id for one in view.party} | {one.id for one in view.battle.fighters}
    spots = [*preview.way, *preview.tiles, *(spot for intent in intents for spot in (*intent.tiles, *intent.way))]
    named = [*preview.free_blows, *preview.intents, *preview.risks, *preview.lines_to, *preview.lines_from]
    is_on_the_map = all(0 <= x < len(view.map.rows[0]) and 0 <= y < len(view.map.rows) for x, y in spots)
    return is_on_the_map and known.issuperset([*named, *(target for intent in intents for target in intent.targets)])


def _flaws(view: View) -> Iterator[str]:
    if view.map:
        yield from _map_flaws(view.map)
    if view.battle and view.battle.field:
        yield from _field_flaws(view, view.battle, view.battle.field)
    if any(not all(one.dice) for one in view.candidates):
        yield "a candidate has a quality with no dice"
    for choice in view.prompt.choices if view.prompt else ():
        yield from _command_flaws(choice.command)


def _map_flaws(shown: MapView) -> Iterator[str]:
    width, height = len(shown.rows[0]) if shown.rows else 0, len(shown.rows)
    if not 0 < min(width, height) <= max(width, height) <= LONGEST_SIDE:
        yield "a map is empty or too large"
    if len(shown.lit) != height or {*map(len, shown.rows), *map(len, shown.lit)} != {width}:
        yield "the rows of a map differ in length"
    if shown.sky and (len(shown.sky), {*map(len, shown.sky)}) != (height, {width}):
        yield "the sky of a map differs from it in size"
    codes = [ord(cell) - FIRST_TILE for cell in set().union(*shown.rows) - {UNSEEN}]
    if not all(0 <= code < len(shown.legend) for code in codes):
        yield "a map has a tile that is not in its legend"
    if not all(0 <= x < width and 0 <= y < height for x, y in (shown.party, *(t.point for t in shown.tokens))):
        yield "something stands off the map"
    if all(shown.legend[code].id == "void" for code in codes):
        yield "a map shows nothing"
    stops = {token.id for token in shown.tokens if token.roads}
    for token in shown.tokens:
        if not stops.issuperset(token.roads):
            yield "a road leads nowhere"
        if token.command:
            yield from _command_flaws(token.command)


def _field_flaws(view: View, battle: BattleView, field: BattlefieldView) -> Iterator[str]:
    if not view.map or not view.map.rows or not field.tiles:
        yield "a field has no map"
        return
    fighters: list[HeroView | FighterView] = [*view.party, *battle.fighters]
    intents = [hazard.intent for hazard in battle.hazards if hazard.intent]
    spots = [*field.tiles, *field.ways_out, *field.torch_tiles, *(one.at for one in fighters if one.at)]
    spots += [spot for one in field.fighters for spot in (one.at, *one.trail)]
    spots += [spot for move in field.moves for spot in move.way]
    spots += [spot for surface in field.surfaces for spot in surface.tiles]
    spots += [spot for intent in intents for spot in (*intent.tiles, *intent.way)]
    if not all(0 <= x < len(view.map.rows[0]) and 0 <= y < len(view.map.rows) for x, y in spots):
        yield "something of the field lies off the map"
    if not all(move.way for move in field.moves):
        yield "a move leads nowhere"
    placed, known = {one.id for one in field.fighters}, {one.id for one in fighters}
    if not placed <= known or not {field.acting, *(one.guards for one in field.fighters)} <= placed | {None}:
        yield "somebody on the field is not in the battle"
    if not all(known.issuperset(intent.targets) for intent in intents):
        yield "a hazard aims at somebody who is not in the battle"


def _command_flaws(command: Command) -> Iterator[str]:
    if not isinstance(do := command.get("do"), str):
        yield "a command has no name"
    elif isinstance(command.get("target"), list | dict) or any(
        type(command.get(part)) is not int for part in NUMBERS_OF.get(do, ())
    ):
        yield "a command lacks a number"
