"""Sections 6, 7 and 10: roads, days, encounters, carrying, and the presets."""

from dataclasses import replace

import pytest
from tabletop import HIT, Tabletop, hero, rules

from engine import ROOT
from engine.turns.agenda import Setup
from game.rules.castle.components import Inside
from game.rules.castle.events import Reached
from game.rules.core.options import settled_options
from game.rules.items.money import pay
from game.rules.land.components import (
    Calendar,
    Foreseen,
    Journey,
    Land,
    Met,
    Seals,
    Settlement,
    Site,
    Stop,
    Travelling,
    Whereabouts,
)
from game.rules.land.content import Encounter
from game.rules.land.encounters import begin_encounter, draw_encounter
from game.rules.land.generation.roads import lay_roads


def quiet(*heroes, **options):
    """Nothing is met by day on the next visit to any circle."""
    table = Tabletop(*heroes, **options)
    return table.arrange(lambda world: [world.set(stop, Foreseen(None)) for stop in world.the(Land).stops])


def test_the_party_starts_at_the_outpost_and_travels_by_itself_to_the_next_fork():
    table = quiet(hero())
    assert table.world.get(table.the(Whereabouts).stop, Settlement).place == "outpost"
    moves, first = min((road.label.args["n"], road.command["to"]) for road in table.offers("go"))
    here = table.do("go", to=first).the(Whereabouts).stop
    assert (moves > 1, table.view().moves_left) == (True, 6 - moves)
    assert (
        len(table.world.get(here, Stop).roads) != 2 or table.world.has(here, Settlement) or table.world.has(here, Site)
    )


def test_after_six_moves_come_camp_night_and_a_new_day(monkeypatch):
    nights = []
    monkeypatch.setattr("game.rules.land.encounters.draw_encounter", lambda *_, night: nights.append(night))
    table, moves = Tabletop(hero()), 0
    while moves < 13:
        if table.prompt == "choosing":
            table.do("choose")
        moves += table.offer("go").label.args["n"]
        table.do("go")
    table = table.do("choose") if table.prompt == "choosing" else table
    assert (table.view().day, table.view().moves_left) == (1 + moves // 6, 6 - moves % 6)
    assert 0 < nights.count(True) <= moves // 6


def drawn(table, times, night=False):
    names, stop = [], table.offer("go").command["to"]
    table.arrange(lambda world: names.extend(draw_encounter(world, stop, night=night) for _ in range(times)))
    return names


@pytest.mark.parametrize(("option", "percent"), [("normal", 35), ("rare", 20), ("often", 55)])
def test_the_chance_of_an_encounter(option, percent):
    met = sum(map(bool, drawn(Tabletop(hero(), encounters=option), 10_000)))
    assert abs(met - 100 * percent) < 150  # Three standard deviations.


@pytest.mark.parametrize(("night", "other"), [(False, "night"), (True, "day")])
def test_day_and_night_have_their_own_pools(night, other):
    names = set(filter(None, drawn(Tabletop(hero()), 200, night)))
    assert names
    assert other not in {rules().content[Encounter][name].time for name in names}


def test_no_encounter_repeats_until_its_pool_is_used_up():
    table = Tabletop(hero())
    *met, last = sorted(set(filter(None, drawn(table, 500))))
    table.arrange(lambda world: world.set(ROOT, Met(tuple(met))))
    assert set(filter(None, drawn(table, 50))) == {last}


def test_an_encounter_met_again_pays_nothing():
    table = Tabletop(hero("elf", "long_sword"))
    for _ in range(2):
        table.arrange(lambda world: begin_encounter(world, "trial_purse"), dice=[1, 6, 1]).do("strike", dice=HIT)
        assert (table.coins(), table.xp(), table.count("dagger")) == (10, 10 + 30, 1)


@pytest.mark.parametrize(("rest", "rp"), [("never", 5), ("inn", 5), ("always", 6)])
def test_a_camp_heals_1_rp_only_with_rest_always(rest, rp):
    table = Tabletop(hero(), rest=rest)
    assert (table.wound(table.hero, 5).do("camp").rp(), table.the(Calendar).day) == (rp, 2)


def test_what_does_not_fit_stays_where_it_was_and_is_there_on_return():
    table = quiet(hero("elf", "sack"), hero()).scene("treasure")
    assert (table.coins(), table.offer("go").warning.args) == (1000, {"n": 600})
    outpost, ahead = table.the(Whereabouts).stop, table.offer("go").command["to"]
    assert [sheet.coins for sheet in table.do("go").view().party] == [300, 100]
    table.arrange(lambda world: (world.set(ROOT, Whereabouts(ahead)), world.push(Journey(outpost))))
    assert table.coins() == 400
    for left in (400, 200, 0):
        table.arrange(lambda world: (pay(world, 400), world.emit(Reached(outpost))))
        assert table.coins() == left


@pytest.mark.parametrize(
    ("preset", "rest", "spells", "death", "cards"),
    [
        ("book", "never", "once", "final", "closed"),
        ("adventure", "inn", "rest", "temple", "closed"),
        ("quick", "inn", "rest", "temple", "open"),
    ],
)
def test_presets(preset, rest, spells, death, cards):
    expected = {
        "rest": rest,
        "spells": spells,
        "death": death,
        "cards": cards,
        "layout": "book",
        "level": "0",
        "battles": "cards",
        "boons": "off",
        "curse": "0",
        "encounters": "normal",
        "players": "1",
        "gm": "bot",
        "dice": "game",
    }
    assert dict(settled_options(rules().content, {"preset": preset})) == expected | {"preset": preset}
    assert bool(Tabletop(preset=preset).view().party) == (preset == "quick")


def test_the_default_preset_is_adventure():
    assert ("preset", "adventure") in Tabletop().the(Setup).options


@pytest.mark.parametrize("seed", [str(number) for number in range(20)])
def test_fifteen_sites_lie_harder_with_distance_or_shuffled_on_roads_with_loops(seed):
    sites = [f"site {number}" for number in range(15)]
    book, shuffled = (lay_roads(seed, sites, shuffled=shuffled) for shuffled in (False, True))
    distances = [book.distances[book.sites[site]] for site in sites]
    assert distances == sorted(distances)
    assert len({book.start, *book.sites.values(), *book.inns}) == 1 + 15 + len(book.inns)
    assert sum(map(len, book.neighbours)) // 2 >= len(book.neighbours)
    assert shuffled.sites != book.sites
    assert replace(shuffled, sites=book.sites) == book


def at_the_gate(table, site):
    stop = next(stop for stop, found in table.world.every(Site) if found.adventure == site)
    return table.arrange(lambda world: world.set(ROOT, Whereabouts(stop)))


def test_the_black_castle_opens_to_any_five_seals():
    table = at_the_gate(Tabletop(hero()), "black_castle")
    seals = ("dragon_peak", "old_mill", "bone_abbey", "fair_town", "ogre_court")
    assert [table.arrange(lambda world, n=n: world.set(ROOT, Seals(seals[:n]))).can("enter") for n in (4, 5)] == [
        False,
        True,
    ]


def test_a_castle_played_alone_is_the_only_one_open():
    table = Tabletop(adventure="black_castle")
    table.arrange(lambda world: (world.unwind(world.current(Travelling)[0]), world.remove(ROOT, Inside)))
    assert [at_the_gate(table, site).can("enter") for site in ("black_castle", "toll_fort")] == [True, False]
