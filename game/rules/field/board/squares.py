"""The squares of the field: what can be stood on and seen through, and what lies there."""

import dataclasses
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from engine import ROOT, Entity, World
from engine.ecs.derived import derived
from engine.grid.points import Point, around
from engine.packs.content import Content
from game.rules.castle.components import At, Plan
from game.rules.castle.plan_queries import fixtures_with, is_dark_at, is_obstacle, tile_at
from game.rules.field.components import Field, Patches
from game.rules.field.content import DARKNESS, FIRE, Surface, Tactic
from game.rules.land.content import Tile

P = ParamSpec("P")
T = TypeVar("T")


class Square(NamedTuple):
    """A tile of the field. `surfaces` are by id, the lowest first. One that `is_fixed` neither burns nor topples."""

    is_open: bool
    is_clear: bool
    is_shut: bool
    is_fixed: bool
    surfaces: dict[str, Surface]

    def felt_by(self, tactic: Tactic) -> list[Surface]:
        """Return the surfaces that act on a fighter here."""
        return [one for name, one in self.surfaces.items() if name not in tactic.ignores] if self.surfaces else []

    def harms(self, tactic: Tactic) -> bool:
        return any(surface.harm or surface.is_deep for surface in self.felt_by(tactic))

    @property
    def is_deep(self) -> bool:
        return not self.is_open and any(surface.is_deep for surface in self.surfaces.values())

    @property
    def is_barred(self) -> bool:
        return any(surface.bars for surface in self.surfaces.values())

    @property
    def is_obstacle(self) -> bool:
        """Whether somebody who is thrown at it stops short."""
        return self.is_shut or not (self.is_open or self.is_deep)


@dataclass(slots=True)
class Covering:
    """A proposal: by walkable tile, the surface that it has in this battle in place of its own."""

    surfaces: dict[str, str] = dataclasses.field(default_factory=dict)


class Squares(dict[Point, Square]):
    """The field's squares at one moment. They never change, so what `of_squares` works out from them is kept here."""

    def __init__(self, squares: Mapping[Point, Square]) -> None:
        super().__init__(squares)
        self.answers: dict[Hashable, Any] = {}

    def __missing__(self, _point: Point) -> Square:
        return OFF_THE_FIELD


def of_squares(function: Callable[Concatenate[Squares, P], T]) -> Callable[Concatenate[Squares, P], T]:
    """Cache a function of the squares and of hashable arguments. Nobody may change what it gives."""

    @wraps(function)
    def cached(squares: Squares, /, *args: Any) -> Any:
        try:
            return squares.answers[function, args]
        except KeyError:
            answer = squares.answers[function, args] = cast(Callable[..., T], function)(squares, *args)
            return answer

    return cast(Callable[Concatenate[Squares, P], T], cached)


OFF_THE_FIELD = Square(is_open=False, is_clear=False, is_shut=False, is_fixed=True, surfaces={})


def has_field_battles(world: World) -> bool:
    return world.option("battles") == "field"


def is_on_the_field(world: World) -> bool:
    return world.has(ROOT, Field)


@derived
def squares_of(world: World) -> Squares:
    patches, bare = world.the(Patches), _bare_squares(world)
    laid, changed = ({patch.at: patch.surface for patch in layer} for layer in (patches.laid, patches.changed))
    lit = {near for point, surface in laid.items() if surface == FIRE for near in (point, *around(point))}
    touched = [point for point in bare if point in laid or point in changed or point in lit]
    return Squares(bare | _squares_at(world, touched, laid, changed, lit)) if touched else bare


@derived
def _bare_squares(world: World) -> Squares:
    return Squares(_squares_at(world, world.the(Field).area, {}, {}, set()))


def _squares_at(
    world: World, points: Iterable[Point], laid: dict[Point, str], changed: dict[Point, str], lit: set[Point]
) -> dict[Point, Square]:
    field, tiles = world.the(Field), world.content[Tile]
    fixtures = {(at.x, at.y): entity for entity, at in fixtures_with(world, field.plan, At)}
    squares, area, covers = {}, set(field.area), world.emit(Covering()).surfaces
    for point in points:
        kind = tile_at(world, field.plan, point)
        tile, fixture = tiles.get(kind) or tiles["void"], fixtures.get(point)
        is_dark = is_dark_at(world, field.plan, point) and point not in lit
        own = None if has_unfit_surface(world.content, tile) else tile.surface
        own = covers.get(kind, own)
        names = (changed.get(point, own), DARKNESS if is_dark else None, laid.get(point))
        surfaces = {name: world.content[Surface][name] for name in names if name}
        is_taken = fixture is not None and is_obstacle(world, fixture) and fixture != field.band
        is_open = tile.walkable and not is_taken and not any(one.bars or one.is_deep for one in surfaces.values())
        is_loose = tile.walkable or (tile.surface is not None and _may_be_wrecked(world, point, area, fixtures))
        is_fixed = fixture is not None or tile.size != (1, 1) or not is_loose
        squares[point] = Square(is_open, tile.clear, is_open and tile.opens_to is not None, is_fixed, surfaces)
    return squares


def has_unfit_surface(content: Content, tile: Tile) -> bool:
    """Return whether a tile is walkable, and yet nobody could stand on its surface, which is then left out."""
    surface = content[Surface][tile.surface] if tile.surface else None
    return tile.walkable and surface is not None and (surface.is_deep or surface.bars)


def _may_be_wrecked(world: World, point: Point, area: set[Point], fixtures: dict[Point, Entity]) -> bool:
    """Return whether an obstacle is part of a room, and would open no way to anything beyond the field."""
    field, tiles = world.the(Field), world.content[Tile]
    if field.is_made:
        return True
    beyond = (near for near in around(point) if near not in area)
    opens_a_way = any(near in fixtures or tiles[tile_at(world, field.plan, near)].walkable for near in beyond)
    return world.get(field.plan, Plan).room_numbers[point] > 0 and not opens_a_way
