"""The example mods `traps`, `weather`, `patrols` and `burrows`."""

from dataclasses import replace
from itertools import pairwise

import pytest
from drawn_field import DrawnField, foe
from tabletop import MISS, hero

from engine import ROOT, RuleError
from game import Game, Token, free_tiles, is_outdoors, position_of, room_of, terrain_of
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.combat.components import Band


def class_of_mod(table, name):
    return next(kind for kind, layout in table.world.layouts.items() if layout.label.name == name)


def tokens(view):
    return [(token.x, token.y) for token in view.map.tokens if token.kind == "token"]


def in_the_porch(mod, *heroes, **options):
    return DrawnField(*heroes, mods=(mod,), **options).enter()


def lay_trap(table, at, **how):
    def lay(world):
        for old, _ in world.every(Token):
            world.despawn(old)
        world.spawn(class_of_mod(table, "traps.Trap")(), Token(at.plan, at.x, at.y, "traps.name", "floor_trap", **how))

    return table.arrange(lay)


def three_in_a_row(table):
    """Put the party on the first of three free tiles, and return the other two."""
    free = free_tiles(table.world, table.the(Inside).room)
    first = next(at for at in free if all(replace(at, x=at.x + n // 2 + 1, y=at.y + n % 2) in free for n in range(4)))
    table.arrange(lambda world: world.set(ROOT, replace(table.the(Inside), x=first.x, y=first.y)))
    return replace(first, x=first.x + 1), replace(first, x=first.x + 2)


@pytest.mark.parametrize("hero_class", ["dwarf", "elf"])
def test_traps_are_laid_on_free_tiles_and_only_a_dwarf_sees_them(hero_class):
    laid = seen = 0
    for luck in range(20):
        table = in_the_porch("traps", hero(hero_class), luck=luck)
        for trap, _ in table.world.every(Token):
            at = position_of(table.world, trap)
            assert room_of(table.world, at) == table.the(Inside).room
            assert (table.world.having(at), at in free_tiles(table.world, table.the(Inside).room)) == ([], False)
            laid, seen = laid + 1, seen + len(tokens(table.view()))
    assert (0 < laid < 20, seen > 0) == (True, hero_class == "dwarf")


def test_a_hidden_trap_is_the_game_masters_secret_until_it_is_stepped_on():
    table = in_the_porch("traps")
    trap, _ = three_in_a_row(table)
    lay_trap(table, trap, is_hidden=True)
    assert (tokens(table.view()), tokens(table.session.view("gm"))) == ([], [(trap.x, trap.y)])
    table.do("step", [*MISS, 3], dx=1, dy=0)
    assert (position_of(table.world, ROOT), table.rp(), tokens(table.view())) == (trap, 17, [(trap.x, trap.y)])
    assert table.do("step", dx=-1, dy=0).do("step", dx=1, dy=0).rp() == 17


def test_a_walk_goes_round_a_trap_that_is_known():
    table = in_the_porch("traps")
    trap, beyond = three_in_a_row(table)
    lay_trap(table, trap, is_avoided=True).do("walk", x=beyond.x, y=beyond.y)
    assert (position_of(table.world, ROOT), table.told("traps.springs")) == (beyond, [])


def test_a_trap_that_kills_the_last_hero_loses_the_game():
    table = in_the_porch("traps", hero(rp=1))
    lay_trap(table, three_in_a_row(table)[0]).do("step", [*MISS, 3], dx=1, dy=0)
    assert table.session.outcome == "lost"


def test_on_the_field_a_trap_is_shown_and_a_hazard_that_dies_on_it_does_not_strike():
    table = DrawnField(mods=("traps",)).on("1...a", foe(rp=2))
    lay_trap(table, replace(position_of(table.world, table.foe), x=2))
    assert tokens(table.view()) == [(2, 0)]
    assert (table.end_round([3]).struck(), table.battle) == ([], None)


def under(kind, table):
    return table.arrange(lambda world: world.set(ROOT, class_of_mod(table, "weather.Weather")(kind)))


def test_bad_weather_doubles_the_moves_of_its_terrains_as_the_offer_says(monkeypatch):
    monkeypatch.setattr("game.rules.land.travel.roll_for_encounter", lambda world: None)
    lengths = []
    for kind in ("clear", "rain", "snow"):
        table = under(kind, DrawnField(mods=("weather",)))
        label = table.offer("go").label
        lengths.append(moves := label.args.get("thing", label).args["n"])
        assert ("reasons" in label.args) == (moves > lengths[0])
        if moves < 6:
            assert table.do("go").view().moves_left == 6 - moves
    # Each terrain is slowed by just one of the two.
    assert lengths[1] + lengths[2] == 3 * lengths[0]
    assert min(lengths[1:]) < 6


@pytest.mark.parametrize("is_inside", [False, True])
def test_fog_spoils_shots_under_the_sky_only(is_inside):
    table = DrawnField(hero("elf", "short_bow", supplies={"short_arrow": 5}), mods=("weather",), battles="cards")
    under("fog", table.enter() if is_inside else table).fight(foe())
    assert [one.amount for one in table.offer("shoot").odds.modifiers] == [-3] * (not is_inside)
    assert (is_outdoors(table.world), bool(table.view().panels)) == (not is_inside, not is_inside)
    assert terrain_of(table.world) in ("meadow", "forest", "hills", "marsh")


@pytest.mark.parametrize(("aggression", "walks"), [(2, True), (1, False)])
def test_a_band_that_is_awake_paces_its_room_a_step_at_a_time(aggression, walks):
    table = in_the_porch("patrols")
    world, den = table.world, table.world.keyed("room:trial/den")
    band, fields = next((one, band) for one, band in world.every(Band) if room_of_band(world, one) == den)
    table.arrange(lambda world: world.set(band, replace(fields, aggression=aggression, scene=None)))
    three_in_a_row(table)
    places = [position_of(world, band)]
    for dx in (1, -1) * 10:
        places.append(position_of(table.do("step", dx=dx, dy=0).world, band))
    assert max(max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairwise(places)) == walks
    assert {room_of(world, at) for at in places} == {den}


def room_of_band(world, band):
    return (at := position_of(world, band)) and room_of(world, at)


def burrows(seed, **setup):
    with Game.new(seed=seed, mods=["burrows"], **setup) as game:
        return game.world.content[Adventure]["burrows"]


def test_the_burrows_follow_from_the_seed_on_any_land():
    castles = [burrows(seed, adventure="burrows") for seed in range(5)]
    assert len({tuple(room.at for room in castle.rooms.values()) for castle in castles}) == 5
    for castle in castles:
        assert (7 <= len(castle.rooms) <= 10, castle.entrance, "nest" in castle.rooms) == (True, "mouth", True)
    assert burrows(0, preset="saga") == burrows(0, preset="adventure") == castles[0]


def test_a_test_can_read_the_world_and_cannot_write_to_it():
    with Game.new(seed=1, preset="quick") as game:
        digest = game.digest()
        with pytest.raises(RuleError, match="only by a command"):
            game.world.spawn()
        assert (game.world.seed, game.digest()) == ("1", digest)
