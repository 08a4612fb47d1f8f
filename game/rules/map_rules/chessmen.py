"""Chessmen on a floor of squares, who strike the party when it steps where their move reaches.

The party moves as a king does, and is treated as one: it may take a piece that no other guards.
"""

from dataclasses import field
from itertools import product
from typing import Literal

from engine import (
    Condition,
    Entity,
    Flow,
    PassageId,
    Scene,
    System,
    Text,
    Verb,
    World,
    answers,
    behaviour,
    branch,
    component,
    on,
    text,
)
from engine.ecs.derived import derived
from engine.grid.points import DIRECTIONS, Point, steps_between
from engine.values.frozen import frozen
from game.rules.castle.components import At, Home, Inside, Thing
from game.rules.castle.events import Imperilling, Overlaying, PartyMoved, Routing
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import fixtures_with, is_obstacle, named_in_castle, party_point, point_of, tile_at
from game.rules.core.units import TileId

Gait = Literal["rook", "bishop", "queen", "knight", "king", "pawn"]
STRAIGHT, SLANTING = DIRECTIONS[:4], DIRECTIONS[4:]
LEAPS = (*product((1, -1), (2, -2)), *product((2, -2), (1, -1)))
FAR = 200
MOVES: dict[Gait, tuple[tuple[tuple[int, ...], ...], int]] = {
    "rook": (STRAIGHT, FAR),
    "bishop": (SLANTING, FAR),
    "queen": (DIRECTIONS, FAR),
    "knight": (LEAPS, 1),
    "king": (DIRECTIONS, 1),
    "pawn": (SLANTING, 1),  # The seed turns a plan, so no way is forward.
}
"""The ways that each goes, and how many times over."""


@behaviour
@frozen
class SetBoard(Verb):
    """Makes these tiles of the floor a board, and its things with a look in `men` chessmen. `struck` is their blow."""

    chessboard: tuple[TileId, ...]
    struck: PassageId
    men: dict[str, Gait] = field(default_factory=dict)

    def scene_flow(self) -> Flow:
        return Flow(calls=[self.struck])


@behaviour
@frozen
class Push(Verb):
    """Pushes a thing one square away from the party, or if it cannot go there sends it back to where it began.

    The scene goes on at `arrived` if it comes to a tile `onto`.
    """

    push: str
    onto: TileId | None = None
    arrived: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.arrived])


@behaviour
@frozen
class Guarded(Condition):
    """Holds if a chessman's move reaches this thing."""

    guarded: str


@component("base.Chessboard")
@frozen
class Chessboard:
    """On a plan: what `chessboard` said."""

    squares: tuple[TileId, ...]
    struck: PassageId
    men: tuple[tuple[str, Gait], ...]


def _occupied(world: World, plan: Entity) -> set[Point]:
    return {(at.x, at.y) for entity, at in fixtures_with(world, plan, At) if is_obstacle(world, entity)}


@derived
def reach_of_men(world: World, plan: Entity) -> dict[Point, list[Entity]]:
    """Return who reaches each square. A line ends with the first thing on it, and goes through the party."""
    reached: dict[Point, list[Entity]] = {}
    if not (board := world.find(plan, Chessboard)):
        return reached
    gaits, occupied = dict(board.men), _occupied(world, plan)
    for man, thing in fixtures_with(world, plan, Thing):
        (x, y), (ways, most) = point_of(world, man), MOVES[gaits[thing.look]] if thing.look in gaits else ((), 0)
        for dx, dy in ways:
            for times in range(1, most + 1):
                if tile_at(world, plan, square := (x + dx * times, y + dy * times)) not in board.squares:
                    break
                reached.setdefault(square, []).append(man)
                if square in occupied:
                    break
    return reached


def _thing(world: World, name: str, scene: Scene) -> Entity | None:
    thing = scene.subject if name == "them" else named_in_castle(world, "fixture", name)
    return thing if world.has(thing, At) else None


class ChessSystem(System):
    @on(SetBoard)
    def set_board(self, world: World, verb: SetBoard) -> None:
        world.set(world.the(Inside).plan, Chessboard(verb.chessboard, verb.struck, tuple(verb.men.items())))

    @on(Routing)
    def ask_for_every_step(self, world: World, routing: Routing) -> None:
        routing.is_stepwise |= world.has(routing.plan, Chessboard)

    @on(PartyMoved)
    def strike(self, world: World, moved: PartyMoved) -> None:
        """Let the nearest man who reaches the party's square take it, and throw the party back."""
        plan, square = moved.end.plan, (moved.end.x, moved.end.y)
        if not moved.is_step or moved.start == moved.end or not world.has(plan, Chessboard):
            return
        if men := reach_of_men(world, plan).get(square):
            man = min(men, key=lambda man: steps_between(point_of(world, man), square))
            world.tell(text("chess.strikes", man=Text(world.get(man, Thing).name)), "harm")
            put_party(world, plan, (moved.start.x, moved.start.y))
            world.set(man, moved.end)
            world.push(Scene(world.get(plan, Chessboard).struck, subject=man))

    @answers(Guarded)
    def is_guarded(self, world: World, condition: Guarded, scene: Scene) -> bool:
        thing = _thing(world, condition.guarded, scene)
        return thing is not None and point_of(world, thing) in reach_of_men(world, world.get(thing, At).plan)

    @on(Push)
    def push(self, world: World, verb: Push) -> None:
        if not (thing := _thing(world, verb.push, world.current(Scene)[1])):
            return
        at, (x, y) = world.get(thing, At), party_point(world)
        board, home = world.find(at.plan, Chessboard), world.find(thing, Home) or Home(at.x, at.y)
        ahead = at.x + (at.x > x) - (at.x < x), at.y + (at.y > y) - (at.y < y)
        taken, tile = {*_occupied(world, at.plan), (x, y)}, tile_at(world, at.plan, ahead)
        if board and tile in board.squares and ahead not in taken:
            world.set(thing, At(at.plan, *ahead), home)
            branch(world, verb.arrived if tile == verb.onto else None)
        elif (home.x, home.y) in taken:
            world.tell(Text("chess.no_room"))
        else:
            world.set(thing, At(at.plan, home.x, home.y))
            world.tell(text("chess.goes_home", man=Text(world.get(thing, Thing).name)))

    @on(Imperilling)
    def warn(self, world: World, perils: Imperilling) -> None:
        if reached := reach_of_men(world, perils.plan):
            occupied = _occupied(world, perils.plan)
            perils.lasting.append((Text("chess.warning"), [square for square in reached if square not in occupied]))

    @on(Overlaying)
    def show(self, world: World, drawn: Overlaying) -> None:
        drawn.overlays.append((Text("chess.covered"), "chess_covered", list(reach_of_men(world, drawn.plan))))
