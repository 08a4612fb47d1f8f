"""Every written castle has notes for the GM, and the book prints them."""

import pytest

from game.rules.castle.content import Adventure, easiest_first
from game.session.game_session import rules_with

LANGUAGES = ("en", "ru")
MOST_WORDS = 140


def notes_of(site, language):
    rules = rules_with()
    return [rules.catalogue.wording[language][note] for note in rules.content[Adventure][site].notes]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_written_castle_has_short_notes(language):
    for site in rules_with().content[Adventure]:
        notes = notes_of(site, language)
        assert 3 <= len(notes) <= 4, site
        assert len(" ".join(notes).split()) <= MOST_WORDS, site


@pytest.mark.parametrize(("language", "heading"), [("en", "Before you run it"), ("ru", "Прежде чем вести")])
def test_the_book_prints_them_at_the_head_of_each_chapter(printed, language, heading):
    book = printed(language=language)
    overviews = [book.read(div) for div in book.root.iterfind(".//section[@class='castle']/div[2][@class='overview']")]
    sites = easiest_first(rules_with().content)
    assert overviews == [" ".join([heading, *notes_of(site, language)]) for site in sites]


def test_a_castle_of_the_wild_land_has_them_too(printed):
    assert " ".join(notes_of("thin_ice", "en")) in printed(adventure="thin_ice").words


def test_a_castle_without_notes_has_no_heading(printed):
    assert "Before you run it" not in printed(adventure="wild").words
