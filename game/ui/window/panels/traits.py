"""Quirks, boons and burdens: a line for each, a strip of their icons, and the cards of the boons on offer."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.colours import Colour
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, wrap
from game.client.model import HeroView, TraitView, View
from game.ui.window.look import pictures
from game.ui.window.look.palette import BAD, BOON_THEMES, COOL, THEME
from game.ui.window.shell import Shell

ICON_COLUMNS, ICON_ROWS = 4, 2
WIDEST_CARD, TALLEST_CARD, TALLEST_CARD_ICON = 34, 21, 7


def trait_ink(trait: TraitView) -> Colour:
    if trait.sort == "boon":
        return BOON_THEMES.get(trait.theme, THEME.accent)
    return COOL if trait.sort in ("quirk", "property") and not trait.is_curse else BAD


def trait_line(shell: Shell, trait: TraitView) -> Line:
    return [Span(f"{shell.say(trait.name)}. ", trait_ink(trait), True), Span(shell.say(trait.about), THEME.ink)]


def traits_in_play(hero: HeroView) -> list[TraitView]:
    """Return a hero's own traits, and the properties of what they have in use."""
    return [*hero.traits, *(one for item in hero.items if item.worn for one in item.properties)]


def draw_icons(shell: Shell, canvas: Canvas, rect: Rect, traits: Sequence[TraitView]) -> None:
    """Draw as many icons as have room in a row, each with its words for a tip."""
    for place, trait in enumerate(traits[: rect.width // (ICON_COLUMNS + 1)]):
        area = Rect(rect.x + place * (ICON_COLUMNS + 1), rect.y, ICON_COLUMNS, ICON_ROWS)
        canvas.picture(area, pictures.icon, shell.gallery, (trait.icon, "spell"))
        if canvas.is_pointed_at(area):
            canvas.tip = [trait_line(shell, trait)]


def draw_boons_on_offer(
    shell: Shell, canvas: Canvas, rect: Rect, view: View, marked: str | None, pick: Callable[[str], object]
) -> None:
    """Draw a card for each boon, and under them what the party has of each theme."""
    boons, held = view.boons_on_offer, [trait for hero in view.party for trait in hero.traits if trait.sort == "boon"]
    counts, themes = Counter(one.theme for one in held), {one.theme: one for one in held}
    tally = [
        Span(f"  {shell.phrase(themes[theme].theme_name or themes[theme].name)} ×{count}", trait_ink(themes[theme]))
        for theme, count in counts.most_common()
    ]
    foot_lines = wrap([Span(shell.word("boons.held"), THEME.dim), *tally], rect.width - 2) if held else []
    width = min(WIDEST_CARD, rect.width // len(boons))
    block = rect.centred(rect.width, min(rect.height, TALLEST_CARD + len(foot_lines) + 1))
    cards, foot = block.split_rows(block.height - len(foot_lines))
    cards = cards.centred(width * len(boons), cards.height)
    for place, boon in enumerate(boons):
        card = Rect(cards.x + place * width, cards.y, width, cards.height - bool(held))
        _draw_card(shell, canvas, card, boon, is_marked=boon.id == marked or canvas.is_pointed_at(card))
        canvas.spots.append(Spot(card, partial(pick, boon.id)))
    canvas.write_lines(foot, foot_lines, "centre")


def _draw_card(shell: Shell, canvas: Canvas, rect: Rect, boon: TraitView, *, is_marked: bool) -> None:
    canvas.picture(rect, pictures.card, shell.gallery, "marked" if is_marked else "plain")
    inside = rect.inset(2, 1)
    lines = [
        *wrap([Span(shell.say(boon.name), THEME.bright, True)], inside.width),
        [Span(shell.phrase(boon.theme_name) if boon.theme_name else "", trait_ink(boon))],
        (),
        *wrap([Span(shell.say(boon.about), THEME.ink)], inside.width),
    ]
    # Icons are of one size while the words have room.
    picture, words = inside.split_rows(max(min(TALLEST_CARD_ICON, inside.height - len(lines)), 0))
    canvas.picture(picture, pictures.icon, shell.gallery, (boon.icon, "spell"))
    canvas.write_lines(words, lines, "centre")
