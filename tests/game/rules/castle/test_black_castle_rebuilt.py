"""The Black Castle on a wild land: its wings, the seals that break their defences, and its three last stands."""

import pytest

from engine import counter
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from engine.turns.dice import Stream
from game.rules.castle.components import At, Door, Plan, Room
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.castle.plan_queries import named_in_castle
from game.rules.wild.components import Deal
from game.rules.wild.content import HasRingSeals
from game.rules.wild.rebuilding import Rebuilding, rebuilding_mistakes
from game.session.game_session import rules_with
from tests.castle_visit import Visit
from tests.tabletop import Tabletop, hero

SITE = "black_castle"
SEAL_OF = {"backwoods": "firebird_tower", "wastes": "adjourned", "shadow": "copper_mountain"}
"""None of these breaks anything in the printed castle."""


def seed_of(twist, value):
    values = rules_with().content[Adventure][SITE].twists[twist]
    return next(seed for seed in range(1, 99) if Stream(str(seed), f"{SITE}/twist/{twist}").pick(values) == value)


def visit(twist, value, **counters):
    """Begin the castle alone, with a past of just these counters in place of the prologue's."""
    party = Visit(SITE, seed_of(twist, value))
    past = dict.fromkeys(["kindness", "treachery", "dark"], 0)
    past |= {f"seal.{site}": 0 for site in party.world.content[Adventure]}
    party.arrange(lambda world: [set_counter(world, name, n) for name, n in (past | counters).items()])
    return party


def play(party, passage):
    party.arrange(lambda world: world.push(Scene(f"{SITE}.{passage}")))


def door_kind(party, room, other):
    world = party.world
    doors = world.get(named_in_castle(world, "room", room), Room).doors
    return next(door.kind for one in doors if other in (door := world.get(one, Door)).rooms)


def tiles_of(world, room):
    floor = world.get(world.get(named_in_castle(world, "room", room), Room).plan, Plan)
    return {floor.legend[number] for number in set(floor.tiles.cells.flat)}


@pytest.mark.parametrize(
    ("wing", "ring", "room", "beyond", "band"),
    [
        ("gate", "backwoods", "field", "bridge", "dead"),
        ("gate", "shadow", "bridge", "gate", "arm"),
        ("gate", "wastes", "winch", "gallery", "giants"),
        ("hoist", "backwoods", "field", "mirrors", "roots"),
        ("hoist", "wastes", "stillroom", "gallery", "made"),
        ("hoist", "shadow", "terrace", "landing", "dragon"),
        ("drain", "shadow", "culvert", "cellar", "flood"),
        ("drain", "backwoods", "avenue", "winch", "wardens"),
        ("drain", "wastes", "mirrors", "stillroom", None),
    ],
)
@pytest.mark.parametrize("has_its_seal", [True, False])
def test_a_defence_is_broken_by_a_seal_of_its_ring_and_by_no_other(wing, ring, room, beyond, band, has_its_seal):
    seals = {f"seal.{site}": 1 for one, site in SEAL_OF.items() if (one == ring) == has_its_seal}
    party = visit("wing", wing, **seals)
    party.put_in(room)
    assert door_kind(party, room, beyond) == ("door" if has_its_seal else "barred")
    assert not band or party.world.has(party.fixture(band), At) != has_its_seal


def test_a_hold_counts_for_the_ring_that_it_was_dealt_to():
    table = Tabletop(hero(), layout="wild")
    hold = next(site for site in table.world.the(Deal).sites if site.hold and site.ring == "wastes")
    table.arrange(lambda world: set_counter(world, f"seal.{hold.id}", 1))
    asked = [{"wastes": 1}, {"wastes": 2}, {"wastes": 1, "shadow": 1}]
    assert [table.world.ask(HasRingSeals(one), Scene("")) for one in asked] == [True, False, False]


def test_the_printed_land_has_no_rings_and_its_castle_is_not_rebuilt():
    table = Tabletop(hero())
    table.arrange(lambda world: set_counter(world, "seal.ogre_court", 1))
    assert not table.world.ask(HasRingSeals({"wastes": 1}), Scene(""))
    assert table.world.content[Adventure][SITE] == rules_with().content[Adventure][SITE]


