"""The book against a real game of the same seed."""

import re
from pathlib import Path

import numpy as np
import pytest
from tabletop import rules

from engine import ROOT, Text
from engine.scenes.interpreter import Scene
from game import Game
from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle.components import At, Chest, Door, Plan, Room, Sometimes
from game.rules.castle.content import Adventure, DoorStyle, easiest_first
from game.rules.castle.entering import enter_castle
from game.rules.castle.generation.spawning import build_castle
from game.rules.gm.view import OpenGmBook
from game.rules.items.components import Item, Stock, Unnamed
from game.rules.items.content import Goods
from game.rules.land.components import Land, Met, Settlement, Site, Stop, Whereabouts
from game.rules.land.content import Encounter, Tile
from game.rules.land.encounters import draw_encounter
from game.session.game_session import GameSession, rules_with

SEED, QUICK = "42", {"preset": "quick"}


@pytest.fixture(scope="module")
def book(printed):
    return printed(SEED, **QUICK)


@pytest.fixture
def table():
    table = GameSession.begin(rules_with(), SEED, QUICK)
    yield table
    table.close()


def name_of(entry):
    return rules().catalogue.phrase(Text(entry.name), "en")


def placed(svg):
    """The class and the label of each sign, by its tile."""
    signs = ((g, re.findall(r"[\d.]+", g.get("transform"))) for g in svg.iter("g") if g.get("class"))
    return [((int(float(x)), int(float(y))), g.get("class"), "".join(g.itertext()).strip()) for g, (x, y) in signs]


def circle_numbers(book):
    return {point: int(label) for point, _, label in placed(book.by_id["land"].find("svg"))}


def chapter_of(book, adventure):
    chapters = (section for section in book.root.iter("section") if section.get("class") == "castle")
    return next(one for one in chapters if book.read(one.find(".//h2")).lower() == name_of(adventure).lower())


def test_the_map_has_the_games_circles_and_what_stands_on_them(book, table):
    world, numbers = table.session.world, circle_numbers(book)
    stops = {entity: world.get(entity, Stop) for entity in world.the(Land).stops}
    assert numbers.keys() == {(stop.x, stop.y) for stop in stops.values()}
    assert sorted(numbers.values()) == list(range(1, len(stops) + 1))
    start = stops[world.the(Whereabouts).stop]
    assert numbers[start.x, start.y] == 1
    for entity, stop in stops.items():
        if site := world.find(entity, Site):
            assert (
                f"{numbers[stop.x, stop.y]} {name_of(world.content[Adventure][site.adventure])}".lower()
                in book["land"].lower()
            )
        assert world.has(entity, Settlement) == (f"circle-{numbers[stop.x, stop.y]}" in book.by_id)


@pytest.mark.parametrize("site", easiest_first(rules_with().content))
def test_the_game_masters_screen_numbers_the_rooms_as_the_book_does(book, table, site):
    assert_rooms_are_numbered_alike(book, table, site)


def test_so_it_does_in_the_castles_and_holds_of_a_wild_land(printed):
    book, table = printed(SEED, preset="saga"), GameSession.begin(rules_with(), SEED, {"preset": "saga"})
    for site in easiest_first(table.session.world.content):
        assert_rooms_are_numbered_alike(book, table, site)


def assert_rooms_are_numbered_alike(book, table, site):
    with table.session.change() as world:
        enter_castle(world, site)
        rooms = [room for floor in world.ask(OpenGmBook()).floors for room in floor.rooms]
    chapter = chapter_of(book, table.session.world.content[Adventure][site])
    headings = [book.read(one).lower() for one in chapter.iter("h3") if one.find("span[@class='badge']") is not None]
    shown = [f"{room.number} {rules().catalogue.phrase(room.name, 'en')}".lower() for room in rooms]
    assert sorted(shown) == sorted(headings)


def test_the_book_says_which_rooms_are_outdoors(printed):
    book = printed(mods=(Path(__file__).parents[3] / "packs" / "farm",), adventure="farm")
    rooms = [book.read(one) for one in book.root.iter("div") if one.get("class") == "entry"]
    assert [words.split()[1] for words in rooms if "Outdoors." in words] == ["Yard", "Garden"]


