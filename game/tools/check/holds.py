"""Checks what holds are made of: that scenes name only what is sure to be there, and that any party can finish."""

from collections.abc import Iterator, Mapping, Sequence

from engine.packs.content import Content, behaviour_key
from engine.scenes.content_index import ContentIndex, Key
from engine.scenes.verbs import Verb
from engine.texts.messages import tr
from game.rules.castle import verbs as castle_verbs
from game.rules.castle.content import WrittenBand, WrittenChest, WrittenFixture, WrittenThing
from game.rules.core.units import HERE
from game.rules.story.verbs import Seal
from game.rules.wild.components import DealtHold
from game.rules.wild.holds.building import build_hold, hall_of, wish_of
from game.rules.wild.holds.content import HoldLevel, Master, RoomOfAHold, SetPiece, Theme, ThemeRoom
from game.rules.wild.holds.dealing import deal_hold, stock_of, themes_for
from game.tools.check.plans import plan_faults
from game.tools.check.story import Finding, castle_names, unknown
from game.tools.check.sure_ways import SureWays

Rooms = Mapping[str, RoomOfAHold]


def hold_findings(index: ContentIndex) -> Iterator[Finding]:
    content = index.content
    yield from _shared_ids(content)
    for name, theme in content[Theme].items():
        key, stock = ("hold_themes", name), stock_of(content, name)
        yield from ((key, (), tr("no hold can be made of this theme: it needs {}", lack)) for lack in stock.lacks())
        yield from _named_in_vain(index, key, {}, {})
        for room in stock.rooms["key"]:
            if theme.key not in _given(index, ("hold_rooms", room)):
                yield ("hold_rooms", room), (), tr("nothing here gives {!r}, which opens the vault", theme.key)
        for room in (room for room in stock.rooms["vault"] if not content[ThemeRoom][room].chests):
            yield ("hold_rooms", room), (), tr("a vault needs a chest for its treasure")
    for name, written in content[ThemeRoom].items():
        yield from _named_in_vain(index, ("hold_rooms", name), {name: written}, {})
    for name in content[SetPiece]:
        yield from _set_piece(index, name)
    for name in content[Master]:
        yield from _master(index, name)


def hold_plan_findings(index: ContentIndex, themes: Sequence[str], seeds: range) -> Iterator[Finding]:
    """Yield the first hold of each theme in which something cannot be walked up to. The level goes by the seed."""
    content = index.content
    for theme in themes:
        levels = [level for level in content[HoldLevel] if theme in themes_for(content, level)]
        for seed in seeds if levels else ():
            dealt = deal_hold(content, str(seed), theme, levels[seed % len(levels)])
            if faults := hold_faults(index, str(seed), dealt):
                yield from ((("hold_themes", theme), (), tr("on seed {}, {}", seed, fault)) for fault in faults)
                break


def hold_faults(index: ContentIndex, seed: str, hold: DealtHold) -> list[str]:
    """Return what cannot be laid out or walked up to in one hold."""
    parts = [("hold_themes", hold.theme), ("masters", hold.master)]
    parts += [("set_pieces", name) for name in hold.pieces] + [("hold_rooms", name) for name in hold.rooms]
    content = index.content.with_entries([(hold.theme, build_hold(index.content, seed, hold))])
    faults = plan_faults(index, content, index.with_passages(parts), hold.theme, seed)
    return [tr("in {}, {}", " ".join(map(str, path[1:2])), fault) for path, fault in faults]


def _rooms_of(master: Master, name: str) -> Rooms:
    return {hall_of(name): master.hall, wish_of(name): master.wish}


def _fixtures(rooms: Rooms) -> list[tuple[str, WrittenFixture]]:
    return [pair for room in rooms.values() for pair in room.fixtures().items()]


