"""A castle's chapter: its plans, and each room with the passages that begin there."""

from collections.abc import Iterator

from markupsafe import Markup

from engine.values.frozen import frozen
from game.rules.castle.content import (
    Adventure,
    Doorway,
    WrittenBand,
    WrittenChest,
    WrittenFixture,
    WrittenThing,
    is_under_the_sky,
    needs_stairs,
)
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.units import ASLEEP, HOSTILE
from game.rules.land.content import Tile, campaign_of
from game.rules.wild.components import Deal
from game.rules.wild.content import Ring
from game.tools.gm_book.chapters.cards import band_of, outcomes
from game.tools.gm_book.chapters.floor_plans import FloorPlan, plans_of
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.pictures import plate_of
from game.tools.gm_book.scenes.conditions import ConditionWriter
from game.tools.gm_book.scenes.instructions import InstructionWriter, goods_list, ground_name
from game.tools.gm_book.scenes.passages import PrintedPassage, print_queued_passages


@frozen
class PrintedFixture:
    shape: str
    letter: str
    name: str
    words: Markup


@frozen
class PrintedRoom:
    number: int
    name: str
    story: str
    instructions: Markup
    fixtures: list[PrintedFixture]
    ways: Markup
    passages: list[PrintedPassage]


@frozen
class PrintedCastle:
    anchor: str
    adventure: Adventure
    plate: str | None
    instructions: Markup
    plans: list[FloorPlan]
    opening: list[PrintedPassage]
    rooms: list[PrintedRoom]
    epilogue: Markup | None
    closing: list[PrintedPassage]


def castle_chapter(book: BookContext, site: str) -> PrintedCastle:
    adventure = book.content[Adventure][site]
    instructions, opening = Markup(" ").join(_entry_instructions(book, site)), print_queued_passages(book)
    rooms = [_room(book, site, key, number) for key, number in book.room_numbers(site).items()]
    epilogue = book.passage(adventure.epilogue) if adventure.epilogue else None
    plate, plans, closing = plate_of(book.content, site), plans_of(book, site), print_queued_passages(book)
    return PrintedCastle(
        book.site_anchor(site), adventure, plate, instructions, plans, opening, rooms, epilogue, closing
    )


def _entry_instructions(book: BookContext, site: str) -> Iterator[Markup]:
    adventure, say, flags = book.content[Adventure][site], book.texts.say, book.flags
    yield say("castle.levels", low=adventure.levels[0], high=adventure.levels[1], n=adventure.seal_xp)
    if (deal := book.content.dealt(Deal)) and (name := deal.ring_of(site)):
        ring = book.content[Ring][name]
        yield say("castle.ring", ring=book.texts.name(ring.name), n=ring.first_seal_xp)
    if adventure.needs_seals and not book.alone:
        yield say("castle.needs_seals", n=campaign_of(book.content).seals)
    for flag in (f"{site}.{twist}" for twist in book.holdings[site].twists):
        if flags.is_changed(flag) or flags.is_counter(flag):
            yield say(
                "castle.first_entry", order=InstructionWriter(book, "", ConditionWriter(book, [site])).raise_flag(flag)
            )
    prologue = adventure.prologue if book.alone else None
    yield from outcomes(book, prologue=prologue, entry=adventure.on_entry, room=adventure.on_room)


def _room(book: BookContext, site: str, key: str, number: int) -> PrintedRoom:
    adventure, texts = book.content[Adventure][site], book.texts
    room = adventure.rooms[key].dealt(book.holdings[site].twists)
    instructions = [texts.say("room.outdoors")] * is_under_the_sky(book.content, room)
    instructions += [texts.say("room.dark")] * room.dark
    if not book.content[Tile][room.ground].walkable:
        instructions.append(texts.say("room.ground", ground=ground_name(book, room.ground)))
    instructions += outcomes(book, first_visit=room.scene, later_visit=room.on_return)
    written, letters = room.fixtures(), book.letters(site, key)
    fixtures = [_fixture(book, site, name, letter, written[name]) for name, letter in letters.items()]
    doorways = room.doorways() | {
        other: doorway for other, far in adventure.rooms.items() if (doorway := far.doorways().get(key))
    }
    ways = [texts.say("way.out")] * (key == adventure.entrance)
    ways += [_way(book, site, key, other, doorway) for other, doorway in doorways.items()]
    story, passages = texts.story(room.text), print_queued_passages(book)
    return PrintedRoom(
        number,
        texts.title(room.name),
        story,
        Markup(" ").join(instructions),
        fixtures,
        Markup("; ").join(ways),
        passages,
    )


def _way(book: BookContext, site: str, key: str, other: str, doorway: Doorway) -> Markup:
    is_beside = not needs_stairs(book.content[Adventure][site], key, other)
    say = book.texts.say
    parts = [say(f"way.{doorway.kind}")] if is_beside or doorway.kind not in ("open", "door") else []
    parts += [] if is_beside else [say("way.stairs")]
    parts += [say("way.key", key=goods_list(book, (doorway.key,)))] if doorway.key else []
    parts += [say("way.spellproof")] * doorway.spellproof
    parts += [say("way.scene", passage=book.passage(doorway.scene))] if doorway.scene else []
    return Markup("{} — {}").format(book.room(site, other), book.texts.joined(parts))


def _fixture(book: BookContext, site: str, name: str, letter: str, fixture: WrittenFixture) -> PrintedFixture:
    say, clause = book.texts.say, ConditionWriter(book, [site]).all_of(fixture.if_, fixture.unless)
    words = [say("fixture.while", clause=clause)] if isinstance(clause, Markup) else []
    shape = "band" if isinstance(fixture, WrittenBand) else "chest" if isinstance(fixture, WrittenChest) else "thing"
    if clause is False:
        words = [say("fixture.never")]
    elif isinstance(fixture, WrittenBand):
        words += _band(book, fixture)
    elif isinstance(fixture, WrittenChest):
        treasure = book.holdings[site].chests[name]
        held = [say("coins", n=treasure.coins)] if treasure.coins else []
        held += [goods_list(book, treasure.items)] if treasure.items else []
        if held or not fixture.scene:
            words.append(say("chest.holds", things=book.texts.joined(held)) if held else say("chest.empty"))
        words += outcomes(book, opened=fixture.scene)
    elif isinstance(fixture, WrittenThing):
        words.append(book.passage(fixture.scene))
    is_named = not isinstance(fixture, WrittenBand) or fixture.name
    called = book.fixture_name(fixture) if is_named else book.texts.name("book.band")
    return PrintedFixture(shape, letter, called, Markup(" ").join(words))


def _band(book: BookContext, band: WrittenBand) -> Iterator[Markup]:
    say = book.texts.say
    yield say("band.cards", band=band_of(book, band.hazards, band.as_))
    yield (
        say("aggression", n=band.aggression, manner=manner_name(band.aggression))
        if band.aggression
        else say("band.roll")
    )
    yield from outcomes(book, met=band.scene)
    if band.creeps:
        yield say("band.creeps")
    if band.wakes_to == ASLEEP:
        yield say("band.never_wakes")
    elif band.wakes_to != HOSTILE:
        yield say("band.wakes_to", n=band.wakes_to)
    yield from outcomes(book, woken=band.woken, won=band.won, routed=band.routed, fled=band.fled)
    yield from outcomes(book, captured=band.captured)