def test_a_rebuilding_that_names_no_twist_or_room_of_its_castle_is_a_mistake():
    content = rules_with().content.with_entries([("wrong", Rebuilding(SITE, ("wing.attic",), without=("attic",)))])
    assert [path for path, _ in rebuilding_mistakes(content, "wrong")] == [("twists",), ("without",)]


def test_the_closet_opens_without_a_blow_to_less_kindness_if_masters_speak_for_the_party():
    party = visit("stand", "closet", kindness=6, **{"hold_barrow_king.rests": 1, "wood_bear.asleep": 1})
    party.put_in("steps")
    play(party, "dark")
    party.choose("hold out a hand")
    party.choose("Move over")
    assert (party.count("spared"), party.game.outcome) == (1, "won")


def test_he_goes_to_sleep_for_a_true_story_and_a_promise():
    party = visit("stand", "sleep", kindness=12)
    party.put_in("steps")
    play(party, "bedtime")
    for words in ("begin a story", "don't know yet", "What time"):
        party.choose(words)
    assert (party.count("woken"), party.game.outcome) == (1, "won")


def test_he_is_found_only_after_he_has_been_looked_for_everywhere():
    party = visit("stand", "meadow", kindness=9, **{"thin_ice.gone": 1})
    party.put_in("steps")
    for place in ("haycock", "punt", "willow"):
        play(party, "lone_door")
        party.choose("Knock")
        assert not party.count("found")
        play(party, place)
        party.choose("calling him")
        if place == "willow":
            party.do(**party.game.choices()[0])
    play(party, "lone_door")
    party.choose("Knock")
    assert (party.count("found"), party.game.outcome) == (1, "won")


@pytest.mark.parametrize(
    ("past", "trusted", "haunted"),
    [
        ({"kindness": 11}, 0, 0),
        ({"kindness": 12, "treachery": 3}, 0, 1),
        ({"seal.hold_mine": 1, "seal.hold_bog": 1}, 0, 1),
        ({"seal.hold_mine": 1, "seal.hold_bog": 1, "bog_heron.married": 1, "kindness": 9}, 1, 0),
    ],
)
def test_what_the_party_did_is_weighed_before_the_last_stage(past, trusted, haunted):
    party = visit("stand", "sleep", **past)
    party.put_in("steps")
    assert (party.count("trusted"), party.count("haunted")) == (trusted, haunted)


@pytest.mark.parametrize(
    ("seal", "passage", "room", "before", "after"),
    [
        ("underground_castle", "moat", "bridge", "black_castle_moat", "black_castle_dry_moat"),
        ("statue_garden", "wardens", "avenue", "black_castle_plinth", "black_castle_warden"),
    ],
)
def test_the_picture_follows_a_broken_defence(seal, passage, room, before, after):
    table = Tabletop(hero())
    table.arrange(lambda world: enter_castle(world, SITE))
    assert tiles_of(table.world, room) & {before, after} == {before}
    table.arrange(lambda world: set_counter(world, f"seal.{seal}", 1))
    table.arrange(lambda world: world.push(Scene(f"{SITE}.{passage}")))
    assert tiles_of(table.world, room) & {before, after} == {after}


def test_the_garrison_cannot_be_sent_at_a_marshal_who_is_gone():
    party = visit("wing", "gate", **{f"{SITE}.past.marshal": 1})
    play(party, "garrison")
    with pytest.raises(StopIteration):
        party.choose("send them at the marshal")
    assert not counter(party.world, "treachery")


def test_guards_who_were_beaten_from_the_doorway_are_not_described_in_their_room():
    party = visit("wing", "gate")
    party.arrange(lambda world: world.remove(party.fixture("porters"), At))
    party.put_in("gate")
    told = [line.text.id for line in party.world.news]
    assert any("rooms.gate.text" in one for one in told)
    assert not any("guardroom" in one for one in told)
