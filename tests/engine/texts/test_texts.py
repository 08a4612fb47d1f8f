"""Plurals, cases and genders."""

import pytest

from engine import Text, text
from engine.texts.catalogue import GRAMMAR, Catalogue

WORDS = Catalogue(
    {
        "ru": {
            "#plural": "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2",
            "decimal_mark": ",",
            "coins": "{n} {n:монета|монеты|монет}",
            "fell": "{who} {who:пал|пала|пало|пали} от {by:gen}",
            "jaw": "челюсть",
            "jaw#gender": "f",
            "jaw#gen": "челюсти",
        },
        "en": {"mods": "only in English"},
    }
)


@pytest.mark.parametrize(
    ("n", "said"), [(1, "1 монета"), (3, "3 монеты"), (11, "11 монет"), (21, "21 монета"), (0.5, "0,5 монеты")]
)
def test_russian_has_three_plurals(n, said):
    assert WORDS.render(text("coins", n=n), "ru") == said


def test_a_name_carries_its_gender_and_cases():
    assert WORDS.render(text("fell", who=Text("jaw"), by=Text("jaw")), "ru") == "Челюсть пала от челюсти"


def test_typed_text_is_never_read_as_a_wording():
    assert WORDS.render(text("fell", who="{by}", by="x"), "ru") == "{by} пал от x"


def test_a_text_with_one_language_shows_in_that_one():
    assert WORDS.render(Text("mods"), "ru") == "Only in English"


def test_an_excerpt_carries_the_rules_that_make_forms():
    words = Catalogue({"en": {"#the": "the {name}", "fell": "{who:the} falls", "jaw": "jaw", "other": "unused"}})
    excerpt = Catalogue(words.excerpt([GRAMMAR, "fell", "jaw"]))
    assert excerpt.render(text("fell", who=Text("jaw")), "en") == "The jaw falls"
