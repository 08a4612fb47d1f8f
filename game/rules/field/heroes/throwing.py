"""Throwing the party's torch at a tile, and a bottle at a hazard."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import ROOT, Entity, Offer, Refusal, System, Text, World, command, offers, on, text
from engine.grid.points import Point, steps_between
from engine.values.frozen import frozen
from game.rules.combat.blows.hit_and_damage import hit_check
from game.rules.combat.components import HeroTurn, Weakened
from game.rules.combat.events import HitCheck
from game.rules.combat.fighters import targets_of
from game.rules.combat.rounds import end_turn
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.field.board.lines import cover_on_the_way
from game.rules.field.board.pieces import board_of
from game.rules.field.board.squares import Squares, of_squares
from game.rules.field.components import FieldRecord
from game.rules.field.content import FIRE
from game.rules.field.events import Splashed, TorchThrown
from game.rules.field.heroes.moving import bounds_of_tiles, may_act_on_the_field
from game.rules.field.supposing import Supposing
from game.rules.field.surfaces import harm, lay, takes
from game.rules.heroes.components import RiskPoints
from game.rules.items.components import Item
from game.rules.items.descriptions import describe_item
from game.rules.items.events import BottleNamed
from game.rules.items.inventory import goods_of, owned, stack_name, use_up
from game.rules.magic.effects import Alter, Effect, Heal, Poison

THROWN_TILES = 4
BOTTLE_NEED = 7
DEADLY_SPLASH = (10 * HALVES, 27 * HALVES)


@command("throw_torch")
@frozen
class ThrowTorch:
    """Set fire to a tile. The party has one torch for each battle."""

    hero: Entity
    x: int
    y: int


@command("throw")
@frozen
class ThrowBottle:
    hero: Entity
    item: Entity
    target: Entity


def _is_within_a_throw(squares: Squares, start: Point, point: Point) -> bool:
    """Return whether a throw gets there. Unlike a shot, it can be made into the dark."""
    return 0 < steps_between(start, point) <= THROWN_TILES and cover_on_the_way(squares, start, point) is not None


def torch_targets(world: World, hero: Entity) -> list[Point]:
    """Return the tiles that a hero can throw the torch at."""
    if not may_act_on_the_field(world, hero) or world.the(FieldRecord).torches_thrown >= figure(world, "torches", 1):
        return []
    board = board_of(world)
    return _torch_tiles(board.squares, board.pieces[hero].at)


@of_squares
def _torch_tiles(squares: Squares, start: Point) -> list[Point]:
    return [point for point, one in squares.items() if _is_within_a_throw(squares, start, point) and takes(one, FIRE)]


class TorchSystem(System):
    @offers(ThrowTorch, during=HeroTurn)
    def offer_torch(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        """Offer a throw at the feet of each hazard in range. The last offer takes any tile."""
        if not (tiles := torch_targets(world, turn.hero)):
            return
        board, menu, detail = board_of(world), (Text("menu.torch"),), Text("detail.torch")
        for foe in board.foes_of(board.pieces[turn.hero]):
            if foe.at in tiles:
                yield Offer(ThrowTorch(turn.hero, *foe.at), name_of(world, foe.entity), menu, detail)
        free = bounds_of_tiles(world)
        yield Offer(ThrowTorch(turn.hero, *tiles[0]), Text("do.at_a_tile"), menu, detail, free=free, tags=("tile",))

    @on(ThrowTorch)
    def throw_torch(self, world: World, order: ThrowTorch) -> None:
        point = self._target(world, order)
        end_turn(world)
        record, hit = world.the(FieldRecord), board_of(world).standing_at.get(point)
        world.set(ROOT, replace(record, torches_thrown=record.torches_thrown + 1))
        world.tell(text("news.throws_torch", hero=name_of(world, order.hero)))
        lay(world, [point], FIRE)
        world.emit(TorchThrown(order.hero, hit.entity if hit and hit.is_hazard else None))

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if isinstance(order := supposing.command, ThrowTorch):
            supposing.tiles = tiles = (self._target(world, order),)
            supposing.then = lambda: lay(world, tiles, FIRE)

    def _target(self, world: World, order: ThrowTorch) -> Point:
        if (point := (order.x, order.y)) not in torch_targets(world, order.hero):
            raise Refusal(Text("barred.no_throw"))
        return point


def _throw_check(world: World, order: ThrowBottle) -> HitCheck:
    """Return the roll to hit with a bottle, which no armour stops."""
    check = hit_check(world, order.hero, order.target, "missile")
    check.need, check.odds_known = BOTTLE_NEED, True
    check.about = text("roll.throw", actor=name_of(world, order.hero), target=name_of(world, order.target))
    return check


def _splash(world: World, order: ThrowBottle, effect: Effect, name: Text) -> bool:
    """Let one effect of a bottle act on a hazard, and return whether it did."""
    if isinstance(effect, Poison):
        span = DEADLY_SPLASH if effect.poison == "deadly" else (2 * effect.poison,) * 2
        harm(world, order.target, span, name, order.hero)
    elif isinstance(effect, Heal):
        # Not `heal`, whose news would give a closed card's RP away.
        points = world.get(order.target, RiskPoints)
        now = points.most if effect.heal == "full" else min(points.now + effect.heal[1], points.most)
        world.set(order.target, replace(points, now=now))
        world.tell(text("news.hardened", hazard=name_of(world, order.target)))
    elif isinstance(effect, Alter):
        weakened = world.find(order.target, Weakened) or Weakened(0)
        world.set(order.target, Weakened(weakened.ac_worse - effect.by))
        world.tell(text("news.weakened" if effect.by < 0 else "news.hardened", hazard=name_of(world, order.target)))
    return isinstance(effect, Poison | Heal | Alter)


class BottleThrowingSystem(System):
    """A poison wounds a hazard doubly, a cure heals it, and what changes a quality changes its AC."""

    @offers(ThrowBottle, during=HeroTurn)
    def offer_throw(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        bottles = [item for item, goods in owned(world, turn.hero) if goods.sort == "bottle"]
        if not bottles or not may_act_on_the_field(world, turn.hero):
            return
        board = board_of(world)
        near = [
            one
            for one in targets_of(world, turn.hero, "missile")
            if _is_within_a_throw(board.squares, board.pieces[turn.hero].at, board.pieces[one].at)
        ]
        for item in bottles:
            menu = (Text("menu.throw"), stack_name(world, item))
            for order in (ThrowBottle(turn.hero, item, target) for target in near):
                odds = partial(_throw_check, world, order)
                yield Offer(order, name_of(world, order.target), menu, describe_item(world, item), odds=odds)

    @on(ThrowBottle)
    def throw(self, world: World, order: ThrowBottle) -> None:
        kind = world.get(order.item, Item).kind
        goods, check = goods_of(world, order.item), _throw_check(world, order)
        use_up(world, order.item)
        end_turn(world)
        if world.roll(check):
            world.tell(text("news.splashes", hazard=name_of(world, order.target), drink=Text(goods.name)))
            if not [effect for effect in goods.effect if _splash(world, order, effect, Text(goods.name))]:
                world.tell(Text("news.no_effect"))
            world.emit(Splashed(order.target, kind))
            world.emit(BottleNamed(kind, kind, is_sure=True))
