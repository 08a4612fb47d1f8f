"""What `scout` says is what play finds."""

from collections import defaultdict
from contextlib import closing
from functools import cache
from itertools import permutations

import pytest
from tabletop import TRIAL_PACK

from engine.scenes.interpreter import Scene
from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle import chests
from game.rules.castle.components import At, Chest
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.combat import spoils
from game.rules.core.location import place_key
from game.rules.core.options import settled_options
from game.rules.items.components import Shopping
from game.rules.items.loot import give_to_party
from game.rules.items.verbs import Shop
from game.rules.land.components import Site, Stop
from game.rules.land.generation.roads import lay_roads
from game.rules.story import scene_effects as story
from game.session.game_session import GameSession, rules_with
from game.tools.scout.routes import Distances
from game.tools.scout.seed_report import SeedReport

HOARD = TRIAL_PACK.parent / "hoard"
rules = cache(lambda *mods: rules_with(mods))


def scouted(seed, options, *mods):
    content = rules(*mods).content
    return SeedReport(content, str(seed), dict(settled_options(content, options)))


@pytest.fixture
def given(monkeypatch):
    """All that play gives the party, by place."""
    found = defaultdict(set)

    def give(world, kind, *others, **named):
        found[place_key(world)].add(kind)
        give_to_party(world, kind, *others, **named)

    for module in (story, chests, spoils):
        monkeypatch.setattr(module, "give_to_party", give)
    return found


def arrange(table, change):
    with table.session.change() as world:
        change(world)


def play_scene(table, passage):
    arrange(table, lambda world: world.push(Scene(passage)))
    while choice := next((command for command in table.choices() if command["do"] == "choose"), None):
        table.apply(choice)


def ransack(table, names):
    world, store = table.session.world, table.rules.content[Adventure]["hoard"].rooms["store"]
    for name in names:
        if world.has(fixture := world.keyed(f"fixture:hoard/{name}"), At):
            if name in store.things:
                play_scene(table, store.things[name].scene)
            elif not world.get(fixture, Chest).is_open:
                arrange(table, lambda world, chest=fixture: chests.open_chest(world, chest))


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_castle_gives_just_what_is_scouted_in_any_order_and_after_any_other_play(seed, given):
    names = list(rules(HOARD).content[Adventure]["hoard"].rooms["store"].fixtures())
    for options, order in (({"adventure": "hoard"}, names), ({"preset": "quick"}, names[::-1])):
        with closing(GameSession.begin(rules(HOARD), seed, options)) as table:
            if "preset" in options:
                for passage in ("hoard.ashes", "hoard.other_way"):
                    play_scene(table, passage)
                arrange(table, lambda world: enter_castle(world, "hoard"))
            given.clear()
            ransack(table, order * 2)
        assert sorted(given["hoard"]) == scouted(seed, options, HOARD).site("hoard").items


def test_those_seeds_have_every_twist_and_lot_of_that_castle():
    items = {item for seed in range(1, 9) for item in scouted(seed, {}, HOARD).site("hoard").items}
    assert items >= {"halberd", "battle_axe", "magic_29", "magic_30", "magic_31", "gold_dagger", "dagger"}


@pytest.mark.parametrize("options", [{"preset": "quick"}, {"adventure": "old_mill"}])
def test_whatever_a_bot_finds_in_the_book_was_scouted_whatever_its_party(options, given):
    report = scouted(3, options)
    with closing(GameSession.begin(rules(), 3, options)) as table:
        list(play_on(table, make_bot("careful", table.seed, table.rules.content), 250))
    in_castles = {(site, item) for site in report.sites for item in given[site]}
    assert len(in_castles) > 1
    assert in_castles <= {(site, item) for site in report.sites for item in report.site(site).items}


@pytest.mark.parametrize(
    ("site", "passage"),
    [
        ("ogre_court", "cats_gone"),
        ("ogre_court", "savings"),
        ("toll_fort", "old_commandant"),
        ("underground_castle", "pickles"),
    ],
)
def test_the_books_lots_and_bottles_fall_as_scouted(site, passage, given):
    with closing(GameSession.begin(rules(), 5, {"preset": "quick"})) as table:
        arrange(table, lambda world: enter_castle(world, site))
        arrange(table, lambda world: world.push(Scene(f"{site}.{passage}")))
    (find,) = (find for find in scouted(5, {}).site(site).finds if find.name == f"{site}.{passage}")
    assert given[site] == {find.item}


def test_every_chest_and_shop_of_the_book_is_as_scouted():
    report = scouted(7, {})
    with closing(GameSession.begin(rules(), 7, {"preset": "quick"})) as table:
        world = table.session.world
        for name in reversed(report.sites):
            site = report.site(name)
            arrange(table, lambda world, name=name: enter_castle(world, name))
            for find in (find for find in site.finds if find.source == "chest"):
                assert find.item in world.get(world.keyed(f"fixture:{name}/{find.name}"), Chest).items
            arrange(table, lambda world: world.emit(Shop("trurl")))
            wares = {row.command["item"] for row in table.view().prompt.choices if row.command["do"] == "buy"}
            assert world.nearest(Shopping)
            assert sorted(ware for ware in wares if ware.startswith("magic_")) == site.sold


@pytest.mark.parametrize("layout", ["book", "shuffled"])
def test_distances_are_those_of_the_land_in_play(layout):
    report = scouted(11, {"layout": layout})
    with closing(GameSession.begin(rules(), 11, {"layout": layout})) as table:
        world = table.session.world
        in_play = {site.adventure: world.get(stop, Stop).distance for stop, site in world.every(Site)}
    assert {site: report.distance(site) for site in report.sites} == in_play


@pytest.mark.parametrize("seed", "123")
def test_a_route_is_the_shortest_of_all_orders(seed):
    sites = list("abcdefg")
    roads = lay_roads(seed, [*sites, "z"], shuffled=True)

    @cache
    def between(here, there):
        reached, moves = {here}, 0
        while there not in reached:
            reached, moves = {onward for stop in reached for onward in roads.neighbours[stop]}, moves + 1
        return moves

    def length(order):
        stops = [roads.start, *(roads.sites[site] for site in order)]
        return sum(map(between, stops, stops[1:]))

    for last in ((), ("z",)):
        route = Distances(roads).shortest(sites, 4, *last)
        assert route.moves == length(route.sites) == min(length(order + last) for order in permutations(sites, 4))
        assert len(set(route.sites)) == 4 + len(last)
    assert Distances(roads).shortest(sites, 8) is None
