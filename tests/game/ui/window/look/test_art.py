"""Everything in the base game has a picture of its own, and a bad drawing is refused in clear words."""

import numpy as np
import pytest

from game.client.content.art import Icon, Palette, Plate, Portrait, Sprite
from game.client.model import LookView
from game.rules.castle.content import Adventure
from game.rules.combat.content import Card
from game.rules.heroes.content import HeroClass
from game.rules.items.content import Goods
from game.rules.land.content import Appearance, WrittenSettlement
from game.rules.magic.content import Spell
from game.session.game_session import rules_with
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.ink_look import as_print
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME


@pytest.fixture(scope="module")
def content():
    return rules_with().content


@pytest.mark.parametrize(
    ("art", "subjects"),
    [
        (Portrait, (Card, HeroClass)),
        (Sprite, (Appearance, Adventure, WrittenSettlement)),
        (Palette, (Adventure,)),
        (Plate, (Adventure, WrittenSettlement)),
    ],
)
def test_everything_has_its_own(content, art, subjects):
    names = {name for subject in subjects for name in content[subject]} - {"void"}
    assert names - content[art].keys() == set()


def test_no_two_portraits_are_alike(content):
    assert len({portrait.drawing for portrait in content[Portrait].values()}) == len(content[Portrait]) > 100


def test_every_item_has_an_icon(content):
    assert [name for name, goods in content[Goods].items() if not {name, goods.sort} & content[Icon].keys()] == []


@pytest.mark.parametrize("look", ["colour", "ink"])
def test_every_spell_has_an_icon_unlike_the_others(content, look):
    names = ["spell", *(f"spell_{name}" for name in content[Spell])]
    assert set(names) - content[Icon].keys() == set()
    gallery = Gallery(content, look)
    assert len({gallery.icon(name).tobytes() for name in names}) == len(names) > 40


@pytest.mark.parametrize("look", ["colour", "ink", "letters"])
def test_a_mods_card_with_no_picture_shows_its_letter(content, look):
    pixels = Gallery(content, look).portrait(LookView(("no_such_card",), "W", "#ff0000", None))
    assert 0 < np.count_nonzero(pixels[..., 3]) < pixels[..., 3].size


@pytest.mark.parametrize(
    ("drawing", "complaint"),
    [("K" * 16, "has 1 rows"), ("K" * 15 + f" {'K' * 16}" * 15, "row 1"), (f" {'@' * 16}" * 16, "no ink is named '@'")],
)
def test_a_bad_drawing_is_refused(drawing, complaint):
    assert complaint in " ".join(message for _, message in Sprite((drawing,)).mistakes())


def contrast(one, other):
    """As the Web Content Accessibility Guidelines define it."""
    shares = np.array([one, other]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("ink", [THEME.dim, THEME.ink, THEME.bright, THEME.accent, GOOD, BAD, COOL])
@pytest.mark.parametrize("ground", [THEME.paper, THEME.panel, THEME.selected])
def test_text_is_legible_in_colour_and_in_ink(ink, ground):
    assert min(contrast(ink, ground), contrast(*as_print(np.array([ink, ground], np.uint8)))) >= 4
