"""The heroes side by side, each with a portrait."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, shortened, wrap
from game.client.model import HeroView, Number
from game.ui.window.battle.damage import Damage, draw_badges, draw_fighter
from game.ui.window.look import pictures
from game.ui.window.look.heroes import look_of_hero
from game.ui.window.look.icons import CROSS, CROWN
from game.ui.window.look.palette import BAD, COOL, THEME
from game.ui.window.panels.hero_facts import in_brief
from game.ui.window.panels.turns import seat_colour, seat_mark
from game.ui.window.shell import Shell

CARD_HEIGHT, WIDEST_CARD, FIGURES_WIDTH = 6, 20, 5


def party_height(shell: Shell, party: Sequence[HeroView], width: int) -> int:
    return CARD_HEIGHT + len(_states(shell, party, width)) if party else 0


def draw_party(
    shell: Shell,
    canvas: Canvas,
    rect: Rect,
    party: Sequence[HeroView],
    damage: Damage,
    clicked: Callable[[int], object],
) -> None:
    if not party:
        return
    canvas.fill(rect, THEME.panel)
    cards, foot = rect.split_rows(CARD_HEIGHT)
    width = min(WIDEST_CARD, (rect.width + 1) // len(party))
    left = rect.x + (rect.width + 1 - width * len(party)) // 2
    is_shared = len({hero.seat for hero in party}) > 1
    for index, hero in enumerate(party):
        card = Rect(left + index * width, cards.y, width - 1, cards.height)
        if hero.is_acting or canvas.is_pointed_at(card):
            canvas.fill(card, THEME.selected)
        _draw_hero(shell, canvas, card, hero, damage.get(hero.id, 0))
        if is_shared:
            draw_seat_tag(shell, canvas, card, hero)
        canvas.spots.append(Spot(card, partial(clicked, index)))
        if canvas.is_pointed_at(card):
            canvas.tip = in_brief(shell, hero)
    canvas.write_lines(foot.inset(1), _states(shell, party, rect.width))


def draw_seat_tag(shell: Shell, canvas: Canvas, card: Rect, hero: HeroView) -> None:
    tag = Rect(card.x, card.y, 1, 1)
    canvas.fill(tag, seat_colour(hero.seat))
    canvas.write(tag, [Span(seat_mark(shell, hero.seat), THEME.paper, True)])


def draw_rp(shell: Shell, canvas: Canvas, rect: Rect, rp: Number, most: Number) -> None:
    canvas.picture(rect, pictures.bar, shell.gallery, max(0, min(1, rp / most)) if most else 0)
    canvas.write(rect, [Span(shell.word("out_of", part=rp, whole=most), THEME.bright, True)], "centre")


def _draw_hero(shell: Shell, canvas: Canvas, rect: Rect, hero: HeroView, lost: Number) -> None:
    top, foot = rect.split_rows(-2)
    face, beside = top.split_columns(-FIGURES_WIDTH)
    draw_fighter(shell, canvas, face, look_of_hero(shell, hero), not hero.fallen, lost)
    draw_badges(shell, canvas, face, hero.badges)
    ink = THEME.faint if hero.fallen else THEME.ink
    mark = Span(CROSS, BAD) if hero.fallen else Span(CROWN * hero.is_leader, THEME.accent)
    canvas.write(beside, [Span("▶ " * hero.is_acting, THEME.accent), mark], "right")
    figures = {"level": str(hero.level), "ac": shell.word("number", n=hero.ac), "coins": _coins(hero)}
    for row, (name, value) in enumerate(figures.items(), 1):
        canvas.write(beside.row(row), [Span(shell.word(f"column.{name}"), THEME.faint)])
        canvas.write(beside.row(row), [Span(value, ink)], "right")
    # A typed name may be longer than any card, and the tip has it whole.
    name_line = shortened([Span(shell.say(hero.name), ink if hero.fallen else THEME.bright, True)], foot.width)
    canvas.write(foot, name_line, "centre")
    draw_rp(shell, canvas, foot.row(1), hero.rp, hero.max_rp)


def _coins(hero: HeroView) -> str:
    coins = hero.coins + hero.conjured_coins
    return str(coins) if coins < 10_000 else f"{coins // 1000}k"


def _states(shell: Shell, party: Sequence[HeroView], width: int) -> list[Line]:
    spans = [
        Span(f"{shell.say(hero.name)}: {', '.join(map(shell.phrase, hero.status))}.  ", BAD if hero.fallen else COOL)
        for hero in party
        if hero.status
    ]
    return wrap(spans, width - 2) if spans else []
