"""A hero in words and figures, for the sheet, the shop and the tip."""

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, wrap_all
from engine.window.widgets.scroll import Scroll
from game.client.model import HeroView, ItemView, QualityView, SpellView
from game.ui.window.look import pictures
from game.ui.window.look.heroes import look_of_hero
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.panels.traits import trait_ink
from game.ui.window.shell import Shell

LEFT_WIDTH, NAME_WIDTH, PORTRAIT_ROWS = 30, 16, 7


def modifier(shell: Shell, quality: QualityView) -> Span:
    text = shell.word("signed", n=quality.modifier) if quality.modifier else ""
    return Span(text, GOOD if quality.modifier > 0 else BAD)


def xp_figure(shell: Shell, hero: HeroView) -> str:
    return shell.word("out_of", part=hero.xp, whole=hero.next_level_xp) if hero.next_level_xp else str(hero.xp)


def figures(shell: Shell, hero: HeroView) -> dict[str, str]:
    """Return a hero's figures by their names. Conjured coins stand after the real ones, with a star."""
    word = shell.word
    low, high = hero.damage
    return {
        word("sheet.rp"): word("out_of", part=hero.rp, whole=hero.max_rp),
        word("sheet.ac"): word("number", n=hero.ac),
        word("sheet.hit"): word("signed", n=hero.hit_bonus),
        word("sheet.damage"): word("range", low=low, high=high),
        word("sheet.coins"): f"{hero.coins}" + f"+{hero.conjured_coins}*" * bool(hero.conjured_coins),
        word("sheet.capacity"): str(hero.capacity),
    }


def in_brief(shell: Shell, hero: HeroView, *, with_traits: bool = True) -> list[Line]:
    facts = figures(shell, hero) | {shell.word("sheet.xp"): xp_figure(shell, hero)}
    return [
        [Span(shell.say(hero.name), THEME.bright, True)],
        [Span(shell.word("sheet.class", hero_class=hero.class_name, level=hero.level), THEME.ink)],
        *(_fact(name, value) for name, value in facts.items()),
        *([Span(shell.say(text), COOL)] for text in hero.status),
        *(
            [Span(shell.say(trait.name), trait_ink(trait))]
            for trait in hero.traits
            if with_traits and trait.sort != "state"
        ),
    ]


def item_name(shell: Shell, item: ItemView) -> str:
    return shell.say(item.name) + f" ×{item.count}" * (item.count > 1)


def uses(spell: SpellView) -> Span:
    return Span("∞" if spell.uses is None else f"×{spell.uses}", THEME.accent)


def item_lines(shell: Shell, hero: HeroView) -> list[Line]:
    items: list[Line] = [
        [
            Span("● " if item.worn else "  ", THEME.accent),
            Span(item_name(shell, item), THEME.bright),
            Span(f"  {shell.phrase(item.detail)}" if item.detail else "", THEME.dim),
        ]
        for item in hero.items_worn_first
    ]
    heading = [Span(shell.word("things"), THEME.accent, True), Span(f"  {shell.word('sheet.worn')}", THEME.faint)]
    conjured: list[Line] = [[Span(f"  * {shell.word('sheet.conjured')}", THEME.dim)]] * bool(hero.conjured_coins)
    return [heading, *(items or _nothing(shell)), *conjured]


def spell_lines(shell: Shell, hero: HeroView) -> list[Line]:
    spells: list[Line] = [
        [Span(f"  {shell.say(spell.name)} ", THEME.bright), uses(spell), Span(f"  {shell.say(spell.about)}", THEME.dim)]
        for spell in hero.spells
    ]
    return [[Span(shell.word("spells"), THEME.accent, True)], *(spells or _nothing(shell))]


def draw_hero(shell: Shell, canvas: Canvas, rect: Rect, hero: HeroView, scroll: Scroll) -> None:
    """Draw the figures, things and spells of the hero who is shopping or picking a spell."""
    left, right = rect.split_columns(LEFT_WIDTH)
    scores = [
        [*_fact(shell.say(quality.name), f"{quality.score:<3}"), modifier(shell, quality)] for quality in hero.qualities
    ]
    lines = wrap_all((*in_brief(shell, hero, with_traits=False), (), *scores), left.width - 1)
    face, left = left.split_rows(max(0, min(PORTRAIT_ROWS, left.height - len(lines))))
    canvas.picture(face.split_columns(-6)[0], pictures.portrait, shell.gallery, look_of_hero(shell, hero), "well")
    canvas.write_lines(left, lines)
    texts = [*item_lines(shell, hero), (), *spell_lines(shell, hero)]
    scroll.draw(canvas, right, wrap_all(texts, right.width - 2, hang=4))


def _nothing(shell: Shell) -> list[Line]:
    return [[Span(f"  {shell.word('sheet.nothing')}", THEME.faint)]]


def _fact(name: str, value: str) -> Line:
    return [Span(f"{name} ".ljust(NAME_WIDTH), THEME.dim), Span(value, THEME.bright, True)]
