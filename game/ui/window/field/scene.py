"""A view of a battle on the field, sorted for drawing: who stands where, and on what."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.values.frozen import frozen
from engine.window.drawing.geometry import Rect
from game.client.map_queries import tile_at
from game.client.model import (
    BattlefieldView,
    BattleView,
    FighterView,
    HeroView,
    IntentView,
    MapView,
    MoveView,
    StandingView,
    SurfaceView,
    View,
)
from game.ui.window.map.ground import SIDES

Side = Literal["hero", "ally", "hazard"]
DEEP = ("deep_water", "pit")


def box_round(tiles: list[Point]) -> Rect:
    across, down = zip(*tiles, strict=True)
    return Rect(min(across), min(down), max(across) - min(across) + 1, max(down) - min(down) + 1)


@frozen
class Figure:
    """A fighter on the field, with all that the view says of them."""

    side: Side
    who: HeroView | FighterView
    standing: StandingView

    @property
    def id(self) -> int:
        return self.standing.id

    @property
    def at(self) -> Point:
        return self.standing.at

    @property
    def name(self) -> Text:
        return self.who.name


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    battle: BattleView
    field: BattlefieldView
    plan: MapView

    @classmethod
    def of(cls, view: View) -> "Scene | None":
        """Return the scene of a view, or None if it is not of a battle on the field."""
        battle = view.battle
        return cls(view, battle, battle.field, view.map) if battle and battle.field and view.map else None

    @cached_property
    def figures(self) -> dict[int, Figure]:
        placed = {one.id: one for one in self.field.fighters}
        sides: dict[Side, list[HeroView] | list[FighterView]] = {
            "hero": self.view.party,
            "ally": self.battle.allies,
            "hazard": self.battle.hazards,
        }
        return {who.id: Figure(side, who, placed[who.id]) for side in sides for who in sides[side] if who.id in placed}

    @cached_property
    def standing_at(self) -> dict[Point, Figure]:
        return {figure.at: figure for figure in self.figures.values()}

    @cached_property
    def intents(self) -> dict[int, IntentView]:
        return {one.id: one.intent for one in self.battle.hazards if one.intent and one.id in self.figures}

    @cached_property
    def moves(self) -> dict[Point, MoveView]:
        """The acting fighter's moves, by the tile that each ends on."""
        return {move.way[-1]: move for move in self.field.moves if move.way}

    @cached_property
    def laid(self) -> frozenset[tuple[Point, str]]:
        return frozenset((tile, one.id) for one in self.field.surfaces if one.is_laid for tile in one.tiles)

    @cached_property
    def bounds(self) -> Rect:
        return box_round([*self.field.tiles, *self.standing_at, self.plan.party])

    @cached_property
    def action(self) -> tuple[Point, Point]:
        """The corners of the part that has all the fighters, their intents, and the moves that can be made."""
        aimed = (tile for intent in self.intents.values() for tile in (*intent.way, *intent.tiles))
        box = box_round([*self.standing_at, *self.moves, *aimed, self.plan.party])
        return (box.x, box.y), (box.right - 1, box.bottom - 1)

    @cached_property
    def outwards(self) -> dict[Point, Point]:
        """The step that leads off the field from each way out: with the field at its back, and away from the middle."""
        inner, bounds = set(filter(self.is_open, self.field.tiles)) - set(self.field.ways_out), self.bounds
        middle_x, middle_y = bounds.x + (bounds.width - 1) / 2, bounds.y + (bounds.height - 1) / 2

        def rank(way_out: Point, step: Point) -> tuple[bool, bool, float]:
            next_to = way_out[0] + step[0], way_out[1] + step[1]
            is_open = (tile := tile_at(self.plan, next_to)) is None or tile.walkable
            away = (way_out[0] - middle_x) * step[0] + (way_out[1] - middle_y) * step[1]
            return is_open, (way_out[0] - step[0], way_out[1] - step[1]) in inner, away

        return {way_out: max(SIDES, key=partial(rank, way_out)) for way_out in self.field.ways_out}

    @property
    def acting(self) -> Figure | None:
        return self.figures.get(self.field.acting) if self.field.acting is not None else None

    def surfaces_at(self, point: Point) -> list[SurfaceView]:
        return [surface for surface in self.field.surfaces if point in surface.tiles]

    def is_open(self, point: Point) -> bool:
        """Return whether a fighter can be on a tile, if only by falling into it."""
        tile = tile_at(self.plan, point)
        return bool(tile and tile.walkable) or any(one.id in DEEP for one in self.surfaces_at(point))
