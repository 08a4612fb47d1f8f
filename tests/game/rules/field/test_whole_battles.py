"""How a battle on the field begins, who joins it, who else may run it, and how it ends."""

import json
from dataclasses import replace

import pytest
from book_fights import begin, castle, fights_in
from click.testing import CliRunner
from drawn_field import DrawnField, dummy, foe
from tabletop import HIT, hero

from engine import ROOT, IllegalCommand
from engine.grid.points import steps_between
from engine.turns.dice import Stream
from game.cli import commands
from game.rules.castle.components import At, Inside, Plan
from game.rules.castle.plan_queries import set_tile
from game.rules.combat.components import Band, Branches
from game.rules.field.battlegrounds import HOME, LAIR, _lay_out
from game.rules.field.board.pieces import board_of
from game.rules.field.bounds import steps_within
from game.rules.field.components import Field
from game.rules.field.content import Battleground
from game.rules.heroes.components import Fallen
from game.rules.land.content import Tile

PARTY_FIRST = [6, 1]
"""The dice of initiative. Any hit dice are rolled before them."""


def apart(top):
    pieces = board_of(top.world).pieces.values()
    return min(steps_between(one.at, other.at) for one in pieces for other in pieces if one.is_hazard > other.is_hazard)


def test_on_a_road_the_seed_makes_a_ground_that_goes_with_the_battle():
    top = DrawnField(hero("mage")).fight(dummy(rp=1))
    plan = top.the(Field).plan
    assert (top.view().map.rows, top.at()) == (DrawnField(hero("mage")).fight(dummy()).view().map.rows, HOME)
    assert top.fell(top.hazards[0]).told("news.summary_unhurt")
    assert not top.world.exists(plan)


def test_the_two_sides_can_meet_on_every_made_ground():
    content = DrawnField().world.content
    for name, written in content[Battleground].items():
        for seed in range(20):
            tiles = _lay_out(written, Stream(str(seed), name))
            assert LAIR in steps_within({point for point, tile in tiles.items() if content[Tile][tile].walkable}, HOME)


def test_a_surprised_party_has_no_volley_and_the_hazards_at_its_throat():
    archer = hero("elf", "short_bow", supplies={"short_arrow": 5})
    top = DrawnField(archer).scene("ambush", [1, *PARTY_FIRST])
    assert (top.battle.round, apart(top)) == (1, 2)
    top = DrawnField(archer).scene("boss")
    assert (top.battle.round, apart(top), top.can("move")) == (0, LAIR[0] - HOME[0], False)


def test_doubles_take_the_field():
    top = DrawnField(hero(), hero("warrior", rp=7)).scene("mirror", PARTY_FIRST)
    assert [(one.rp, one.at is not None) for one in top.view().battle.hazards] == [(20, True), (7, True)]


def test_captors_take_alive_even_a_hero_whom_the_ground_fells():
    top = DrawnField(hero(rp=1)).scene("arrest", [1, 1, *PARTY_FIRST])
    assert top.lay("fire", top.at()).do("wait", [6]).told("news.captured")
    assert (top.battle, top.world.has(top.hero, Fallen), top.rp()) == (None, False, 1)


def test_the_best_armoured_go_first_until_the_player_says_otherwise():
    def first_of(top):
        top.fight(dummy())
        return next(one for one in top.heroes if top.at(one) == HOME)

    party = hero("mage"), hero("warrior", "plate"), hero()
    top = DrawnField(*party)
    assert first_of(top) == top.heroes[1]
    top = DrawnField(*party)
    assert first_of(top.do("march", hero=top.heroes[2])) == top.heroes[2]
    assert not DrawnField(*party, battles="cards").can("march")


def in_the_den():
    top = DrawnField(hero("mage", "magic_26"), hero()).enter().go_to("den")
    return top.walk_up_to("sleeper").do("attack")


def test_in_a_castle_the_field_is_where_the_party_stands_and_shows_no_other_room():
    top = in_the_den()
    field, inside = top.the(Field), top.the(Inside)
    plan = top.world.get(field.plan, Plan)
    rooms = {plan.rooms[number - 1] for point in field.area if (number := plan.room_numbers[point])}
    assert (field.plan, field.home) == (inside.plan, (inside.x, inside.y))
    assert rooms <= {top.world.keyed(f"room:trial/{room}") for room in ("porch", "den")}


def test_a_party_that_fled_finds_the_band_again_on_a_fresh_field():
    top = in_the_den().do("use")
    assert (top.battle, top.world.find(ROOT, Field), top.at()) == (None, None, None)
    top.go_to("den")
    assert (top.battle.has_volley, len(top.field.fighters)) == (False, 3)


@pytest.mark.parametrize(("behind", "tile"), [("wall", "rubble"), ("floor", "barrel")])
def test_an_obstacle_does_not_burn_if_that_would_open_a_way_off_the_field(behind, tile):
    top = in_the_den()
    field = top.the(Field)
    rooms = top.world.get(field.plan, Plan).room_numbers
    x, y = min(point for point in field.area if rooms[point] == rooms[field.home])

    def rebuild(world):
        set_tile(world, At(field.plan, x, y), "barrel")
        set_tile(world, At(field.plan, x - 1, y - 1), behind)
        world.set(ROOT, replace(field, area=tuple(point for point in field.area if point != (x - 1, y - 1))))

    assert top.arrange(rebuild).lay("fire", (x, y)).tile(x, y) == tile


