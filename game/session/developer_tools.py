"""Tools for somebody who writes a mod: a game's entities, its systems and their time, and jumps to rooms."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine import ROOT, Text, World
from engine.ecs.snapshots import take_snapshot
from engine.ecs.systems import Handler
from engine.errors import IllegalCommand
from engine.turns.seats import waiting_prompt
from game.rules.castle.components import Exploring, Inside, WayBack
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.entering import enter_castle
from game.rules.castle.verbs import Move
from game.rules.land.components import Land, Site, Travelling, Whereabouts
from game.session.game_session import GameSession


@dataclass(slots=True)
class Timing:
    """The time that a system has taken, less that of the other systems that its events set off."""

    name: str
    module: str
    events: int = 0
    seconds: float = 0.0


def entities(game_session: GameSession) -> list[tuple[int, dict[str, dict[str, Any]]]]:
    """Return each entity with the fields of its components, as a save holds them."""
    return take_snapshot(game_session.session.world).entities


def timings(game_session: GameSession) -> list[Timing]:
    """Return the systems' timings in running order. The first call starts them, and they go on counting."""
    registry, inner = game_session.rules.registry, [0.0]
    for system in registry.systems:
        if "timing" not in vars(system):
            timing = Timing(registry.names[type(system)], type(system).__module__)
            vars(system).update(timing=timing, handlers=partial(_timed_handlers, system.handlers, timing, inner))
            registry.handlers.clear()
    return [vars(system)["timing"] for system in registry.systems]


def rooms(game_session: GameSession) -> Iterable[tuple[str, str, Text]]:
    content = game_session.session.world.content
    for site in easiest_first(content):
        yield from ((site, key, Text(room.name)) for key, room in content[Adventure][site].rooms.items())


def jump(game_session: GameSession, site: str, room: str) -> None:
    """Move the party to a room, and stop recording, as no command does this. Raises `IllegalCommand` or `RuleError`."""
    world = game_session.session.world
    stop = next((stop for stop in world.the(Land).stops if world.find(stop, Site) == Site(site)), None)
    if stop is None or not isinstance(waiting_prompt(world), Exploring | Travelling):
        refusal = IllegalCommand("the party is not free to go there")
        refusal.reason = Text("ui.workshop.busy" if stop else "ui.workshop.off_the_map")
        raise refusal
    game_session.stop_recording()
    with game_session.session.change():
        inside = world.find(ROOT, Inside)
        if inside and inside.adventure != site:
            world.remove(ROOT, Inside, WayBack)
            world.finish(Exploring)
        if not world.has(ROOT, Inside):
            world.set(ROOT, Whereabouts(stop))
            enter_castle(world, site)
            # What the gate would have told or asked is skipped.
            world.unwind(world.current(Exploring)[0])
        world.emit(Move(room))


def _timed_handlers(
    handlers: Callable[[type], list[Handler]], timing: Timing, inner: list[float], kind: type
) -> list[Handler]:
    return [_timed(handler, timing, inner) for handler in handlers(kind)]


def _timed(process: Handler, timing: Timing, inner: list[float]) -> Handler:
    def timed(world: World, event: object) -> None:
        inner.append(0.0)
        started = time.perf_counter()
        try:
            process(world, event)
        finally:
            whole = time.perf_counter() - started
            timing.events, timing.seconds = timing.events + 1, timing.seconds + whole - inner.pop()
            inner[-1] += whole

    return timed
