"""Every text has both languages, and the font has every letter of them."""

import re
from pathlib import Path

import pytest

from engine.texts.catalogue import parse_wording
from game.rules.land.content import Appearance
from game.session.game_session import rules_with
from game.ui.window.look.typeface import TYPEFACE

PROJECT = Path(__file__).parents[4]


@pytest.fixture(scope="module")
def wording():
    return rules_with().catalogue.wording


def test_every_text_has_both_languages_with_the_same_arguments(wording):
    english, russian = ({key for key in wording[language] if "#" not in key} for language in ("en", "ru"))
    assert english == russian
    # A sentence of the book may name the hero in one language only.
    arguments = {
        key: [{part[1] for part in parse_wording(wording[one][key])} - {None, "hero"} for one in wording]
        for key in english
    }
    assert [key for key, (first, second) in arguments.items() if first != second] == []


def test_every_text_that_the_code_names_exists(wording):
    named = set()
    for file in (PROJECT / "game").rglob("*.py"):
        code, front_end = file.read_text("utf-8"), "terminal" if file.parent.name == "terminal" else "ui"
        named.update(re.findall(r'\b[Tt]ext\(\s*"([a-z_.]+)"', code))
        named.update(f"{front_end}.{key}" for key in re.findall(r'word\(\s*"([a-z_.]+)"', code))
    assert len(named) > 300
    assert named - wording["en"].keys() == set()


def test_the_font_has_the_letter_of_every_look():
    glyphs = {glyph for look in rules_with().content[Appearance].values() for glyph in look.glyph}
    assert [glyph for glyph in glyphs if not glyph.isspace() and not TYPEFACE.has(glyph)] == []


def test_the_font_has_every_letter(wording):
    letters = {letter for table in wording.values() for words in table.values() for letter in words}
    assert [letter for letter in letters if not letter.isspace() and not TYPEFACE.has(letter)] == []
