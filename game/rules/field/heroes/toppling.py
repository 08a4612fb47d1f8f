"""Toppling something onto hazards. The hero walks to the side from which it falls on the most."""

from collections.abc import Iterator
from functools import partial

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.grid.points import Point, around
from engine.values.frozen import frozen
from game.rules.castle.plan_queries import tile_at
from game.rules.combat.components import HeroTurn
from game.rules.combat.rounds import end_turn
from game.rules.core.naming import name_of
from game.rules.field.board.pieces import Piece, board_of
from game.rules.field.board.ways import Way
from game.rules.field.collisions import fallen_on, falls_on, topple, toppling_surface
from game.rules.field.components import Field
from game.rules.field.heroes.helping import with_perils
from game.rules.field.heroes.moving import may_act_on_the_field, ways_now
from game.rules.field.supposing import Supposing
from game.rules.field.walking import walk
from game.rules.land.content import Tile


@command("topple")
@frozen
class Topple:
    hero: Entity
    x: int
    y: int


@derived
def _topplings(world: World, hero: Entity) -> dict[Point, tuple[Way, list[Piece]]]:
    """Return each thing that a hero can topple onto hazards and no friend, with the way there and the victims."""
    board, ways, found = board_of(world), ways_now(world, hero), {}
    for point in dict.fromkeys(near for end in ways for near in around(end)):
        options = []
        for side in (side for side in around(point) if side in ways) if toppling_surface(board, point) else ():
            victims = [piece for piece in fallen_on(board, point, side) if piece.entity != hero]
            if victims and all(victim.is_hazard for victim in victims):
                options.append((ways[side], victims))
        if options:
            found[point] = min(options, key=lambda option: (option[0].perils, -len(option[1]), option[0]))
    return found


class TopplingSystem(System):
    @offers(Topple, during=HeroTurn)
    def offer_topple(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for point, (way, victims) in (
            _topplings(world, turn.hero).items() if may_act_on_the_field(world, turn.hero) else ()
        ):
            thing = Text(world.content[Tile][tile_at(world, world.the(Field).plan, point)].name)
            names = text("name.list", names=[name_of(world, victim.entity) for victim in victims])
            detail = with_perils(text("detail.topple", victims=names), way)
            yield Offer(Topple(turn.hero, *point), thing, (Text("menu.topple"),), detail)

    @on(Topple)
    def topple(self, world: World, order: Topple) -> None:
        point, piece = (order.x, order.y), board_of(world).pieces[order.hero]
        way, _ = _topplings(world, order.hero)[point]
        end_turn(world)
        if walk(world, order.hero, way):
            thing = Text(world.content[Tile][tile_at(world, world.the(Field).plan, point)].name)
            world.tell(text("news.topples", hero=name_of(world, order.hero), thing=thing))
            topple(world, point, way.end(piece), order.hero)

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if not isinstance(order := supposing.command, Topple):
            return
        board, point = board_of(world), (order.x, order.y)
        supposing.way = _topplings(world, order.hero)[point][0]
        side = supposing.way.end(board.pieces[order.hero])
        supposing.tiles = (point, *falls_on(board, point, side))
        supposing.then = partial(topple, world, point, side, order.hero, is_real=False)
