"""The fighters on the field, and the board that they make with its squares."""

from typing import NamedTuple

from engine import Entity, World
from engine.ecs.derived import derived
from engine.grid.points import Point, around, steps_between
from game.rules.combat.abilities.components import Asleep
from game.rules.combat.components import Hazard, Phantom
from game.rules.combat.content import Card
from game.rules.combat.fighters import is_standing
from game.rules.core.figures import figure
from game.rules.field.board.squares import Square, Squares, squares_of
from game.rules.field.components import FieldRecord, Moved, OnField, Stunned
from game.rules.field.content import Surface, Tactic
from game.rules.field.events import Adapting
from game.rules.heroes.components import Hero
from game.rules.heroes.party import class_of
from game.rules.items.components import Gear
from game.rules.items.content import Slot
from game.rules.items.inventory import goods_of, worn

NO_TACTIC = Tactic("", "")
HUGE_FROM_HD = 10
LONG, HEAVY = "long", "heavy"
"""The tags of a weapon that reaches two tiles, and of armour that costs a step."""


class Piece(NamedTuple):
    """A fighter on a tile, with the `steps` left to them and the `length` of their blow.

    One who `is_alert` gives free blows and flanks. They have had those of `provoked` in this round.
    """

    entity: Entity
    at: Point
    is_hazard: bool
    tactic: Tactic
    steps: int
    length: int
    is_alert: bool
    is_huge: bool
    slips: bool
    provoked: tuple[int, ...]


class Board:
    """The field at one moment. Changing it gives another board."""

    def __init__(self, squares: Squares, pieces: dict[Entity, Piece]) -> None:
        self.squares, self.pieces = squares, pieces
        self.standing_at = {piece.at: piece for piece in pieces.values()}

    def __getitem__(self, point: Point) -> Square:
        return self.squares[point]

    def with_piece_at(self, piece: Piece, at: Point) -> "Board":
        return Board(self.squares, self.pieces | {piece.entity: piece._replace(at=at)})

    def is_free(self, point: Point) -> bool:
        square = self[point]
        return square.is_open and not square.is_shut and point not in self.standing_at

    def foes_of(self, piece: Piece) -> list[Piece]:
        return [other for other in self.pieces.values() if other.is_hazard != piece.is_hazard]

    def beside(self, point: Point, *, are_hazards: bool) -> list[Piece]:
        """Return those of one side who stand next to a tile."""
        found = map(self.standing_at.get, around(point))
        return [piece for piece in found if piece and piece.is_hazard == are_hazards]

    def under(self, piece: Piece) -> list[Surface]:
        return self[piece.at].felt_by(piece.tactic)

    def are_beside(self, first: int, second: int) -> bool:
        one, other = self.pieces.get(Entity(first)), self.pieces.get(Entity(second))
        return one is not None and other is not None and steps_between(one.at, other.at) == 1


def tactic_id(world: World, fighter: Entity) -> str | None:
    if hazard := world.find(fighter, Hazard):
        return world.content[Card][hazard.card].tactic
    return class_of(world, fighter).tactic if world.has(fighter, Hero) and not world.has(fighter, Phantom) else None


def tactic_of(world: World, fighter: Entity) -> Tactic:
    name = tactic_id(world, fighter)
    return world.emit(Adapting(fighter, world.content[Tactic][name] if name else NO_TACTIC)).tactic


def hit_dice(world: World, hazard: Entity) -> int:
    """Return the hit dice of a hazard's printed card, which stand for its size."""
    return world.content[Card][world.get(hazard, Hazard).card].hd


def point_on_field(world: World, fighter: Entity) -> Point:
    place = world.get(fighter, OnField)
    return place.x, place.y


@derived
def board_of(world: World) -> Board:
    fighters = [fighter for fighter, _ in world.every(OnField) if is_standing(world, fighter)]
    return Board(squares_of(world), {fighter: piece_of(world, fighter) for fighter in fighters})


@derived
def piece_of(world: World, fighter: Entity) -> Piece:
    is_hazard, tactic = world.has(fighter, Hazard), tactic_of(world, fighter)
    moved, is_hastened = world.find(fighter, Moved) or Moved(), not is_hazard and world.the(FieldRecord).is_hastened
    pace = (tactic.pace - _wears(world, fighter, "armour", HEAVY)) * (1 + is_hastened)
    return Piece(
        entity=fighter,
        at=point_on_field(world, fighter),
        is_hazard=is_hazard,
        tactic=tactic,
        steps=max(pace - moved.spent, 0),
        length=1 if is_hazard else figure(world, "blow_tiles", 1 + _wears(world, fighter, "melee", LONG), fighter),
        is_alert=not world.has(fighter, Asleep) and not world.has(fighter, Stunned),
        is_huge=is_hazard and hit_dice(world, fighter) >= HUGE_FROM_HD,
        slips=tactic.slips or is_hastened,
        provoked=moved.provoked,
    )


def _wears(world: World, fighter: Entity, slot: Slot, tag: str) -> bool:
    item = worn(world, fighter, slot) if world.has(fighter, Gear) else None
    return item is not None and tag in goods_of(world, item).tags
