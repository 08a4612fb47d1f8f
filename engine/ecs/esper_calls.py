"""Routes esper's own functions through the game whose world is current. docs/esper.md lists what each does.

Called as they are, they would write past the journal and list entities in the order of a set, so a save or a replay
would part from its game. In any other esper world they are untouched.
"""

import contextlib
import weakref
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any

import esper

from engine.errors import RegistrationError, RuleError

if TYPE_CHECKING:
    from engine.ecs.store import Store

GAMES: "weakref.WeakValueDictionary[str, Store]" = weakref.WeakValueDictionary()
"""By the name of their esper world."""
_setting_up: list[None] = []


def _add_component(world: "Store", entity: Any, component_instance: object, type_alias: type | None = None) -> None:
    if type_alias not in (None, type(component_instance)):
        raise RuleError("esper.add_component takes no type_alias in a game, as a save knows a component by its class")
    world.set(entity, component_instance)


def _component_for_entity(world: "Store", entity: Any, component_type: type) -> Any:
    if (value := world.find(entity, component_type)) is None:
        raise KeyError(component_type if world.exists(entity) else entity)
    return value


def _remove_component(world: "Store", entity: Any, component_type: type) -> Any:
    value = _component_for_entity(world, entity, component_type)
    world.remove(entity, component_type)
    return value


def _try_remove_component(world: "Store", entity: Any, component_type: type) -> Any:
    return _remove_component(world, entity, component_type) if world.has(entity, component_type) else None


def _has_components(world: "Store", entity: Any, *component_types: type) -> bool:
    return all(world.has(entity, kind) for kind in component_types)


def _try_components(world: "Store", entity: Any, *component_types: type) -> tuple[Any, ...] | None:
    is_whole = _has_components(world, entity, *component_types)
    return tuple(world.get(entity, kind) for kind in component_types) if is_whole else None


_ROUTED: dict[str, Callable[..., Any]] = {
    "create_entity": lambda world, *components: world.spawn(*components),
    "delete_entity": lambda world, entity, immediate=False: world.despawn(entity),
    "entity_exists": lambda world, entity: world.exists(entity),
    "get_entities": lambda world: iter(world.entities()),
    "add_component": _add_component,
    "remove_component": _remove_component,
    "try_remove_component": _try_remove_component,
    "component_for_entity": _component_for_entity,
    "components_for_entity": lambda world, entity: tuple(world.components(entity)),
    "has_component": lambda world, entity, component_type: world.has(entity, component_type),
    "has_components": _has_components,
    "try_component": lambda world, entity, component_type: world.find(entity, component_type),
    "try_components": _try_components,
    "get_component": lambda world, component_type: world.every(component_type),
    "get_components": lambda world, *component_types: world.query(*component_types),
}
_INSTEAD = {
    "add_processor": "call registry.add(YourProcessor) in setup",
    "remove_processor": "call registry.remove(NAME) in setup",
    "process": "add a processor with registry.add, and the game runs it after each command",
    "timed_process": "play with --dev, where F12 shows each system's time",
    "set_handler": "label a method of a System with @on(YourEvent)",
    "remove_handler": "let the method with @on return early",
    "dispatch_event": "call world.emit(YourEvent())",
    "clear_database": "call world.despawn for each entity",
}
_OF_WORLDS = ("switch_world", "delete_world")
ORIGINAL: dict[str, Callable[..., Any]] = {name: getattr(esper, name) for name in (*_ROUTED, *_INSTEAD, *_OF_WORLDS)}


@contextlib.contextmanager
def setting_up() -> Iterator[None]:
    """Refuse esper's calls while a pack's code is loaded, as no game exists yet."""
    _setting_up.append(None)
    try:
        yield
    finally:
        _setting_up.pop()


def _guarded(name: str) -> Callable[..., Any]:
    @wraps(ORIGINAL[name])
    def call(*args: Any, **named: Any) -> Any:
        world = GAMES.get(esper.current_world)
        if _setting_up:
            instead = _INSTEAD.get(name, "call it in a system, such as one with @on(Begin)")
            raise RegistrationError(f"esper.{name} cannot be called before there is a game; {instead}")
        if world is None or (name in _OF_WORLDS and not world.is_running):
            return ORIGINAL[name](*args, **named)
        if name in _ROUTED:
            return _ROUTED[name](world, *args, **named)
        instead = _INSTEAD.get(name, "keep everything in the game's one world, with world.spawn")
        raise RuleError(f"esper.{name} cannot be called in a game; {instead}")

    return call


for _name in ORIGINAL:
    setattr(esper, _name, _guarded(_name))
