"""How a party comes by quirks, boons and finds, and what it knows of its bottles."""

from collections import Counter

import pytest
from built import BOONS, PROPERTIES, QUIRKS, Built
from drawn_field import dummy
from tabletop import HIT, Tabletop, hero, rules

from engine import ROOT
from engine.scenes.content_index import ContentIndex
from engine.turns.dice import Stream
from game.client.content.art import Icon
from game.rules.builds.bottles import bottle_looks
from game.rules.builds.content import BottleColour, Curse, Draught, HasQuirk, State, Wrath
from game.rules.builds.finds import give_find
from game.rules.builds.perks.content import Again, Bonus, Foes, GivesCoins, Harms, Perk
from game.rules.builds.perks.holding import properties_of
from game.rules.heroes.mustering import best_lineup
from game.rules.items.content import bottle_kinds
from game.rules.items.inventory import add_item, not_for_class, party_items
from game.rules.land.components import Stop, Whereabouts
from game.rules.land.encounters import begin_encounter
from game.rules.story.content import Ending, Feat

CONTENT = rules().content
LEVEL_3 = 6000


def offered(table):
    return [choice.command["boon"] for choice in table.offers("boon")]


def to_the_boon(table):
    while table.prompt == "learning":
        table.do("learn")
    return table


def test_there_are_as_many_as_promised_and_each_has_an_icon_of_its_own():
    curses = sum(one.is_curse for one in PROPERTIES.values())
    assert (len(QUIRKS), len(PROPERTIES) - curses, len(CONTENT[Curse]), len(CONTENT[Feat])) == (24, 20, 10, 12)
    assert len(BOONS) >= 60
    sorts = {"quirk": QUIRKS, "boon": BOONS, "property": PROPERTIES}
    sorts |= {sort: CONTENT[kind] for sort, kind in (("curse", Curse), ("wrath", Wrath), ("state", State))}
    sorts |= {"feat": CONTENT[Feat], "ending": CONTENT[Ending], "bottle": CONTENT[BottleColour]}
    drawings = [CONTENT[Icon][f"{sort}_{name}"].drawing for sort, names in sorts.items() for name in names]
    assert len(set(drawings)) == len(drawings)


def test_a_scene_notices_every_quirk():
    index = ContentIndex(CONTENT, rules().registry)
    assert {one.quirk for _, one in index.parts(index.keys("passages"), HasQuirk)} == set(QUIRKS)


@pytest.mark.parametrize(
    ("perk", "complaint"),
    [
        (Perk(), "does nothing"),
        (Perk(powers=(Harms((2, 2)),)), "need `on`"),
        (Perk(on=("hit",), powers=(Bonus({"hit": 1}),)), "a perk without it"),
        (Perk(on=("hit",), times=1, powers=(GivesCoins(1),)), "without end"),
        (Perk(on=("hit",), powers=(Again(True),)), "set itself off"),
        (Perk(on=("hit",), times=1, powers=(Again(False),)), "leave it out"),
        (Perk(when=("hurt",), powers=(Foes({"hit": 1}),)), "a hero's risk"),
    ],
)
def test_a_perk_that_could_not_work_or_could_not_end_is_refused(perk, complaint):
    assert [complaint in message for _, message in perk.mistakes()] == [True]


def test_candidates_have_different_quirks_and_keep_them():
    table = Tabletop(boons="on", battles="field")
    quirks = [one.quirk.id for one in table.view().candidates]
    assert len(set(quirks)) == 8
    assert [one.id for one in table.do("enlist", candidate=3).sheet().traits] == [quirks[3]]
    assert [one.quirk for one in Tabletop().view().candidates] == [None] * 8


def test_a_seal_offers_three_themes_and_the_party_says_who_gets_the_boon():
    table = Built(hero(), hero("warrior")).with_boons("heavy_hand").scene("seal")
    assert table.prompt == "seal_boon"
    assert [BOONS[name].theme == "shoving" for name in offered(table)] == [True, False, False]
    assert len({BOONS[name].theme for name in offered(table)}) == 3
    assert offered(table.saved_and_loaded()) == offered(table)
    boon = next(name for name in offered(table) if BOONS[name].is_personal and not BOONS[name].never)
    assert table.do("boon", boon=boon).do("done").prompt == "seal_boon"
    table.do("boon", boon=boon).do("bestow", to=table.heroes[1])
    assert ([one.id for one in table.sheet(1).traits], table.prompt) == ([boon], "travelling")


def test_every_third_level_offers_one_and_no_other_does():
    table = Built(hero("warrior"))
    assert table.award(4000).prompt == "travelling"
    assert to_the_boon(table.award(1500)).prompt == "level_boon"
    assert table.do("boon").award(3500).prompt == "travelling"
    assert to_the_boon(Built(hero("warrior"), boons="off").award(LEVEL_3)).prompt == "travelling"


@pytest.mark.parametrize("battles", ["field", "cards"])
def test_what_is_offered_is_new_allowed_and_playable(battles):
    table = Built(hero("mage"), battles=battles).award(15_000)
    held = []
    while to_the_boon(table).prompt == "level_boon":
        themes = Counter(BOONS[name].theme for name in held)
        assert len(offered(table)) == 3
        for name, boon in ((name, BOONS[name]) for name in offered(table)):
            assert name not in held and "mage" not in boon.never and boon.after <= themes[boon.theme]
            assert battles == "field" or not boon.needs_the_field
        held.append(offered(table)[0])
        table.do("boon")
    assert len(held) == 12 // 3


