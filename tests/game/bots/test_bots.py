"""What the careful bot makes of its view, and what it finds at the top of the last castle."""

import pytest
from tabletop import Tabletop, hazard, hero, rules

from engine import Text, text
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from engine.turns.dice import Stream
from engine.turns.news import News
from game.bots import HABITS
from game.bots.careful import Habits
from game.bots.careful.choosing import Chooser
from game.bots.careful.exploring import Explorer
from game.bots.careful.fighting import fight
from game.bots.careful.habits import RulebookTables
from game.bots.careful.heroes import tend
from game.bots.careful.travelling import Traveller
from game.rules.items.loot import give_to_party

STOPPERS = ("warrior", "elf", "kron", "dwarf")


def told(table, passage, **counters):
    def begin(world):
        for name, value in counters.items():
            set_counter(world, name, value)
        world.push(Scene(passage))

    return table.arrange(begin)


@pytest.mark.parametrize(
    "line_at",
    [
        lambda _: News("gain", text("news.companion", hazard=Text("troll"))),
        lambda step: News("gain", text("news.coins", n=step)),
        lambda step: News("gain", text("news.xp", hero=Text(f"hero {step}"), xp=1)),
        lambda step: News("journal", text("news.quest", entry=Text(f"entry {step % 2}"))),
        lambda _: News("story", Text("the same words")),
    ],
)
def test_a_castle_that_only_repeats_itself_is_given_up(line_at):
    view = Tabletop(hero()).enter().view()
    view.prompt.choices = [choice for choice in view.prompt.choices if choice.command["do"] == "walk"]
    explorer = Explorer(Habits())
    for step in range(1000):
        explorer.hear(line_at(step))
        if explorer.next_step(view, may_start_round=True) is None:
            break
    assert step > 0
    assert explorer.has_given_up


def test_a_choice_for_a_class_is_tried_first():
    view = told(Tabletop(hero("dwarf")), "ogre_court.wheel").view()
    assert [choice.command["option"] for choice in view.prompt.choices if "knack" in choice.tags] == [0]
    for seed in "abcde":
        assert Chooser(Stream(seed, "bot"), Habits()).choose(view, [], is_bold=False).command["option"] == 0


def test_a_choice_that_cost_blood_waits_until_the_others_have_been_tried_twice():
    view, chooser = told(Tabletop(hero("warrior")), "statue_garden.rhyme").view(), Chooser(Stream("a", "bot"), Habits())
    bitter = chooser.choose(view, [], is_bold=False)
    chooser.note_harm()
    later = [chooser.choose(view, [], is_bold=False) for _ in range(2 * (len(view.prompt.choices) - 1))]
    assert bitter not in later


def test_full_healing_is_kept_for_whoever_is_badly_hurt():
    table, tables = Tabletop(hero(), hero()), RulebookTables.of(rules().content)
    table.arrange(lambda world: give_to_party(world, "bottle_8", named="bottle_8"))
    assert tend(table.wound(table.hero, 11).view(), tables) is None
    table.wound(table.heroes[1], 2)
    while command := tend(table.view(), tables):
        table.session.apply(command, "player")
    assert [table.rp(one) for one in table.heroes] == [11, 20]


@pytest.mark.parametrize(("spells", "blow", "is_cast"), [("rest", 1, True), ("once", 1, False), ("once", 9, True)])
def test_spells_that_never_come_back_are_kept_for_the_worst_fights(spells, blow, is_cast):
    table = Tabletop(hero("mage", rp=40, spells=["lightning"]), spells=spells, rest="inn", death="temple")
    table.wound(table.hero, 20).fight(hazard(blows=[(blow, blow + 1)]))
    assert (
        fight(table.view(), RulebookTables.of(rules().content), Habits(), may_flee=False)["do"] == "cast"
    ) == is_cast


@pytest.mark.parametrize("missing", [None, *STOPPERS])
def test_each_of_four_classes_stops_one_bite_of_the_dark(missing):
    table = Tabletop(hero("mage"), *(hero(kind) for kind in STOPPERS if kind != missing))
    assert len(told(table, "black_castle.first_bite").told("news.wounded")) == (missing is not None)


@pytest.mark.parametrize(("dark", "rp"), [(1, 20), (2, 5)])
def test_the_ray_on_the_steps_heals_until_the_wells_go_black(dark, rp):
    table = Tabletop(hero())
    assert told(table.wound(table.hero, 5), "black_castle.chink", dark=dark).rp() == rp


def test_a_temple_that_asks_more_than_is_printed_is_not_sought_again_with_the_same_coins():
    table = Tabletop(hero(coins=250), hero(), death="temple", curse="4")
    table.fell(table.heroes[1])
    traveller = Traveller(RulebookTables.of(rules().content), HABITS["careful"])
    assert traveller.needs(table.view()) == ["temple"]
    assert traveller.at_temple(table.scene("temple").view()) is None
    assert (traveller.temple_price, traveller.needs(table.view())) == (3 * 100, [])
