"""A castle's chapter: its plans, and each room with the passages that begin there."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from game.rules.castle.content import Adventure, Doorway, WrittenBand, WrittenChest, WrittenFixture, WrittenThing
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.units import ASLEEP, HOSTILE
from game.rules.land.content import Tile, campaign_of
from game.tools.gm_book.cards import band_of, outcomes
from game.tools.gm_book.clauses import Clauses
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.engravings import plate_of
from game.tools.gm_book.orders import Instructions, goods_list, ground_name
from game.tools.gm_book.passages import Numbered, passages_referred_to
from game.tools.gm_book.plans import FloorPlan, plans_of


@dataclass(frozen=True, slots=True)
class Fixture:
    shape: str
    letter: str
    name: str
    words: Markup


@dataclass(frozen=True, slots=True)
class RoomEntry:
    number: int
    name: str
    story: str
    orders: Markup
    fixtures: list[Fixture]
    ways: Markup
    passages: list[Numbered]


@dataclass(frozen=True, slots=True)
class Castle:
    anchor: str
    adventure: Adventure
    plate: str | None
    orders: Markup
    plans: list[FloorPlan]
    opening: list[Numbered]
    rooms: list[RoomEntry]
    epilogue: Markup | None
    closing: list[Numbered]


def castle_chapter(edition: Edition, site: str) -> Castle:
    adventure = edition.content[Adventure][site]
    orders, opening = Markup(" ").join(_at_the_gate(edition, site)), passages_referred_to(edition)
    rooms = [_room(edition, site, key, number) for key, number in edition.room_numbers(site).items()]
    epilogue = edition.passage(adventure.epilogue) if adventure.epilogue else None
    plate, plans, closing = plate_of(edition.content, site), plans_of(edition, site), passages_referred_to(edition)
    return Castle(edition.site_anchor(site), adventure, plate, orders, plans, opening, rooms, epilogue, closing)


def _at_the_gate(edition: Edition, site: str) -> Iterator[Markup]:
    adventure, say, marks = edition.content[Adventure][site], edition.pen.say, edition.marks
    yield say("castle.levels", low=adventure.levels[0], high=adventure.levels[1], n=adventure.seal_xp)
    if adventure.needs_seals and not edition.alone:
        yield say("castle.needs_seals", n=campaign_of(edition.content).seals)
    for flag in (f"{site}.{twist}" for twist in edition.holdings[site].twists):
        if marks.is_changed(flag) or marks.is_counter(flag):
            yield say("castle.first_entry", order=Instructions(edition, "", Clauses(edition, [site])).raising(flag))
    prologue = adventure.prologue if edition.alone else None
    yield from outcomes(edition, prologue=prologue, entry=adventure.on_entry, room=adventure.on_room)


def _room(edition: Edition, site: str, key: str, number: int) -> RoomEntry:
    adventure, pen = edition.content[Adventure][site], edition.pen
    room = adventure.rooms[key]
    orders = [pen.say("room.dark")] * room.dark
    if not edition.content[Tile][room.ground].walkable:
        orders.append(pen.say("room.ground", ground=ground_name(edition, room.ground)))
    orders += outcomes(edition, first_visit=room.scene, later_visit=room.on_return)
    written, letters = room.fixtures(), edition.letters(site, key)
    fixtures = [_fixture(edition, site, name, letter, written[name]) for name, letter in letters.items()]
    doorways = room.doorways() | {
        other: doorway for other, far in adventure.rooms.items() if (doorway := far.doorways().get(key))
    }
    ways = [pen.say("way.out")] * (key == adventure.entrance)
    ways += [_way(edition, site, key, other, doorway) for other, doorway in doorways.items()]
    story, passages = pen.story(room.text), passages_referred_to(edition)
    return RoomEntry(
        number, pen.title(room.name), story, Markup(" ").join(orders), fixtures, Markup("; ").join(ways), passages
    )


def _way(edition: Edition, site: str, key: str, other: str, doorway: Doorway) -> Markup:
    here, there = (edition.content[Adventure][site].rooms[end] for end in (key, other))
    is_beside = here.floor == there.floor and abs(here.at[0] - there.at[0]) + abs(here.at[1] - there.at[1]) == 1
    say = edition.pen.say
    parts = [say(f"way.{doorway.kind}")] if is_beside or doorway.kind not in ("open", "door") else []
    parts += [] if is_beside else [say("way.stairs")]
    parts += [say("way.key", key=goods_list(edition, (doorway.key,)))] if doorway.key else []
    parts += [say("way.scene", passage=edition.passage(doorway.scene))] if doorway.scene else []
    return Markup("{} — {}").format(edition.room(site, other), edition.pen.joined(parts))


def _fixture(edition: Edition, site: str, name: str, letter: str, fixture: WrittenFixture) -> Fixture:
    say, clause = edition.pen.say, Clauses(edition, [site]).all_of(fixture.if_, fixture.unless)
    words = [say("fixture.while", clause=clause)] if isinstance(clause, Markup) else []
    shape = "band" if isinstance(fixture, WrittenBand) else "chest" if isinstance(fixture, WrittenChest) else "thing"
    if clause is False:
        words = [say("fixture.never")]
    elif isinstance(fixture, WrittenBand):
        words += _band(edition, fixture)
    elif isinstance(fixture, WrittenChest):
        treasure = edition.holdings[site].chests[name]
        held = [say("coins", n=treasure.coins)] if treasure.coins else []
        held += [goods_list(edition, treasure.items)] if treasure.items else []
        if held or not fixture.scene:
            words.append(say("chest.holds", things=edition.pen.joined(held)) if held else say("chest.empty"))
        words += outcomes(edition, opened=fixture.scene)
    elif isinstance(fixture, WrittenThing):
        words.append(edition.passage(fixture.scene))
    is_named = not isinstance(fixture, WrittenBand) or fixture.name
    called = edition.fixture_name(fixture) if is_named else edition.pen.name("book.band")
    return Fixture(shape, letter, called, Markup(" ").join(words))


def _band(edition: Edition, band: WrittenBand) -> Iterator[Markup]:
    say = edition.pen.say
    yield say("band.cards", band=band_of(edition, band.hazards, band.as_))
    yield (
        say("aggression", n=band.aggression, manner=manner_name(band.aggression))
        if band.aggression
        else say("band.roll")
    )
    yield from outcomes(edition, met=band.scene)
    if band.creeps:
        yield say("band.creeps")
    if band.wakes_to == ASLEEP:
        yield say("band.never_wakes")
    elif band.wakes_to != HOSTILE:
        yield say("band.wakes_to", n=band.wakes_to)
    yield from outcomes(edition, woken=band.woken, won=band.won, routed=band.routed, fled=band.fled)
    yield from outcomes(edition, captured=band.captured)
