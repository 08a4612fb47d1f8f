"""Brings the ids in a loaded game up to date where they are not plain references: in castles, flags and texts."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from engine import ROOT, Entity, World
from engine.ecs.renamed_ids import DROPPED, PASSAGES, TEXTS, GoneIdError, IdSystem, Renamed
from engine.ecs.renaming import change_key
from engine.ecs.store import Key
from engine.scenes.counters import Counter
from engine.turns.agenda import Setup
from game.rules.castle.components import Chest, Door, Inside, Room, Sometimes, Thing
from game.rules.combat.components import Band
from game.rules.core.inner_ids import FIXTURE_KINDS, INNER_KINDS, ids_in_castle, is_in_chapter
from game.rules.core.units import WILD
from game.rules.heroes.components import Hero
from game.rules.items.components import Shopping
from game.rules.land.components import Seals, Site
from game.rules.story.components import Chronicle, Journal, JournalEntry, Named

ADVENTURES = "adventures"
ID_FIELDS: dict[type, tuple[str, str]] = {
    Inside: ("adventure", ADVENTURES),
    Site: ("adventure", ADVENTURES),
    Shopping: ("shop", "shops"),
    Thing: ("name", TEXTS),
    Band: ("name", TEXTS),
    Named: ("name", TEXTS),
}
"""The field of each component that holds an id, and the kind of that id."""
FIXTURE_KIND = {Band: "bands", Chest: "chests", Thing: "things"}
TEXT_OF_A_ROOM = re.compile(r"adventures\.([^.]+)\.rooms\.([^.]+)\.(?:(bands|chests|things)\.([^.]+)\.)?(.+)")
KEY_AT_A_PLACE = re.compile(r"(shop:|gamblers:\w+:)(.+)@(.+)")
PLACE_ON_THE_LAND = re.compile(r"road|stop \d+")


class RenamingSystem(IdSystem):
    kinds = INNER_KINDS
    owners = dict.fromkeys(("rooms", *FIXTURE_KINDS), "ADVENTURE") | {"values": "OPTION"}
    droppable = ("flags", "quests", "options")

    def rename(self, world: World, renamed: Renamed) -> None:
        _rename_options(world, renamed)
        for kind, (field, ids) in ID_FIELDS.items():
            _rename_field(world, kind, field, partial(renamed.current, ids))
        for entity, key in world.every(Key):
            _rename_keyed(world, renamed, entity, key.key)
        for entity, sometimes in world.every(Sometimes):
            _follow_fixture(world, renamed, entity, sometimes)
        _rename_story(world, renamed)

    def moved_text(self, renamed: Renamed, text_id: str) -> tuple[str, str] | None:
        if not (found := TEXT_OF_A_ROOM.fullmatch(text_id)):
            return None
        old_site, old_room, kind, old_name, rest = found.groups()
        site, name = _in_castle(renamed, kind or "rooms", old_site, old_name or old_room)
        if not kind:
            return f"adventures.{site}.rooms.{name}", rest
        room = ids_in_castle(renamed.content, site)[kind, name]
        return f"adventures.{site}.rooms.{room}.{kind}.{name}", rest


def _in_castle(renamed: Renamed, kind: str, old_site: str, old_name: str) -> tuple[str, str]:
    """Return the present ids of an adventure and of something in it. A manifest may use either id of the adventure."""
    site = renamed.current(ADVENTURES, old_site)
    written = old_site if f"{old_site}.{old_name}" in renamed.get(kind, ()) else site
    new = renamed.current(kind, f"{written}.{old_name}")
    if (kind, name := new.removeprefix(f"{site}.")) not in ids_in_castle(renamed.content, site):
        raise GoneIdError(f"it holds '{old_site}.{old_name}', which is renamed to {new!r} of another adventure")
    return site, name


def _rename_field(world: World, kind: type, field: str, rename: Callable[[str], str]) -> None:
    value: Any
    for entity, value in world.every(kind):
        if (old := getattr(value, field)) and (new := rename(old)) != old:
            world.restore(entity, [replace(value, **{field: new})])


def _rename_options(world: World, renamed: Renamed) -> None:
    setup, options = world.the(Setup), {}
    for old, value in setup.options:
        if kind := {"adventure": ADVENTURES, "preset": "presets"}.get(old):
            options[old] = value if value in ("", WILD) else renamed.current(kind, value)
        elif (name := renamed.current("options", old)) != DROPPED:
            written = old if f"{old}.{value}" in renamed.get("values", ()) else name
            options[name] = renamed.current("values", f"{written}.{value}").removeprefix(f"{name}.")
    if options != dict(setup.options):
        world.restore(ROOT, [replace(setup, options=tuple(sorted(options.items())))])


def _rename_keyed(world: World, renamed: Renamed, entity: Entity, key: str) -> None:
    """Rename an entity's key, and what it holds of the same ids. The keys of dice stay, as they only count throws."""
    prefix, _, rest = key.partition(":")
    old_site, _, old_name = rest.partition("/")
    if prefix == "exit":
        change_key(world, entity, f"exit:{renamed.current(ADVENTURES, rest)}")
    elif prefix == "room" and (room := world.find(entity, Room)):
        site, name = _in_castle(renamed, "rooms", old_site, old_name)
        change_key(world, entity, f"room:{site}/{name}")
        if name != room.key:
            world.restore(entity, [replace(room, key=name)])
        for end in room.doors if name != room.key else ():
            door = world.get(end, Door)
            first, second = (_in_castle(renamed, "rooms", old_site, one)[1] for one in door.rooms)
            for one in filter(None, (end, door.twin)):
                joined = (first, second) if one == end else (second, first)
                world.restore(one, [replace(world.get(one, Door), rooms=joined)])
    elif prefix == "fixture" and (kind := _kind_of_fixture(world, entity)):
        site, name = _in_castle(renamed, kind, old_site, old_name)
        change_key(world, entity, f"fixture:{site}/{name}")
        if (sometimes := world.find(entity, Sometimes)) and sometimes.name != name:
            world.restore(entity, [replace(sometimes, name=name)])
    elif prefix == "counter" and (counter := world.find(entity, Counter)) and counter.value:
        if (flag := _current_flag(world, renamed, rest)) not in (rest, DROPPED):
            if holder := world.keyed(f"counter:{flag}"):
                world.restore(holder, [Counter(max(counter.value, world.get(holder, Counter).value))])
                world.restore(entity, [Counter(0)])
            change_key(world, entity, f"counter:{flag}")
    elif found := KEY_AT_A_PLACE.fullmatch(key):
        what = renamed.current("shops" if prefix == "shop" else PASSAGES, found[2])
        place = found[3] if PLACE_ON_THE_LAND.fullmatch(found[3]) else renamed.current(ADVENTURES, found[3])
        change_key(world, entity, f"{found[1]}{what}@{place}")


