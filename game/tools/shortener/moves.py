"""Commands that keep their meaning in another game of the same seed, where entities have other numbers."""

from collections.abc import Iterator
from typing import get_args

from engine import ROOT, Entity, World
from engine.ecs.components import field_types
from engine.ecs.store import Key
from engine.scenes.choices import Choosing
from engine.scenes.interpreter import Scene
from engine.turns.seats import waiting_prompt
from engine.values.frozen import frozen
from game.client.model import Command
from game.rules.castle.components import At, Exploring, Inside, Plan, Room
from game.rules.castle.plan_queries import fixtures_of
from game.rules.combat.components import Band, Battle, Meeting
from game.rules.heroes.components import Party
from game.rules.items.components import Backpack, Item
from game.rules.land.components import Travelling

Name = tuple[str | int, ...]
Question = tuple[str | int, ...]
"""What tells one prompt from another: its kind, and the passage or the band that it is about."""


@frozen
class Move:
    """A command, with a name for each entity in it."""

    command: Command
    names: tuple[tuple[str, Name], ...] = ()


def move_of(world: World, command: Command) -> Move:
    types = field_types(world.registry.commands[command["do"]])
    fields = (name for name, hint in types.items() if Entity in (hint, *get_args(hint)) and command.get(name))
    return Move(command, tuple((field, _name(world, command[field])) for field in fields))


def command_for(world: World, move: Move) -> Command | None:
    """Return the move as a command for this game, or None if something that it names is not here."""
    command = dict(move.command)
    for field, name in move.names:
        candidates = _at_hand(world, command.get("hero") if field != "hero" else None, command[field])
        command[field] = next((entity for entity in candidates if _name(world, entity) == name), None)
        if command[field] is None:
            return None
    return command


def question_of(world: World) -> Question | None:
    """Return what the game asks, or None if the party is free to go where it likes."""
    prompt = waiting_prompt(world)
    if isinstance(prompt, Exploring | Travelling):
        return None
    if isinstance(prompt, Choosing):
        scene = world.current(Scene)[1]
        return "scene", scene.passage, *scene.cursor
    if isinstance(prompt, Meeting):
        return "meeting", world.get(prompt.band, Band).key
    return (type(prompt).__name__,)


def band_fought(world: World) -> str | None:
    battle = world.nearest(Battle)
    return world.get(battle[1].band, Band).key if battle else None


def floor_of(world: World) -> str | None:
    """Return a name for the plan that the party is on, or None on the land."""
    if inside := world.find(ROOT, Inside):
        return f"{inside.adventure}/{world.get(world.get(inside.plan, Plan).rooms[0], Room).key}"
    return None


def _name(world: World, entity: Entity) -> Name:
    battle = world.nearest(Battle)
    for kind, among in (("hero", world.the(Party).heroes), ("hazard", battle[1].hazards if battle else ())):
        if entity in among:
            return kind, among.index(entity)
    if key := world.find(entity, Key):
        return "key", key.key
    if item := world.find(entity, Item):
        return "item", item.kind
    return ("at", at.x, at.y) if (at := world.find(entity, At)) else ("entity", entity)


def _at_hand(world: World, hero: Entity | None, same_number: Entity) -> Iterator[Entity]:
    """Yield what a command could name now, the likeliest first."""
    own = (world.find(hero, Backpack) or Backpack()).items
    if world.exists(same_number) and (same_number in own or not world.has(same_number, Item)):
        yield same_number
    yield from own
    yield from (heroes := world.the(Party).heroes)
    if battle := world.nearest(Battle):
        yield from (*battle[1].hazards, *battle[1].allies)
    for other in heroes:
        yield from (world.find(other, Backpack) or Backpack()).items
    if inside := world.find(ROOT, Inside):
        yield from fixtures_of(world, inside.plan)