@pytest.mark.parametrize("site", ["toll_fort", "old_mill"])
def test_the_books_bands_and_the_party_can_meet_and_nothing_is_given_away(site):
    top = castle(site)
    for name, room, band in list(fights_in(top, site)):
        with top.session.trial(name):
            lineup = begin(top, site, name, room, band)
        assert 1 <= lineup.apart <= 12
        assert (lineup.off_the_field, lineup.rooms_given_away, lineup.tiles_opened) == (0, set(), set())


def wargs(**changes):
    return Band("next door", (("warg", 2),), Branches(), **{"aggression": 6} | changes)


@pytest.mark.parametrize("first", ["party", "hazards"])
def test_noise_brings_a_neighbour_after_two_turns_of_the_party(first):
    top = DrawnField().on("@...'1.......a", dummy("guardian"), neighbour=wargs(), first=first)
    assert top.told("news.coming")
    assert len(top.end_round().battle.hazards) == 1
    assert top.end_round().told("news.neighbours")
    assert ([top.at(one) for one in top.battle.hazards[1:]], top.rolls("hit")) == ([(1, 0), (0, 0)], [])
    assert top.intent(top.battle.hazards[1]).targets == (top.hero,)


def test_a_door_stops_a_neighbour_only_if_a_hero_has_shut_it():
    top = DrawnField().on("@...'1.......a", dummy("guardian"), neighbour=wargs())
    assert len(top.do("shut").end_round().end_round().battle.hazards) == 1
    top = DrawnField().on("@...+1.......a", dummy("guardian"), neighbour=wargs())
    assert top.told("news.coming_anyway")
    assert len(top.end_round().end_round().battle.hazards) == 3


@pytest.mark.parametrize(
    ("drawing", "band"),
    [
        ("@.1a", wargs(aggression=3)),
        ("@.1a", wargs(scene="trial.gaol")),
        ("@#1a", wargs()),
        ("@" + "." * 15 + "1a", wargs()),
    ],
    ids=["peaceful", "with a scene", "walled off", "17 steps away"],
)
def test_neighbours_that_do_not_come(drawing, band):
    top = DrawnField().on(drawing, dummy(), neighbour=band)
    assert len(top.end_round().end_round().battle.hazards) == 1


def test_the_sides_part_after_five_rounds_with_no_roll_to_hit():
    top = DrawnField().on("1#a", foe())
    for _ in range(4):
        assert top.end_round().battle
    assert top.end_round().told("news.stalemate")
    assert (top.battle, top.told("news.summary_unhurt")[0].args["n"]) == (None, 5)


def test_and_after_forty_rounds_in_all():
    top = DrawnField().on("1a", dummy(rp=1000)).do("auto", rounds=0, threshold=100)
    assert (len(top.rolls("hit")), len(top.told("news.stalemate"))) == (40, 1)


def test_auto_battle_stops_before_it_walks_into_danger():
    top = DrawnField(hero("warrior", rp=2)).on("1........a", foe("guardian")).do("auto", rounds=0)
    assert (top.at(), top.battle.round, top.rolls("hit")) == ((4, 0), 2, [])
    assert top.told("news.auto_next")


def with_a_gm(drawing, *hazards):
    return DrawnField(hero(), hero(), gm="person").on(drawing, *hazards, first="hazards")


def test_the_game_master_moves_a_hazard_and_aims_it_at_whom_it_can_reach():
    top = with_a_gm("1..a........2", foe())
    assert [one["target"] for one in top.session.choices("gm") if one["do"] == "gm.strike"] == [top.hero]
    with pytest.raises(IllegalCommand):
        top.rule("gm.move", x=10, y=0)
    top.rule("gm.move", x=2, y=0).rule("gm.strike", HIT, target=top.hero)
    assert (top.at(top.foe), top.lost()) == ((1, 0), 2)


def test_a_hazard_that_is_held_back_leaves_its_tile_to_the_next_and_is_no_more_a_risk():
    top = with_a_gm("21.ab", foe(blows=[(5, 5)]), foe()).rule("gm.hold")
    assert (top.intent(top.hazards[1]).way[-1], top.risk().loss) == ((2, 0), pytest.approx(2 * 10 / 18))
    assert top.rule("proceed", HIT).lost() == 2


def test_hazards_that_the_game_master_brings_in_get_tiles():
    top = DrawnField(gm="person").on("1..a..", dummy()).rule("gm.bring_in", card="warg", count=2)
    assert len({one.at for one in top.field.fighters}) == 4


def test_a_game_saved_between_two_hazards_turns_plays_on_alike():
    top = with_a_gm("12...a .....b", foe("caster"), foe("charger")).rule("proceed")
    loaded = top.saved_and_loaded()
    assert loaded.view() == top.view()
    assert loaded.rule("proceed").news == top.rule("proceed").news
    assert loaded.session.digest() == top.session.digest()


def test_typed_dice_decide_a_shove_and_the_walk_is_made_once():
    top = DrawnField(hero(), hero(), dice="typed").on("21..a...", dummy()).do("shove")
    assert top.at() == (1, 0)
    top.do("face", face=3).do("face", face=6)
    assert (top.at(), top.at(top.foe), top.field.acting) == ((3, 0), (6, 0), top.heroes[1])


def test_a_run_of_battles_on_the_field_is_verified(home):
    runner, flags = CliRunner(), ["--preset", "saga", "--adventure", "toll_fort", "--max-commands", "150"]
    played = runner.invoke(commands, ["sim", "--seeds", "1", *flags, "--record", str(home), "--json"])
    assert json.loads(played.output.splitlines()[0])["battles"] > 0
    assert runner.invoke(commands, ["verify", "--film", str(home / "1.run")]).exit_code == 0
