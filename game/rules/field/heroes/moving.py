"""A hero's move, taking it back, and letting another hero act first."""

from collections.abc import Callable, Iterator

from engine import Bounds, Entity, Offer, Refusal, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.grid.points import Point
from engine.values.frozen import frozen
from game.rules.castle.components import Plan
from game.rules.combat.components import HeroTurn
from game.rules.combat.fighters import amend_battle, current_battle, standing_heroes
from game.rules.core.naming import name_of
from game.rules.field.board.pieces import board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.board.ways import Way, ways_of
from game.rules.field.components import Field, Moved, OnField
from game.rules.field.supposing import Supposing
from game.rules.field.walking import walk


@command("move")
@frozen
class Move:
    """Walk to a tile by the safest way. The hero can still act, and use any steps that are left."""

    hero: Entity
    x: int
    y: int


@command("take_back")
@frozen
class TakeBack:
    hero: Entity


@command("switch")
@frozen
class Switch:
    """Let a hero who has yet to act do so now. The one whose turn it was comes next."""

    to: Entity


@derived
def ways_now(world: World, fighter: Entity) -> dict[Point, Way]:
    """Return where a fighter can go. One who waits off the field can go nowhere."""
    board = board_of(world)
    return ways_of(board, board.pieces[fighter]) if fighter in board.pieces else {}


def way_to(world: World, fighter: Entity, point: Point) -> Way:
    if not (way := ways_now(world, fighter).get(point)) or not way.steps:
        raise Refusal(Text("barred.too_far"))
    return way


def may_act_on_the_field(world: World, hero: Entity) -> bool:
    """Return whether a hero stands on a field, and the volley is over."""
    return is_on_the_field(world) and current_battle(world).round > 0 and hero in board_of(world).pieces


def bounds_of_tiles(world: World) -> dict[str, Bounds]:
    tiles = world.get(world.the(Field).plan, Plan).tiles
    return {"x": Bounds(0, tiles.width - 1), "y": Bounds(0, tiles.height - 1)}


def offer_of_any_tile(
    world: World, fighter: Entity, make: Callable[[int, int], object], label: Text
) -> Iterator[Offer]:
    """Offer a walk to the nearest tile, whose fields may be filled in with any other."""
    if point := next((point for point, way in ways_now(world, fighter).items() if way.steps), None):
        yield Offer(make(*point), label, free=bounds_of_tiles(world), tags=("tile",))


def waiting_heroes(world: World) -> list[Entity]:
    return [hero for hero in standing_heroes(world) if hero in current_battle(world).queue]


class MovingSystem(System):
    @offers(Move, during=HeroTurn)
    def offer_move(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        if may_act_on_the_field(world, turn.hero):
            yield from offer_of_any_tile(world, turn.hero, lambda x, y: Move(turn.hero, x, y), Text("do.move"))

    @on(Move)
    def move(self, world: World, move: Move) -> None:
        walk(world, move.hero, way_to(world, move.hero, (move.x, move.y)))

    @offers(TakeBack, during=HeroTurn)
    def offer_take_back(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        moved = world.find(turn.hero, Moved)
        if moved and moved.back_to and moved.back_to not in board_of(world).standing_at:
            yield Offer(TakeBack(turn.hero), Text("do.take_back"))

    @on(TakeBack)
    def take_back(self, world: World, order: TakeBack) -> None:
        back_to = world.get(order.hero, Moved).back_to
        assert back_to
        world.set(order.hero, OnField(*back_to))
        world.remove(order.hero, Moved)

    @offers(Switch, during=HeroTurn)
    def offer_switch(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for hero in waiting_heroes(world) if may_act_on_the_field(world, turn.hero) else ():
            yield Offer(Switch(hero), name_of(world, hero), (Text("menu.switch"),), text("detail.switch"))

    @on(Switch)
    def switch(self, world: World, order: Switch) -> None:
        hero = world.finish(HeroTurn).hero
        amend_battle(world, queue=(hero, *(one for one in current_battle(world).queue if one != order.to)))
        world.push(HeroTurn(order.to))

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if isinstance(move := supposing.command, Move):
            supposing.way = way_to(world, move.hero, (move.x, move.y))
        elif isinstance(order := supposing.command, TakeBack):
            supposing.then = lambda: self.take_back(world, order)


class CommitmentSystem(System):
    """Once a die has been rolled or a deed done, no move made before it can be taken back."""

    before = ("base.AutoBattle",)

    @on(HeroTurn)
    def commit_moves(self, world: World, _turn: HeroTurn) -> None:
        if world.news and is_on_the_field(world):
            for fighter, moved in world.every(Moved):
                if moved.back_to:
                    world.set(fighter, Moved(moved.spent, None, moved.provoked))