def test_the_sixth_curse_offers_two_and_the_ninth_heals_nobody():
    cursed, plain = (table.wound(table.hero, 1).scene("seal") for table in (Built(curse="9"), Built(curse="5")))
    assert (len(offered(cursed)), cursed.rp(), len(offered(plain)), plain.rp()) == (2, 1, 3, 20)


@pytest.mark.parametrize("kind", ["warrior", "mage", "kron"])
def test_a_find_suits_its_finder_and_a_cursed_one_has_two_gifts(kind):
    table = Built(hero(kind))
    for number in range(20):
        table.arrange(lambda world, number=number: give_find(world, Stream("finds", str(number)), is_cursed=number % 2))
    for number, ((item, goods), shown) in enumerate(zip(party_items(table.world), table.sheet().items, strict=True)):
        found = [one for _, one in properties_of(table.world, item)]
        assert [one.is_curse for one in found] == ([False, False, True] if number % 2 else [False])
        assert all(goods.sort in one.sorts for one in found)
        assert not not_for_class(table.world, table.hero, shown.kind)


def test_a_seal_leaves_a_find_only_with_boons():
    assert [len(item.properties) for item in Built(hero()).scene("seal").sheet().items] == [1]
    assert Built(hero(), boons="off").scene("seal").sheet().items == []


def test_a_find_is_declined_in_russian():
    table = Built().with_find("embers")
    assert table.session.rules.catalogue.phrase(table.sheet().items[0].name, "ru", "acc") == "короткий меч с искрой"


@pytest.mark.parametrize("seed", ["1", "2", "three"])
def test_a_colour_tells_the_family_a_smell_the_grade_and_the_two_the_drink(seed):
    looks, draughts = bottle_looks(CONTENT, seed), CONTENT[Draught]
    assert len(set(looks.values())) == len(bottle_kinds(CONTENT))
    for first, one in draughts.items():
        for second, other in draughts.items():
            assert (looks[first].colour == looks[second].colour) == (one.family == other.family)
            assert (looks[first].smell == looks[second].smell) == (one.grade == other.grade)
    assert looks != bottle_looks(CONTENT, seed + "0")


def test_drinking_one_names_its_like_and_gives_clues_to_others():
    table = Built(hero("elf", "bottle_18", "bottle_18", "bottle_12", "bottle_14"))
    table.do("drink", item=table.item("bottle_18"))
    twin, same_colour, same_smell = table.sheet().items
    assert (twin.kind, same_colour.kind, same_smell.kind) == ("bottle_18", None, None)
    assert table.offer("drink", item=twin.id).warning is None
    assert table.say(same_colour.detail).endswith("Of the same colour: ox's draught.")
    assert table.say(same_smell.detail).endswith("Of the same smell: ox's draught.")
    table.arrange(lambda world: add_item(world, table.hero, "bottle_18"))
    assert table.sheet().items[-1].kind == "bottle_18"


def test_without_boons_a_bottle_is_a_number_and_names_no_other():
    table = Built(hero("elf", "bottle_18", "bottle_18"), boons="off").do("drink")
    assert [(item.kind, item.colour) for item in table.sheet().items] == [(None, None)]


def test_a_bad_bottle_costs_a_hazard_its_turn():
    table = Built(hero("elf", "bottle_2"), hero()).on("21.a", dummy())
    assert table.do("throw", HIT).is_stunned()


def test_a_classs_own_choice_on_the_road_wearies_and_then_hurts():
    table = Built(hero("dwarf", rp=21))
    road = table.world.get(table.the(Whereabouts).stop, Stop).roads[0]
    table.arrange(lambda world: world.set(ROOT, Whereabouts(road)))
    table.arrange(lambda world: begin_encounter(world, "near_turnip"))
    assert "wearying" in table.offer("choose", option=1).tags
    assert [one.id for one in table.do("choose", option=1).sheet().traits] == ["weary"]
    table.arrange(lambda world: world.despawn(world.keyed("counter:near.turnip")))
    table.arrange(lambda world: begin_encounter(world, "near_turnip"))
    assert table.do("choose", option=1).rp() == 21 - 7
    assert table.scene("seal").sheet().traits == []


def test_a_choice_is_tagged_by_what_it_does_to_the_partys_name():
    table = Built().arrange(lambda world: begin_encounter(world, "near_bun"))
    assert ["cruel" in choice.tags for choice in table.offers("choose")] == [False, False, True, False]


@pytest.mark.parametrize("seed", map(str, range(6)))
def test_one_command_makes_five_armed_heroes_with_their_own_coins(seed):
    table = Tabletop(seed=seed, boons="on")
    open_classes = [set(one.classes) for one in table.view().candidates]
    lineup = best_lineup(table.world)
    assert all(kind in open_classes[number] for number, kind in lineup)
    table.do("muster")
    rolled = sum(roll.total for roll in table.rolls("coins"))
    assert table.coins() == rolled - table.told("news.paid")[0].args["n"] >= 25
    assert [{"armour", "melee"} <= {one.sort for one in sheet.items if one.worn} for sheet in table.view().party] == [
        True
    ] * 5
    assert table.prompt == "choosing"