def test_every_castle_has_the_games_floors_secret_doors_and_treasure(book, table):
    tiles, locked = table.rules.content[Tile], {style.locked for style in table.rules.content[DoorStyle].values()}
    for site in easiest_first(table.rules.content):
        adventure = table.rules.content[Adventure][site]
        with table.session.change() as world:
            build_castle(world, site)
        chapter = chapter_of(book, adventure)
        drawn = {}
        for svg in chapter.findall(".//figure/svg"):
            strips = re.findall(r"M(\d+) (\d+)h(\d+)", svg.find("path[@class='ground']").get("d"))
            drawn[frozenset((int(x) + n, int(y)) for x, y, length in strips for n in range(int(length)))] = placed(svg)
        rooms = {key: world.get(world.keyed(f"room:{site}/{key}"), Room) for key in adventure.rooms}
        for key, room in rooms.items():
            plan = world.get(room.plan, Plan)
            is_ground = np.array([tiles[name].walkable or name in locked for name in plan.legend])[plan.tiles.cells]
            signs = drawn[frozenset((x, y) for y, x in np.argwhere(is_ground | (plan.room_numbers.cells > 0)).tolist())]
            inside = plan.rooms.index(world.keyed(f"room:{site}/{key}")) + 1
            (number,) = (n for (x, y), shape, n in signs if shape == "room" and plan.room_numbers.cells[y, x] == inside)
            entry = book.by_id[f"{chapter.get('id')}-{number}"]
            assert name_of(adventure.rooms[key]).lower() in book.read(entry.find("h3")).lower()
            for door in (door for door in room.doors if world.get(door, Door).kind == "secret"):
                at = world.get(door, At)
                assert {shape for point, shape, _ in signs if point == (at.x, at.y)} & {"secret", "shut_stairs"}
                assert "secret door" in book.read(entry)
            chests = [chest for name in adventure.rooms[key].chests if (chest := world.keyed(f"fixture:{site}/{name}"))]
            lines = [line for line in map(book.read, entry.findall("p[@class='do fixture']")) if " Chest." in line]
            for entity, line in zip(chests, lines, strict=True):
                chest, at = world.get(entity, Chest), world.find(entity, At) or world.get(entity, Sometimes)
                assert ((at.x, at.y), "chest", line[0]) in signs
                assert re.findall(r"Holds: (\d+) coin", line) == [str(chest.coins)] * bool(chest.coins)
                assert all(name_of(world.content[Goods][kind]) in line for kind in chest.items)


def test_what_a_played_game_tells_is_in_the_book_and_its_shops_had_that_stock(book, table):
    bot, told, stocks = make_bot("careful", SEED, table.rules.content), set(), {}
    for _ in play_on(table, bot, 500):
        told |= {line.text.id for line in table.latest_news("gm") if line.kind in ("story", "note", "choice")}
        for entity, stock in table.session.world.every(Stock):
            stocks.setdefault(entity, stock)
    told = {text_id for text_id in told if not text_id.startswith("news.")}
    assert len(told) > 50
    for text_id in told:
        assert " ".join(table.rules.catalogue.render(Text(text_id, {"hero": "[hero]"}), "en").split()) in book.words
    rows = [book.read(row[2]) for row in book.by_id["shops"].iter("tr")]
    goods = table.rules.content[Goods]
    assert len(stocks) > 1
    for stock in stocks.values():
        assert ", ".join(name_of(goods[kind]) + f" ×{n}" * (n > 1) for kind, n in stock.left) in rows


def test_a_circles_table_has_just_the_encounters_that_the_game_draws_there(book, table):
    world, numbers, encounters = table.session.world, circle_numbers(book), table.rules.content[Encounter]
    for entity in world.the(Land).stops[5::23]:
        stop = world.get(entity, Stop)
        row = book.by_id["roads"].find("ul")[numbers[stop.x, stop.y] - 1]
        for time in () if world.has(entity, Settlement) else ("day", "night"):
            pool = book.by_id[row.find("a").get("href")[1:]].find(f"div[@class='pool {time}']")
            entries = [book.by_id[link.get("href")[1:]] for link in pool.iter("a")]
            listed = {
                book.read(one.find("h3")).split(" ", 1)[1].lower()
                for one in entries
                if "only while" not in book.read(one)
            }
            with table.session.change():
                world.set(ROOT, Met())
                while (name := draw_encounter(world, entity, night=time == "night")) not in (
                    met := world.the(Met).encounters
                ):
                    world.set(ROOT, Met((*met, name) if name else met))
            assert listed == {name_of(encounters[name]).lower() for name in met}


def test_unnamed_bottles_are_those_that_the_scene_gives(book, table):
    with table.session.change() as world:
        inn = next(stop for stop in world.the(Land).stops if world.find(stop, Settlement) == Settlement("three_legs"))
        world.set(ROOT, Whereabouts(inn))
        world.push(Scene("three_legs.room"))
    say = table.rules.catalogue.render
    table.apply(next(one.command for one in table.view().prompt.choices if "top shelf" in say(one.label, "en")))
    ((bottle, _),) = world.every(Unnamed)
    name = name_of(world.content[Goods][world.get(bottle, Item).kind])
    assert f"1 unnamed bottle: {name} (" in book.passage("The party chooses: Climb down to the road")[1]


def test_a_twist_that_the_seed_did_not_deal_is_left_out(printed):
    for seed in "12":
        book, top = (
            printed(seed, adventure="toll_fort"),
            GameSession.begin(rules_with(), seed, {"adventure": "toll_fort"}),
        )
        has_toothache = bool(top.session.world.keyed("counter:toll_fort.ataman.toothache"))
        assert ("Third day of toothache" in book.words) == has_toothache
        assert ("It's his name day" in book.words) != has_toothache
        top.close()


def test_candidates_are_printed_with_the_quirks_that_the_game_deals(printed):
    with Game.new(seed="42", options={"boons": "on"}) as game:
        dealt = [one["quirk"]["name"]["en"] for one in game.view()["candidates"]]
    book = printed(boons="on")
    rows = [row for row in map(book.read, book.root.iter("tr")) if " · " in row]
    assert [row.split(" · ")[-1] for row in rows[:8]] == dealt
