"""Articles, numbers and cases in the log, for every name that can come up."""

import re

import pytest
from tabletop import Tabletop, hero, rules

from engine import ROOT, Text, text
from game.rules.combat.content import Card
from game.rules.core.naming import counted
from game.rules.items.content import Goods
from game.rules.items.inventory import is_stacked
from game.rules.land.components import Arrival, Seals, Site, Whereabouts
from game.rules.land.content import Encounter
from game.rules.land.encounters import begin_encounter
from game.rules.magic.content import Spell


def said(message, language="en"):
    return rules().catalogue.render(message, language)


def card(name):
    return Text(rules().content[Card][name].name)


def item(name):
    return Text(rules().content[Goods][name].name)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("hazards.bandit.name", "The bandit falls."),
        ("hazards.trurl.name", "Trurl falls."),
        ("hazards.black_mage.name", "The Black Mage falls."),
        ("hazards.giant_bees.name", "The giant bees fall."),
        ("name.exit", "The way out falls."),
    ],
)
def test_a_name_has_an_article_unless_it_is_proper_or_has_one(name, line):
    assert said(text("news.slain", hazard=text("name.the", name=Text(name)))) == line


def test_no_wording_puts_its_own_article_before_a_name():
    wording = rules().catalogue.wording["en"]
    names = r"\b[Tt]he \{(item|hazard|target|actor|weapon|key|held|band)\b"
    assert [key for key, words in wording.items() if re.search(names, words)] == []


@pytest.mark.parametrize(
    ("n", "english", "russian"),
    [
        (1, "the sling shot", "пулю для пращи"),
        (3, "3 sling shots", "3 пули для пращи"),
        (10, "10 sling shots", "10 пуль для пращи"),
        (21, "21 sling shots", "21 пулю для пращи"),
    ],
)
def test_what_is_bought_agrees_with_its_number(n, english, russian):
    line = text("news.buys", hero="X", item=counted(item("sling_shot"), n), n=2)
    assert (said(line), said(line, "ru")) == (f"X buys {english} for 2 coins.", f"X покупает {russian} за 2 монеты.")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_card_and_every_stacked_ware_can_be_counted(language):
    names = [Text(one.name) for one in rules().content[Card].values() if one.number]
    names += [Text(one.name) for one in rules().content[Goods].values() if is_stacked(one) and one.price is not None]
    assert len(names) > 110
    assert [line for name in names if "×" in (line := said(counted(name, 5), language))] == []


def test_a_name_with_no_plural_is_still_counted():
    assert said(counted(Text("name.chest"), 3)) == "Chest ×3"


def test_one_of_a_plural_card_is_singular():
    bee = text("name.numbered", name=card("giant_bees"), n=2)
    assert said(text("news.slain", hazard=bee)) == "Giant bee 2 falls."
    assert said(text("news.slain", hazard=bee), "ru") == "Гигантская пчела 2 повержена."
    assert said(text("do.missile", target=bee), "ru") == "Выстрелить в гигантскую пчелу 2"
    assert said(counted(card("giant_bees"), 3), "ru") == "3 гигантские пчелы"


def test_a_preposition_fits_its_noun():
    targets = [text("name.the", name=card(name)) for name in ("lion", "hydra")]
    assert [said(text("do.missile", target=one), "ru") for one in targets] == [
        "Выстрелить во льва",
        "Выстрелить в гидру",
    ]


def test_other_ways_to_say_a_line_have_its_arguments():
    for wording in rules().catalogue.wording.values():
        others = [key for key in wording if re.search(r"#\d$", key)]
        assert others
        for key in others:
            first, other = (set(re.findall(r"\{(\w+)", wording[one])) for one in (key.partition("#")[0], key))
            assert first == other, key


@pytest.mark.parametrize("language", ["en", "ru"])
def test_nights_are_not_all_told_in_the_same_words(language):
    assert len({said(text("news.camp", day=day), language) for day in range(1, 9)}) > 2


def test_an_encounter_that_comes_again_opens_with_other_words():
    table, name = Tabletop(hero()), next(iter(rules().content[Encounter]))
    first, second = ([line.text for line in table.arrange(lambda w: begin_encounter(w, name)).news] for _ in range(2))
    assert (second[1].id, second[2]) == ("news.again", first[1])


def test_a_castle_that_has_lost_its_seal_is_not_introduced_again():
    def arrive(world):
        stop, site = next(iter(world.every(Site)))
        world.set(ROOT, Seals((site.adventure,)), Whereabouts(stop))
        world.push(Arrival(stop))

    assert [line.text.id for line in Tabletop(hero()).arrange(arrive).news if line.kind == "story"] == ["news.freed"]


def test_armour_is_put_on_and_a_weapon_taken_up():
    table = Tabletop(hero("warrior", "leather", "plate", "dagger", "spear"))
    lines = [table.do("equip", item=table.item(kind)).news[0].text for kind in ("plate", "spear")]
    assert [said(line, "ru").split(" ", 1)[1] for line in lines] == ["надевает латы.", "берёт в руки копьё."]


@pytest.mark.parametrize("roll", ["roll.hazard_hit", "roll.free_blow", "roll.shove"])
def test_a_roll_to_hit_names_no_deed_of_its_target(roll):
    assert said(text(roll, actor=card("goblur"), target="Бажен"), "ru").endswith(", цель — Бажен")


def test_a_plural_key_fits_in_the_plural():
    lines = [text("news.unlocked", key=item(name)) for name in ("magic_28", "keys")]
    assert [said(line, "ru") for line in lines] == [
        "К замку подходят сапоги-скороходы.",
        "К замку подходит набор ключей.",
    ]
    assert [said(line) for line in lines] == ["The seven-league boots fit the lock.", "The set of keys fits the lock."]


def test_no_russian_range_follows_a_preposition():
    """The text front end reads 1–6 aloud as «от 1 до 6»."""
    after_one = r"\b(по|на|за|до|из|от|при|через) (\d+–\d|\{low\}–|\{(span|spans|faces)\})"
    assert [key for key, words in rules().catalogue.wording["ru"].items() if re.search(after_one, words)] == []


def test_no_spell_is_called_a_spell_twice():
    lines = [said(text("news.casts", hero="X", spell=Text(one.name)), "ru") for one in rules().content[Spell].values()]
    assert [line for line in lines if line.lower().count("заклинание") != 1] == []


@pytest.mark.parametrize(("n", "words"), [(1, "ушёл уже 1 день"), (2, "ушло уже 2 дня"), (5, "ушло уже 5 дней")])
def test_a_verb_agrees_with_the_days_spent(n, words):
    assert said(text("news.days_inside", n=n), "ru") == f"На это место {words}."


def test_a_shop_says_that_it_is_the_hero_who_has_none():
    assert "герой" in said(Text("compare.none"), "ru")
