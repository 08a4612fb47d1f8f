"""For each kind of check, the odds shown are the share of all the dice's outcomes that succeed."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from tabletop import Tabletop, hazard, hero, main, rules

from engine.turns.session import Session

ARCHER = hero("warrior", "magic_35", "magic_31", supplies={"short_arrow": 1}, strength=5, dexterity=16)


def fighting(fighter, *hazards):
    return Tabletop(fighter).fight(*hazards)


CASES = {
    "a blow": ("hit", {"do": "strike"}, lambda: fighting(ARCHER, hazard(ac=3))),
    "a hopeless blow": ("hit", {"do": "strike"}, lambda: fighting(hero(strength=3), hazard(ac=-2))),
    "a sure blow": ("hit", {"do": "strike"}, lambda: fighting(hero("warrior", "magic_31", strength=18), hazard(ac=12))),
    "a shot": ("hit", {"do": "shoot"}, lambda: fighting(ARCHER, hazard(ac=3))),
    "turning": ("turn", {"do": "turn"}, lambda: fighting(hero("mage", level=4), hazard("werewolf"))),
    "flight": ("flight", {"do": "flee"}, lambda: fighting(hero(), hazard(flight=(2, 4, 5, 6)))),
    "a voice": ("escape", {"do": "cast"}, lambda: fighting(hero(spells=["voice"]), hazard())),
    "a stake": ("stake", {"do": "use"}, lambda: fighting(hero("elf", "stake"), hazard("vulin"))),
    "harsh talk": ("temper", {"do": "talk"}, lambda: Tabletop(hero()).scene("meeting", dice=[4])),
    "a chest": ("chest", {"do": "open_chest"}, lambda: Tabletop(hero()).enter().walk_up_to("box")),
    "a chest for two": ("chest", {"do": "open_chest"}, lambda: Tabletop(hero(), hero()).enter().walk_up_to("box")),
    "a feat": ("attempt", {"do": "choose", "option": 0}, lambda: Tabletop(hero(), hero(dexterity=16)).scene("leap")),
    "luck": ("luck", {"do": "choose", "option": 1}, lambda: Tabletop(hero("mage", wisdom=18)).scene("leap")),
    "cards": ("gamble", {"do": "bet", "faces": 3}, lambda: Tabletop(hero(coins=50)).scene("cards")),
}


@pytest.mark.parametrize("case", CASES)
def test_the_odds_shown_are_the_share_of_outcomes_that_succeed(case):
    purpose, command, lay_out = CASES[case]
    table = lay_out()
    offer, moment, results = table.offer(**command), table.session.moment(), Counter()
    for faces in itertools.product(*(range(1, sides + 1) for sides in offer.odds.sides * offer.odds.attempts)):
        session = Session.resume(rules(), moment)
        session.world.loaded_faces.extend(faces)
        rolls = [line.roll for line in session.apply(offer.command, "player") if line.roll]
        tried = [roll for roll in rolls if roll.purpose == purpose][: offer.odds.attempts]
        if tried[0].faces == faces[: len(tried[0].faces)]:  # Otherwise these faces were thrown again.
            results[any(roll.success for roll in tried)] += 1
    assert (offer.odds.ways, offer.odds.out_of) == (results[True], results.total())
    assert offer.odds.chance == float(Fraction(results[True], results.total()))


def test_the_odds_of_a_spell_are_the_share_of_outcomes_in_which_it_works():
    table = fighting(hero("mage", spells=["web"]), hazard(ac=-3))
    offer, works = table.offer("cast"), 0
    for hit, luck in itertools.product(range(1, 19), repeat=2):
        with table.session.trial(""):
            table.world.loaded_faces.extend([*main(hit), 1, *main(luck)])  # The web falls on one.
            works += any(line.text.id == "news.webbed" for line in table.session.apply(offer.command, "player"))
        table.world.loaded_faces.clear()
    assert (offer.odds.ways, offer.odds.out_of, offer.odds.chance) == (works, 18**2, works / 18**2)


def test_the_odds_of_the_dice_game():
    sums = Counter(map(sum, itertools.product(range(1, 7), repeat=4)))
    ties = sum(ways * ways for ways in sums.values())
    odds = Tabletop(hero(coins=5)).scene("dice").offer("bet").odds
    assert (odds.ways, odds.out_of) == ((6**8 - ties) // 2, 6**8 - ties)


def test_each_modifier_is_named():
    odds = fighting(ARCHER, hazard(ac=3)).offer("shoot").odds
    named = {rules().catalogue.phrase(part.reason, "en"): part.amount for part in odds.modifiers}
    assert (odds.base_need, named, odds.need) == (14, {"warrior": 1, "dexterity": 2, "magic short bow": 1}, 10)