def _kind_of_fixture(world: World, entity: Entity) -> str | None:
    return next((kind for component, kind in FIXTURE_KIND.items() if world.has(entity, component)), None)


def _follow_fixture(world: World, renamed: Renamed, entity: Entity, sometimes: Sometimes) -> None:
    """Point a fixture with conditions at the room where they are now written. It stays where it is on the plan."""
    old_site = world.get(sometimes.room, Key).key.removeprefix("room:").partition("/")[0]
    site, kind = renamed.current(ADVENTURES, old_site), _kind_of_fixture(world, entity)
    key = kind and ids_in_castle(world.content, site).get((kind, sometimes.name))
    if key and key != world.get(sometimes.room, Room).key:
        if not (room := world.keyed(f"room:{site}/{key}")):
            raise GoneIdError(f"it holds '{site}.{sometimes.name}', which is now in {key!r}, a room that it lacks")
        world.restore(entity, [replace(sometimes, room=room)])


def _current_flag(world: World, renamed: Renamed, flag: str) -> str:
    """Return what a flag is now. Only one that is named after a chapter must be known, as code keeps counters too."""
    if flag in renamed.get("flags", ()):
        return renamed["flags"][flag]
    chapter, dot, rest = flag.partition(".")
    sites = renamed.get(ADVENTURES, {})
    if chapter == "seal":
        return f"seal.{sites.get(rest, rest)}"
    if chapter in sites and not renamed.exists("flags", flag):
        chapter, flag = sites[chapter], f"{sites[chapter]}.{rest}"
    if not dot or world.registry.mod_files or renamed.exists("flags", flag):
        return renamed.get("flags", {}).get(flag, flag)
    passages = (*world.content.checked[PASSAGES], *renamed.get(PASSAGES, ()))
    is_of_the_book = chapter in world.content.checked[ADVENTURES] or any(
        one.startswith(f"{chapter}.") for one in passages
    )
    return renamed.current("flags", flag) if is_of_the_book else flag


def _rename_story(world: World, renamed: Renamed) -> None:
    def name_of(name: str, is_typed: bool) -> str:
        return name if is_typed else renamed.current(TEXTS, name)

    for entity, hero in world.every(Hero):
        world.restore(entity, [replace(hero, name=name_of(hero.name, hero.is_typed))])
    if seals := world.find(ROOT, Seals):
        world.restore(ROOT, [Seals(tuple(renamed.current(ADVENTURES, site) for site in seals.taken))])
    if journal := world.find(ROOT, Journal):
        entries = (_current_entry(world, renamed, entry) for entry in journal.entries)
        world.restore(ROOT, [replace(journal, entries=tuple(filter(None, entries)))])
    if chronicle := world.find(ROOT, Chronicle):
        deeds = tuple(
            replace(
                deed,
                place=deed.place and renamed.current(ADVENTURES, deed.place),
                hero=name_of(deed.hero, deed.is_typed),
                by=deed.by and renamed.current("hazards", deed.by),
            )
            for deed in chronicle.deeds
        )
        world.restore(ROOT, [replace(chronicle, deeds=deeds)])


def _current_entry(world: World, renamed: Renamed, entry: JournalEntry) -> JournalEntry | None:
    """Return a line of the journal, or None if its quest has been dropped. A rumour's key is its text."""
    if entry.key == entry.words:
        return replace(entry, key=(words := renamed.current(TEXTS, entry.words)), words=words)
    is_from_code = world.registry.mod_files and entry.key not in renamed.get("quests", ())
    is_in_place = is_in_chapter(world.content, entry.words.partition(".")[0], "quests", entry.key)
    key = entry.key if is_from_code or is_in_place else renamed.current("quests", entry.key)
    return None if key == DROPPED else replace(entry, key=key, words=renamed.current(TEXTS, entry.words))
