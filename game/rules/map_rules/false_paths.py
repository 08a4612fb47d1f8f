"""Paths that lead astray unless they are taken by the right sign, or by signs in the right order."""

from dataclasses import replace

from engine import System, World, component, on
from engine.grid.tiles import cells_among
from engine.packs.content import behaviour
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Flow, PassageId, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.castle.components import At, Plan
from game.rules.castle.events import PartyMoved, Routing
from game.rules.castle.plan_queries import named_in_castle, room_at, tile_at
from game.rules.core.units import TileId


@behaviour
@frozen
class Mislead(Verb):
    """In these rooms, a step onto one of the `signs` plays `astray`, unless that sign is `true`.

    Several true signs must be trodden in their order, round and round, starting with any. A single one is proved by
    the first step onto it, which plays `proved`. Walks use it from then on, or at once if it is `known`.
    """

    mislead: tuple[str, ...]
    signs: tuple[TileId, ...]
    true: tuple[TileId, ...]
    astray: PassageId
    proved: PassageId | None = None
    known: bool = False

    def scene_flow(self) -> Flow:
        return Flow(schedules=[self.astray, self.proved])


@behaviour
@frozen
class Straighten(SimpleVerb):
    """Makes every path of these rooms lead where it seems to."""

    straighten: tuple[str, ...]


@component("base.Misleading")
@frozen
class Misleading:
    """On a room: what `mislead` said of it."""

    signs: tuple[TileId, ...]
    true: tuple[TileId, ...]
    astray: PassageId
    proved: PassageId | None
    is_proved: bool

    def allows(self, left: TileId, entered: TileId) -> bool:
        if entered not in self.true:
            return entered not in self.signs
        return left not in self.true or entered == self.true[(self.true.index(left) + 1) % len(self.true)]


def _tile_under(world: World, at: At) -> str:
    return tile_at(world, at.plan, (at.x, at.y))


class FalsePathSystem(System):
    @on(Mislead)
    def mislead(self, world: World, verb: Mislead) -> None:
        for room in filter(None, (named_in_castle(world, "room", name) for name in verb.mislead)):
            world.set(
                room, Misleading(verb.signs, verb.true, verb.astray, verb.proved, verb.known and len(verb.true) == 1)
            )

    @on(Straighten)
    def straighten(self, world: World, verb: Straighten) -> None:
        for room in filter(None, (named_in_castle(world, "room", name) for name in verb.straighten)):
            world.remove(room, Misleading)

    @on(Routing)
    def keep_walks_off(self, world: World, routing: Routing) -> None:
        """Shun the true sign too until it is proved, or a walk would give it away."""
        floor = world.get(routing.plan, Plan)
        for number, room in enumerate(floor.rooms, 1):
            if law := world.find(room, Misleading):
                doubted = [sign for sign in law.signs if not (law.is_proved and sign in law.true)]
                tiles = cells_among(floor.tiles, tuple(n for n, tile in enumerate(floor.legend) if tile in doubted))
                routing.is_stepwise = True
                routing.shunned.append(tiles & (floor.room_numbers.cells == number))

    @on(PartyMoved)
    def lead_astray(self, world: World, moved: PartyMoved) -> None:
        room = room_at(world, moved.end.plan, (moved.end.x, moved.end.y))
        if not moved.is_step or not (law := world.find(room, Misleading)):
            return
        entered = _tile_under(world, moved.end)
        if not law.allows(_tile_under(world, moved.start), entered):
            world.push(Scene(law.astray, subject=room))
        elif law.true == (entered,) and not law.is_proved:
            for other, same in world.every(Misleading):
                if same == law:
                    world.set(other, replace(law, is_proved=True))
            world.push(*[Scene(law.proved, subject=room)] if law.proved else [])