def _shared_ids(content: Content) -> Iterator[Finding]:
    """Yield the rooms and fixtures whose id another has too, as the two may be dealt into one hold."""
    owners: dict[tuple[str, str], Key] = {}
    entries: list[tuple[Key, Rooms]] = [(("hold_rooms", name), {name: one}) for name, one in content[ThemeRoom].items()]
    entries += [(("set_pieces", name), {name: one}) for name, one in content[SetPiece].items()]
    entries += [(("masters", name), _rooms_of(one, name)) for name, one in content[Master].items()]
    for key, rooms in entries:
        traces = content[Master][key[1]].traces if key[0] == "masters" else {}
        fixtures = [*(name for name, _ in _fixtures(rooms)), *traces]
        for kind, name in (
            *((tr("room"), name) for name in rooms),
            *((tr("band, chest or thing"), name) for name in fixtures),
        ):
            if rival := owners.get((kind, name)):
                yield key, (), tr("{!r} also names a {} of {}; begin it with {}_", name, kind, ".".join(rival), key[1])
            owners[kind, name] = key


def _named_in_vain(
    index: ContentIndex, key: Key, rooms: Rooms, traces: Mapping[str, WrittenThing]
) -> Iterator[Finding]:
    standing = {*dict(_fixtures(rooms)), *traces}
    for passage, part, _ in index.flows(index.with_passages([key])):
        (named_rooms, named_fixtures), verb = castle_names(part), behaviour_key(part)
        yield from unknown(passage, verb, named_rooms, rooms, tr("room in {} named", key[1]))
        yield from unknown(passage, verb, named_fixtures, standing, tr("band, chest or thing in {} named", key[1]))
        if isinstance(part, castle_verbs.Open | castle_verbs.Bar):
            yield passage, (verb,), tr("the seed places a hold's doors, so a scene cannot name one; use unbar")


def _given(index: ContentIndex, key: Key) -> set[str]:
    told = index.with_passages([key])
    in_chests = {item for _, chest in index.parts(told, WrittenChest) for item in chest.items}
    return in_chests | {item for _, _, flow in index.flows(told) for item in flow.gives}


def _sure_verbs(index: ContentIndex, rooms: Rooms, *, fights: bool) -> list[Verb]:
    scenes: list[tuple[WrittenFixture | None, Sequence[str | None]]] = []
    scenes += [(None, (room.scene, room.on_return)) for room in rooms.values()]
    for _, one in _fixtures(rooms):
        after_a_fight = (one.won, one.routed) if fights and isinstance(one, WrittenBand) else ()
        scenes.append((one, (getattr(one, "scene", None), *after_a_fight)))
    return SureWays(index.graph, fights=fights).verbs(scenes)


def _set_piece(index: ContentIndex, name: str) -> Iterator[Finding]:
    key, pieces = ("set_pieces", name), index.content[SetPiece]
    piece = pieces[name]
    partners = {
        other: one
        for other, one in pieces.items()
        if (piece.gives and one.uses == piece.gives) or (piece.uses and one.gives == piece.uses)
    }
    if not any(name in stock_of(index.content, theme).pieces for theme in index.content[Theme]):
        yield key, ("settings",), tr("no theme has any of these settings, or such an id")
    if piece.gives and not partners:
        yield key, ("gives",), tr("no set piece uses {!r}, so this one is never dealt", piece.gives)
    if piece.uses and not partners:
        yield key, ("uses",), tr("no set piece gives {!r}, so this one is never dealt", piece.uses)
    # Only a sole partner is sure to be in the same hold.
    yield from _named_in_vain(index, key, {name: piece, **(partners if len(partners) == 1 else {})}, {})
    if piece.bars and castle_verbs.Unbar(name) not in _sure_verbs(index, {name: piece}, fights=True):
        needs = tr("a lucky roll, coins, a spell, a class or a thing from another room")
        yield key, ("bars",), tr('every way to unbar = "{}" needs {}; add one that any party can take', name, needs)


def _master(index: ContentIndex, name: str) -> Iterator[Finding]:
    key, master = ("masters", name), index.content[Master][name]
    yield from _named_in_vain(index, key, rooms := _rooms_of(master, name), master.traces)
    if Seal(HERE) not in _sure_verbs(index, rooms, fights=False):
        needs = tr("a fight, a lucky roll, coins, a spell, a class or a thing from another room")
        yield key, (), tr('every way to seal = "{}" needs {}; let the wish be a way that does not', HERE, needs)
    if Seal(HERE) not in _sure_verbs(index, {hall_of(name): master.hall}, fights=True):
        yield key, ("hall",), tr('a party that has not found the wish cannot get to seal = "{}", even by force', HERE)
