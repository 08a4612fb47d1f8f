"""Tools for somebody who writes a mod: a game's entities, its systems and their time, jumps to rooms, and reloads."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine import ROOT, Text, World
from engine.ecs.snapshots import take_snapshot
from engine.ecs.store import Key
from engine.ecs.systems import Handler
from engine.errors import EngineError, IllegalCommand
from engine.packs.manifest import MANIFEST
from engine.turns.agenda import Setup
from engine.turns.seats import waiting_prompt
from engine.turns.session import Session
from game.rules.castle.components import Exploring, Inside, Room
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.entering import enter_castle
from game.rules.castle.events import Bumped
from game.rules.castle.plan_queries import fixtures_of
from game.rules.castle.verbs import Move
from game.rules.combat.components import Band
from game.rules.combat.fighters import is_at_peace
from game.rules.land.components import Land, Site, Travelling, Whereabouts
from game.session.game_session import GameSession, rules_for
from game.session.mods import PathLike, find_mod

WATCHED = (".toml", ".po", ".csv", ".png", ".py")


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
        if (inside := world.find(ROOT, Inside)) and inside.adventure != site:
            _leave(world)
        if not world.has(ROOT, Inside):
            world.set(ROOT, Whereabouts(stop))
        _enter(world, site, room)


def file_stamps(mods: Iterable[PathLike]) -> list[tuple[Path, int, int]]:
    """Return what changes whenever a file of these mods is saved, added or deleted."""
    stamps = []
    for mod in mods:
        # What is half written or broken differs from what was there, and the reload tells why.
        with suppress(EngineError, OSError):
            pack = find_mod(mod)
            files = [pack.archive] if pack.archive else [pack.folder / MANIFEST, *pack.files(*WATCHED)]
            stamps += [(file, (stat := file.stat()).st_mtime_ns, stat.st_size) for file in files]
    return stamps


def reloaded(game_session: GameSession, mods: Sequence[PathLike]) -> GameSession:
    """Return the game under the packs as they are now on disk. Raises `EngineError`, and has then changed nothing.

    Outside a battle, each castle whose rooms have been rewritten is built anew, with its flags lowered, and the party
    is put back in its room. No command does that, so a new run begins.
    """
    old, rules = game_session.session, rules_for(game_session.rules.packs, mods)
    dealt: list[object] = [old.world.the(kind) for kind in old.rules.registry.dealers if old.world.has(ROOT, kind)]
    then, now = old.world.content[Adventure], rules.content_for(old.world.the(Setup), dealt)[Adventure]
    changed = [site for site in then if old.world.keyed(f"exit:{site}") and then[site] != now.get(site, then[site])]
    if not changed or old.outcome or not is_at_peace(old.world):
        return game_session.reloaded(mods)
    inside, copy = old.world.find(ROOT, Inside), Session.resume(old.rules, old.moment())
    with closing(copy.world):
        with copy.change() as world:
            if inside and inside.adventure in changed:
                _leave(world)
            for site in changed:
                _pull_down(world, site)
        session = Session.resume(rules, copy.moment())
    if inside and inside.adventure in changed:
        room = old.world.find(inside.room, Room)
        with session.change() as world:
            _enter(world, inside.adventure, room.key if room else "")
    game_session.stop_recording()
    return GameSession(session, None).attend()


def _leave(world: World) -> None:
    """Break off whatever is going on in the castle, and go out by its exit."""
    world.unwind(world.current(Exploring)[0])
    world.emit(Bumped(world.ensure(f"exit:{world.the(Inside).adventure}")))
    world.unwind(world.current(Travelling)[0])
    world.news.clear()


def _enter(world: World, site: str, room: str) -> None:
    """Put the party in a room, or at the way in if there is no such room."""
    if not world.has(ROOT, Inside):
        enter_castle(world, site)
        # What the gate would have told or asked is skipped.
        world.unwind(world.current(Exploring)[0])
    world.emit(Move(room))


def _pull_down(world: World, site: str) -> None:
    """Despawn a castle's plans, rooms and fixtures, and the flags of its chapter."""
    keys = (f"room:{site}/", f"fixture:{site}/", f"counter:{site}.")
    own = [entity for entity, key in world.every(Key) if key.key.startswith(keys)]
    plans = sorted({room.plan for entity in own if (room := world.find(entity, Room))})
    fixtures = [entity for plan in plans for entity in fixtures_of(world, plan)]
    members = [one for entity in fixtures if (band := world.find(entity, Band)) for one in band.members]
    for entity in dict.fromkeys([*members, *fixtures, *own, *plans]):
        world.despawn(entity)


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
