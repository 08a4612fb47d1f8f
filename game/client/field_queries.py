"""Questions about the view of a battle on the field: who stands where, and what threatens whom."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.grid.points import DIRECTIONS, Point, steps_between
from engine.texts.catalogue import Text
from game.client.map_queries import tile_at
from game.client.model import (
    BattlefieldView,
    FighterView,
    IntentView,
    PreviewView,
    RiskView,
    SurfaceView,
    TileView,
    View,
)


class Threat(NamedTuple):
    """What a hero faces in the hazards' next turn: the `blows` aimed at them, and their `risk`."""

    blows: int
    risk: RiskView


def field_of(view: View) -> BattlefieldView | None:
    return view.battle.field if view.battle else None


def names_of(view: View) -> dict[int, Text]:
    fighters = view.battle.fighters if view.battle else []
    return {hero.id: hero.name for hero in view.party} | {one.id: one.name for one in fighters}


def places_of(view: View) -> dict[int, Point]:
    field = field_of(view)
    return {one.id: one.at for one in field.fighters} if field else {}


def hazards_on_field(view: View) -> list[FighterView]:
    return [one for one in view.battle.hazards if one.standing and one.at] if view.battle else []


def foes_of(view: View, fighter: int) -> dict[int, Point]:
    """Return where the other side stands, the nearest first."""
    places, hazards = places_of(view), {one.id for one in hazards_on_field(view)}
    foes = [pair for pair in places.items() if (pair[0] in hazards) != (fighter in hazards)]
    return dict(sorted(foes, key=lambda pair: steps_between(places[fighter], pair[1])))


def intents_of(view: View) -> dict[int, IntentView]:
    return {one.id: one.intent for one in hazards_on_field(view) if one.intent}


def marked_tiles(intents: Mapping[int, IntentView]) -> set[Point]:
    """Return the tiles that a charge, a breath, a spell or a burrower will cover."""
    return {tile for intent in intents.values() if intent.kind not in ("shove", "force") for tile in intent.tiles}


def surfaces_at(field: BattlefieldView, point: Point) -> list[SurfaceView]:
    return [surface for surface in field.surfaces if point in surface.tiles]


def doors_of(view: View) -> dict[Point, TileView]:
    """Return the doorways of the field. Like tiles that touch are a path, which nobody can hold or shut."""
    field, plan = field_of(view), view.map
    tiles = {point: tile_at(plan, point) for point in field.tiles} if field and plan else {}
    return {
        (x, y): tile
        for (x, y), tile in tiles.items()
        if plan and tile and tile.is_door and all(tile_at(plan, (x + dx, y + dy)) != tile for dx, dy in DIRECTIONS)
    }


def threats_now(view: View) -> dict[int, Threat]:
    field = field_of(view)
    return _threats(intents_of(view), {one.id: one.risk for one in field.fighters if one.risk} if field else {})


def threats_after(preview: PreviewView) -> dict[int, Threat]:
    return _threats(preview.intents, preview.risks)


def _threats(intents: Mapping[int, IntentView], risks: Mapping[int, RiskView]) -> dict[int, Threat]:
    blows = Counter(target for intent in intents.values() for target in intent.targets)
    return {hero: Threat(blows[hero], risk) for hero, risk in risks.items()}
