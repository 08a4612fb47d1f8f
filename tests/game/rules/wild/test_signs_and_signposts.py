"""The sign amends the printed figures, time inside passes on the way out, and forks tell of sites."""

from functools import cache

import pytest
from tabletop import Tabletop, hazard, hero, rules

from engine import ROOT
from engine.turns.agenda import Setup
from game.rules.castle.components import Exit
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.castle.events import Bumped
from game.rules.combat.blows.hit_and_damage import hit_check
from game.rules.field.board.squares import squares_of
from game.rules.heroes.wounds import wound
from game.rules.land.components import Arrival, Calendar, Land, Seals, Settlement, Site, Stop, Whereabouts
from game.rules.land.encounters import encounter_chance
from game.rules.land.travel import is_halt
from game.rules.magic.spell_uses import spend_use
from game.rules.story.seals import seal_xp
from game.rules.story.verbs import Seal
from game.rules.wild.components import Deal, Heard, Lingering
from game.rules.wild.dealing import deal


@cache
def seed_under(sign):
    seeds = map(str, range(1000))
    return next(seed for seed in seeds if deal(rules().content, Setup(seed, (("layout", "wild"),))).sign == sign)


def under(sign, *heroes, **options):
    return Tabletop(*heroes or [hero()], seed=seed_under(sign), layout="wild", **options)


def hold_in(table, ring):
    return next(site.id for site in table.the(Deal).sites if site.hold and site.ring == ring)


def test_the_sign_is_told_before_the_party_is_made_and_stays_in_the_view():
    table = Tabletop(seed=seed_under("comet"), layout="wild")
    assert [line.text.id for line in table.session.log][:2] == ["news.sign", "signs.comet.text"]
    assert table.view().sign.name.id == "signs.comet.name"
    assert Tabletop().view().sign is None


@pytest.mark.parametrize(("sign", "moves"), [("hard_winter", 5), ("white_nights", 8), ("war", 6)])
def test_the_length_of_every_day(sign, moves):
    table = under(sign)
    assert table.view().moves_left == moves
    table.do("camp")
    assert (table.view().day, table.view().moves_left) == (2, moves)


@pytest.mark.parametrize(
    ("sign", "by_day", "by_night"),
    [("war", 52, 35), ("hard_winter", 17, 17), ("white_nights", 35, 0), ("wolf_year", 35, 100)],
)
def test_the_chance_of_an_encounter(sign, by_day, by_night):
    world = under(sign).world
    assert [encounter_chance(world, night=night) for night in (False, True)] == [by_day, by_night]


def test_the_red_moon_halves_the_days_of_the_dark():
    assert [omen.day for omen in under("red_moon").view().omens] == [5, 8, 12, 16, 21]


@pytest.mark.parametrize(("sign", "melee", "missile"), [("iron_year", 3, 0), ("long_fog", 0, -4), ("comet", 0, 0)])
def test_a_bonus_to_hit_is_named_and_serves_both_sides(sign, melee, missile):
    table = under(sign)
    table.fight(hazard())
    for pair in ((table.hero, table.hazards[0]), (table.hazards[0], table.hero)):
        for reach, bonus in (("melee", melee), ("missile", missile)):
            check = table.world.emit(hit_check(table.world, *pair, reach))
            assert sum(one.amount for one in check.modifiers if one.reason.id == f"signs.{sign}.name") == bonus


@pytest.mark.parametrize(("sign", "xp"), [("wolf_year", 120), ("truce", 15), ("war", 90), ("comet", 60)])
def test_the_xp_of_a_kill(sign, xp):
    table = under(sign)
    table.fight(hazard(xp=60, rp=1))
    table.arrange(lambda world: wound(world, table.hazards[0], 2, table.hero))
    assert table.xp() == xp


