"""What an offer, a card or a line of the log says is what the rules then do."""

from fractions import Fraction

import pytest
from replays import CARDS
from tabletop import HIT, Tabletop, hazard, hero, rules

from engine.scenes.interpreter import Scene
from engine.turns.agenda import Setup
from engine.turns.session import Session
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.combat.components import Band, Branches
from game.rules.combat.meetings.bands import start_battle
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.heroes.wounds import fell
from game.rules.land.components import Seals
from game.rules.magic.content import Spell
from game.rules.story.verbs import Seal
from game.rules.story.view import ReadChronicle

RESISTED = {name: spell for name, spell in rules().content[Spell].items() if spell.resist}
SEALED = [name for name, site in rules().content[Adventure].items() if not site.needs_seals]


def english(text):
    return rules().catalogue.phrase(text, "en")


def alone(adventure):
    session = Session.begin(rules(), Setup("alone", (("adventure", adventure),)))
    with session.change() as world:
        while world.nearest(Scene):
            world.unwind(world.current(Scene)[0])
            world.finish(Scene)
    return session


@pytest.mark.parametrize("name", RESISTED)
def test_a_spells_odds_are_those_of_hitting_and_not_being_resisted(name):
    table = Tabletop(hero(spells=[name])).fight(hazard("skeleton", morale=1, rp=2), hazard("werewolf"))
    if not table.can("cast", spell=name):  # It calls back one that has run.
        table.do("strike", dice=[*HIT, 6, *HIT])
    chance = Fraction(10, 18) * Fraction(RESISTED[name].resist - 1, 18)
    assert table.offer("cast", spell=name).odds.chance == float(chance)


def test_a_bow_with_no_arrows_shows_its_range_and_that_it_is_empty():
    loaded, empty = (
        Tabletop(hero("warrior", "long_bow", supplies=arrows)).fight(hazard()).offer("shoot").detail
        for arrows in ({"long_arrow": 1}, {})
    )
    assert empty.args == loaded.args
    assert "empty" in english(empty)


@pytest.mark.parametrize(("card", "weapon"), [("stone_statue", "war_hammer"), ("kor", "short_sword")])
def test_the_damage_shown_is_what_that_target_takes(card, weapon):
    taken = []
    for face in range(1, 7):
        table = Tabletop(hero("elf", weapon)).fight(hazard(card, abilities=CARDS[card].abilities))
        shown = table.offer("strike").detail.args
        table.world.loaded_faces.extend([*HIT, face, 1, 1])
        table.session.apply(table.offer("strike").command, "player")
        taken.append(100 - table.rp(table.hazards[0]))
    assert (shown["low"], shown["high"]) == (min(taken), max(taken))


def test_the_damage_shown_gives_no_closed_card_away():
    statue = hazard("stone_statue", abilities=CARDS["stone_statue"].abilities)
    tables = (Tabletop(hero("elf", "war_hammer"), cards="closed").fight(one) for one in (statue, hazard()))
    first, second = (table.offer("strike").detail for table in tables)
    assert first == second


def test_auto_battle_turns_the_unhurt_hazard():
    table = Tabletop(hero("mage")).fight(hazard("stone_statue"), hazard("stone_statue"))
    table.wound(table.hazards[0], 1).do("auto", rounds=1, dice=HIT)
    assert table.standing() == [True, False]


@pytest.mark.parametrize("adventure", SEALED)
def test_the_seal_of_a_castle_played_alone_leads_straight_to_the_ending(adventure):
    session = alone(adventure)
    with session.change() as world:
        world.push(Scene(""))
        world.emit(Seal(adventure))
        award_xp(world, living(world), 20_000)  # Whatever they had, there are now levels to take.
    assert session.outcome == "won"
    assert "Mage" not in english(session.view("player").goal)


def test_the_last_castle_played_alone_asks_for_no_seals():
    session = alone("black_castle")
    assert not session.world.the(Seals).taken
    assert "seal" not in english(session.view("player").goal)


def among_the_maws():
    session = alone("black_castle")
    with session.change() as world:
        world.push(Scene("black_castle.dark"))
    strike = next(one for one in session.view("player").prompt.choices if english(one.label).startswith("Strike"))
    session.apply(strike.command, "player")
    return session


def test_the_maws_of_the_dark_have_their_own_portrait_and_description():
    for maw in among_the_maws().view("player").battle.hazards:
        assert "black_mage" not in maw.look.ids
        assert "mouths" in english(maw.about)


def test_the_chronicle_names_a_killer_as_the_battle_did():
    session = among_the_maws()
    view = session.view("player")
    with session.change() as world:
        fell(world, next(one.id for one in view.party if not one.fallen), "dead", view.battle.hazards[0].id)
    assert english(session.world.ask(ReadChronicle()).deeds[-1].by) == "maw of the dark"


def escape(table, fled=None):
    """Return the log of an escape by Speed from a band that springs out where the party stands."""

    def spring(world):
        band = world.spawn(Band("test", (("trurl", 1),), Branches(), aggression=6))
        world.push(Scene(""))
        start_battle(world, band, Branches(fled=fled))

    table.arrange(spring).do("cast", spell="speed")
    return " ".join(english(line.text) for line in table.news)


def test_the_party_is_said_to_go_back_only_if_it_does():
    at_the_gate = Tabletop(hero(spells=["speed"])).enter()
    before = at_the_gate.the(Inside)
    assert "the way you came" not in escape(at_the_gate)
    assert at_the_gate.the(Inside) == before

    further_in = Tabletop(hero(spells=["speed"])).enter().do("step", dx=0, dy=1)
    before = further_in.the(Inside)
    assert "the way you came" in escape(further_in)
    assert further_in.the(Inside) != before


def test_a_flight_that_its_passage_takes_elsewhere_ends_there():
    table = Tabletop(hero(spells=["speed"]))
    table.arrange(lambda world: enter_castle(world, "underground_castle"))
    escape(table, fled="underground_castle.ran")
    assert table.the(Inside).room == table.world.keyed("room:underground_castle/landing")
