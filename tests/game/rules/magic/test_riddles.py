"""Section 10: the bot GM's adviser answers a castle's riddles and says where its seal lies."""

from dataclasses import replace

import pytest
from tabletop import Tabletop, hero, rules

from engine import Text
from engine.packs.content_types import values_in
from engine.scenes.counters import counter
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Choices, Passage
from game.rules.castle.components import Room
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.gm.components import Advising
from game.rules.magic.adviser import bot_answer
from game.rules.magic.riddles import SEAL, Riddle, room_of_seal

SEALS = {
    "toll_fort": "strongroom", "old_mill": "stones", "honey_cloister": "sanctum", "fair_town": "clock",
    "drowned_town": "belfry", "moon_village": "pool", "statue_garden": "lawn", "alchemist_tower": "roof",
    "besieged_keep": "hall", "bone_abbey": "crypt", "ogre_court": "table", "mirror_palace": "throne",
    "underground_castle": "spire", "dragon_peak": "crown", "black_castle": None,
}  # fmt: skip


def inside(site, *items, seed="1", **options):
    def enter(world):
        enter_castle(world, site)
        while scene := world.nearest(Scene):
            world.drop(scene[0])

    return Tabletop(hero("elf", *items), seed=seed, **options).arrange(enter)


def at_the_kings_riddle(*items, **options):
    return inside("ogre_court", *items, **options).arrange(lambda world: world.push(Scene("ogre_court.first")))


def words(text, language="en"):
    return rules().catalogue.phrase(text, language)


def asked(table):
    return [offer.command["riddle"] for offer in table.offers("ask_riddle")]


def test_the_advisers_answer_wins_the_riddle_unless_it_is_the_one_lie_in_six():
    won = 0
    for seed in map(str, range(12)):
        table = at_the_kings_riddle("adviser", seed=seed)
        answers = [table.do("ask_riddle").told("news.adviser_answers")[0].args["answer"] for _ in range(2)]
        assert answers[0] == answers[1]
        is_lie = bot_answer(table.world, Advising(None, riddle="ogre_court_first")).is_lie
        choice = next(one for one in table.offers("choose") if words(answers[0]) in words(one.label))
        assert bool(counter(table.do(**choice.command).world, "ogre_court.solved_1")) != is_lie
        won += not is_lie
    assert 8 <= won < 12


def test_a_riddle_is_offered_only_where_it_is_posed_and_only_with_an_adviser():
    assert asked(at_the_kings_riddle("adviser")) == ["ogre_court_first"]
    assert asked(at_the_kings_riddle()) == []
    assert asked(inside("ogre_court", "adviser")) == [SEAL]
    assert asked(Tabletop(hero("elf", "adviser"))) == []


def test_a_riddle_of_the_whole_castle_waits_until_its_room_is_visited():
    table = inside("mirror_palace", "adviser")
    assert asked(table) == [SEAL]
    hall = table.world.keyed("room:mirror_palace/hall")
    table.arrange(lambda world: world.set(hall, replace(world.get(hall, Room), is_visited=True)))
    assert asked(table) == [SEAL, "mirror_palace_real"]


@pytest.mark.parametrize("name", rules().content[Riddle])
def test_a_riddle_has_an_answer_for_every_seed_and_a_place_to_be_asked(name):
    content = rules().content
    riddle = content[Riddle][name]
    adventure = content[Adventure][riddle.adventure]
    assert riddle.answers.keys() == set(adventure.twists[riddle.twist])
    if riddle.passage:
        assert any(isinstance(verb, Choices) for verb, _ in values_in(content[Passage][riddle.passage]))
    else:
        assert riddle.room in adventure.rooms


def test_the_seal_of_each_castle_lies_where_its_story_has_it():
    assert {site: room_of_seal(rules().content, site) for site in SEALS} == SEALS


def test_the_adviser_names_the_room_of_the_seal_until_it_is_taken():
    table = Tabletop(hero("elf", "adviser"), seed="1").enter().do("ask_riddle")
    assert words(table.news[0].text).startswith('"Where does the seal lie?" "Closet, to the ')
    assert asked(table.scene("seal")) == []


def test_a_lie_about_the_seal_names_another_room_and_keeps_to_it():
    tables = (Tabletop(hero("elf", "adviser"), seed=str(seed)).enter() for seed in range(40))
    table = next(one for one in tables if bot_answer(one.world, Advising(None, riddle=SEAL)).is_lie)
    told = [table.go_to(room).do("ask_riddle").news[0].text.args["answer"].args["room"] for room in ("porch", "vault")]
    assert told[0] == told[1] != Text(rules().content[Adventure]["trial"].rooms["closet"].name)


def test_a_person_who_is_game_master_is_shown_the_books_answer():
    table = at_the_kings_riddle("adviser", gm="person")
    table.session.apply({"do": "ask_riddle", "riddle": "ogre_court_first"}, "player")
    choices = table.session.view("gm").prompt.choices
    assert "gm.answer" not in [choice.command["do"] for choice in choices]
    by_the_book = next(one for one in choices if one.detail and one.detail.id.startswith("gm.book_says"))
    assert table.session.apply(by_the_book.command, "gm")[0].text.args["answer"] == by_the_book.detail.args["answer"]
