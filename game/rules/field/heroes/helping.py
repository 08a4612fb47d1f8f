"""What heroes do for each other: guard a friend, and swap places."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.grid.points import steps_between
from engine.values.frozen import frozen
from game.rules.combat.components import HeroTurn
from game.rules.combat.events import Armouring
from game.rules.combat.rounds import end_turn
from game.rules.core.naming import name_of
from game.rules.field.board.edges import EDGE
from game.rules.field.board.pieces import Piece, board_of, point_on_field, tactic_of
from game.rules.field.board.ways import Way
from game.rules.field.components import Guarding, Intent
from game.rules.field.events import Guarded
from game.rules.field.heroes.moving import may_act_on_the_field, ways_now
from game.rules.field.heroes.reach import safest
from game.rules.field.supposing import Supposing
from game.rules.field.walking import put_at, spend_all_steps, tell_of_steps, walk


@command("guard")
@frozen
class Guard:
    """Walk up to a friend, and take the blows that are aimed at them, with AC better by 2."""

    hero: Entity
    friend: Entity


@command("swap")
@frozen
class Swap:
    """Change places with a neighbour, and so the blows aimed at each. It takes the hero's move, and not the action."""

    hero: Entity
    friend: Entity


def _friends(world: World, hero: Entity) -> list[Piece]:
    pieces = board_of(world).pieces.values() if may_act_on_the_field(world, hero) else ()
    return [piece for piece in pieces if not piece.is_hazard and piece.entity != hero]


def _way_to_guard(world: World, order: Guard) -> Way | None:
    board = board_of(world)
    friend = board.pieces[order.friend].at
    ways = (way for end, way in ways_now(world, order.hero).items() if steps_between(end, friend) == 1)
    return safest(board, board.pieces[order.hero], ways)


def with_perils(detail: Text, way: Way) -> Text:
    return text("detail.perilous", detail=detail, n=way.perils) if way.perils else detail


class GuardSystem(System):
    """A hero guards one friend, and a friend has one guard, who is not guarded in turn."""

    @offers(Guard, during=HeroTurn)
    def offer_guard(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        engaged = {one for hero, guarding in world.every(Guarding) for one in (hero, guarding.friend)}
        for friend in _friends(world, turn.hero) if turn.hero not in engaged else ():
            order = Guard(turn.hero, friend.entity)
            if friend.entity not in engaged and (way := _way_to_guard(world, order)):
                detail = Text("detail.guard_freely" if tactic_of(world, turn.hero).guards_freely else "detail.guard")
                yield Offer(order, name_of(world, friend.entity), (Text("menu.guard"),), with_perils(detail, way))

    @on(Guard)
    def guard(self, world: World, order: Guard) -> None:
        way = _way_to_guard(world, order)
        assert way
        if not tactic_of(world, order.hero).guards_freely:
            end_turn(world)
        if walk(world, order.hero, way):
            spend_all_steps(world, order.hero)
            world.set(order.hero, Guarding(order.friend))
            world.tell(text("news.guards", hero=name_of(world, order.hero), friend=name_of(world, order.friend)))
            world.emit(Guarded(order.hero, order.friend))

    @on(Armouring)
    def brace(self, world: World, armouring: Armouring) -> None:
        guarding = world.find(armouring.fighter, Guarding)
        if guarding and board_of(world).are_beside(armouring.fighter, guarding.friend):
            armouring.ac -= EDGE

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if isinstance(order := supposing.command, Guard) and (way := _way_to_guard(world, order)):
            supposing.way, supposing.then = way, lambda: world.set(order.hero, Guarding(order.friend))


def _swap(world: World, order: Swap) -> None:
    here, there = point_on_field(world, order.hero), point_on_field(world, order.friend)
    put_at(world, order.hero, (there,))
    put_at(world, order.friend, (here,))
    spend_all_steps(world, order.hero)
    other: dict[int, int] = {order.hero: order.friend, order.friend: order.hero}
    for hazard, intent in world.every(Intent):
        world.set(hazard, replace(intent, targets=tuple(other.get(target, target) for target in intent.targets)))


class SwapSystem(System):
    @offers(Swap, during=HeroTurn)
    def offer_swap(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for friend in _friends(world, turn.hero):
            board = board_of(world)
            pair = (board.pieces[turn.hero], friend)
            is_firm = all(
                board[one.at].is_open and not any(s.holds or s.harm for s in board[one.at].surfaces.values())
                for one in pair
            )
            if pair[0].steps and is_firm and board.are_beside(turn.hero, friend.entity):
                label = name_of(world, friend.entity)
                yield Offer(Swap(turn.hero, friend.entity), label, (Text("menu.swap"),), Text("detail.swap"))

    @on(Swap)
    def swap(self, world: World, order: Swap) -> None:
        _swap(world, order)
        world.tell(text("news.swaps", hero=name_of(world, order.hero), friend=name_of(world, order.friend)))
        for fighter in (order.hero, order.friend):
            tell_of_steps(world, fighter, (point_on_field(world, fighter),))

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if isinstance(order := supposing.command, Swap):
            supposing.then = lambda: _swap(world, order)