@pytest.mark.parametrize(("sign", "surface"), [("hard_winter", "ice"), ("drought", "tinder")])
def test_the_ground_out_of_doors(sign, surface):
    def tiles_of_it(table):
        table.fight(hazard())
        return sum(surface in square.surfaces for square in squares_of(table.world).values())

    plain = Tabletop(hero(), seed=seed_under(sign), battles="field")
    assert tiles_of_it(under(sign, battles="field")) >= 20 + tiles_of_it(plain)  # The road alone has 30 tiles.


def test_under_the_comet_a_seal_brings_spells_back():
    for sign, is_back in (("comet", True), ("war", False)):
        table = under(sign, hero("mage", spells=["lightning"], level=12))
        uses = table.uses("lightning")
        table.arrange(lambda world, table=table: spend_use(world, table.hero, "lightning"))
        table.arrange(lambda world, table=table: world.emit(Seal(hold_in(table, "outskirts"))))
        assert table.uses("lightning") == (uses if is_back else uses - 1)


def test_the_first_seal_of_a_ring_pays_more_and_the_second_does_not():
    table = under("comet")
    first, second, *_ = (site.id for site in table.the(Deal).sites if site.ring == "byways")
    written = table.world.content[Adventure][second].seal_xp
    assert seal_xp(table.world, second) == written + 2000
    table.arrange(lambda world: world.set(ROOT, Seals((first,))))
    assert seal_xp(table.world, second) == written


@pytest.mark.parametrize(
    ("sign", "rooms", "battles", "day", "left"),
    [
        ("comet", 1, 0, 1, 6),
        ("comet", 5, 1, 1, 3),
        ("comet", 8, 2, 2, 6),
        ("comet", 14, 7, 3, 4),
        ("red_moon", 14, 7, 2, 5),
    ],
)
def test_two_new_rooms_or_a_battle_cost_a_move_when_the_party_comes_out(sign, rooms, battles, day, left):
    table = under(sign)
    table.arrange(lambda world: enter_castle(world, "trial"))
    assert table.the(Lingering) == Lingering(1, 0)
    table.arrange(lambda world: world.set(ROOT, Lingering(rooms, battles)))
    assert table.the(Calendar) == Calendar(1, 6)
    table.arrange(lambda world: world.emit(Bumped(next(entity for entity, _ in world.every(Exit)))))
    assert table.the(Calendar) == Calendar(day, left)


def test_time_inside_is_not_counted_on_a_printed_land():
    table = Tabletop(hero())
    table.enter()
    assert not table.world.has(ROOT, Lingering)


def test_a_battle_inside_is_counted():
    table = under("comet")
    table.enter()
    table.fight(hazard())
    assert table.the(Lingering) == Lingering(1, 1)


def arrive(table, stop):
    return table.arrange(lambda world: (world.set(ROOT, Whereabouts(stop)), world.push(Arrival(stop))))


def test_a_fork_tells_once_of_the_nearest_site_and_the_journal_keeps_it_until_its_seal_is_taken():
    table = under("comet")
    world = table.world
    fork = next(
        stop
        for stop in world.the(Land).stops
        if is_halt(world, stop) and not (world.has(stop, Site) or world.has(stop, Settlement))
    )
    ring, moves = {fork}, 0
    while not (near := [world.get(stop, Site).adventure for stop in ring if world.has(stop, Site)]):
        ring, moves = {onward for stop in ring for onward in world.get(stop, Stop).roads}, moves + 1
    assert len(table.the(Heard).sites) == 3  # The Outpost has told its own.
    table.arrange(lambda world: world.set(ROOT, Heard((), table.the(Heard).stops)))
    (told,) = arrive(table, fork).told("news.signpost")
    ((site, _),) = table.the(Heard).sites
    assert (told.args["n"], site in near) == (moves, True)
    assert not arrive(table, fork).told("news.signpost")
    assert [entry.text.args["detail"].id for entry in table.view().journal] == ["detail.heard"]
    table.arrange(lambda world: world.set(ROOT, Seals((site,))))
    assert table.view().journal == []
