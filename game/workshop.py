"""A game opened up for somebody who writes a mod: its entities, its systems and their time, and short cuts."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine import ROOT, Text, World
from engine.errors import IllegalCommand
from engine.seats import waiting_prompt
from engine.snapshots import take_snapshot
from engine.systems import Handler
from game.components.castle import Inside, WayBack
from game.components.land import Land, Site, Whereabouts
from game.components.steps import Exploring, Travelling
from game.content.castles import Adventure
from game.content.verbs import Move
from game.systems.castle.gate import enter_castle
from game.table import Table


@dataclass(slots=True)
class Timing:
    """`seconds` leaves out the other systems that its events set off."""

    name: str
    module: str
    events: int = 0
    seconds: float = 0.0


def entities(table: Table) -> list[tuple[int, dict[str, dict[str, Any]]]]:
    """Each with the fields of its components, as a save holds them."""
    return take_snapshot(table.session.world).entities


def timings(table: Table) -> list[Timing]:
    """In running order. The first call starts the stopwatches, and the list goes on counting."""
    registry, inner = table.rules.registry, [0.0]
    for system in registry.systems:
        if "timing" not in vars(system):
            timing = Timing(registry.names[type(system)], type(system).__module__)
            vars(system).update(timing=timing, handlers=partial(_timed_handlers, system.handlers, timing, inner))
            registry.handlers.clear()
    return [vars(system)["timing"] for system in registry.systems]


def rooms(table: Table) -> Iterable[tuple[str, str, Text]]:
    for site, adventure in table.rules.content[Adventure].items():
        yield from ((site, key, Text(room.name)) for key, room in adventure.rooms.items())


def jump(table: Table, site: str, room: str) -> None:
    """No command does this, so the game is recorded no further. Raises `IllegalCommand` or `RuleError`."""
    world = table.session.world
    stop = next((stop for stop in world.the(Land).stops if world.find(stop, Site) == Site(site)), None)
    if stop is None or not isinstance(waiting_prompt(world), Exploring | Travelling):
        refusal = IllegalCommand("the party is not free to go there")
        refusal.reason = Text("ui.workshop.busy" if stop else "ui.workshop.off_the_map")
        raise refusal
    table.stop_recording()
    with table.session.change():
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
