"""A battle: the hazards' cards, and the dice as they last fell."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.news import News
from engine.window.canvas import Canvas, Spot
from engine.window.colours import colour
from engine.window.geometry import Rect
from engine.window.prose import Line, Span, wrap
from game.ui.look.dice import SMALL_DICE, large_die
from game.ui.look.icons import CROSS
from game.ui.look.palette import BAD, COOL, GOOD, THEME
from game.ui.look.pictures import portrait
from game.ui.play.odds import result
from game.ui.play.party_panel import draw_rp
from game.ui.shell import Shell
from game.view.model import BattleView, FighterView
from game.view.prose import percent

NARROWEST_CARD, WIDEST_CARD = 24, 38
SMALL_CARD, TALLEST_CARD = 4, 10
TRAY_HEIGHT = 4
ROLL_WIDTH = 36


def draw_battle(
    shell: Shell,
    canvas: Canvas,
    rect: Rect,
    battle: BattleView,
    aimed_at: object,
    clicked: Callable[[FighterView], object],
) -> Rect:
    """Returns the room that is left under the cards. The more cards there are, the less each one says."""
    heading, rect = rect.split_rows(1)
    _draw_heading(shell, canvas, heading, battle)
    fighters = [*battle.hazards, *battle.allies]
    across = max(1, min(len(fighters), rect.width // NARROWEST_CARD))
    if len(fighters) > across * (rect.height // SMALL_CARD):
        fighters.sort(key=lambda fighter: not fighter.standing)
    down = max(1, math.ceil(len(fighters) / across))
    width = min(WIDEST_CARD, rect.width // across)
    wanted = SMALL_CARD + max((len(_notes(shell, fighter, width - 4)) for fighter in fighters), default=0)
    height = min(wanted, TALLEST_CARD, rect.height // down)
    height = height if height >= SMALL_CARD else 1
    left = rect.x + (rect.width - across * width) // 2
    for index, fighter in enumerate(fighters[: across * (rect.height // height)]):
        place = Rect(left + index % across * width, rect.y + index // across * height, width, height)
        is_marked = fighter.id == aimed_at or canvas.is_pointed_at(place)
        if height == 1:
            _draw_line(shell, canvas, place, fighter, is_marked)
        else:
            _draw_card(shell, canvas, place, fighter, is_marked, is_ally=fighter in battle.allies)
        canvas.spots.append(Spot(place, partial(clicked, fighter)))
        if canvas.is_pointed_at(place):
            canvas.tip = card_in_full(shell, fighter)
    return rect.split_rows(down * height)[1]


def draw_tray(shell: Shell, canvas: Canvas, rect: Rect, news: Sequence[News]) -> None:
    """The last rolls of this battle, oldest at the left. A check is worth more of the room than a roll for damage."""
    canvas.rule(rect.row(0))
    start = max((at for at, line in enumerate(news) if line.kind == "heading"), default=0)
    rolled = [line for line in news[start:] if line.roll]
    checks = [line for line in rolled if line.roll and line.roll.success is not None]
    slots = max(1, rect.width // ROLL_WIDTH)
    for index, line in enumerate((checks or rolled)[-slots:]):
        assert line.roll
        place = Rect(rect.x + 1 + index * (rect.width // slots), rect.y + 1, rect.width // slots - 2, rect.height - 1)
        dice = [die for die in zip(line.roll.sides, line.roll.faces, strict=False) if die in SMALL_DICE]
        for die in dice[:4]:
            face, place = place.split_columns(6 if len(dice) <= 2 else 3)
            canvas.picture(face, THEME.paper, large_die, *die)
        words = place.split_columns(1)[1]
        told = wrap([Span(shell.say(line.text), THEME.ink)], words.width)
        canvas.write_lines(words, [*told[: words.height - 1], result(shell, line.roll)])


def card_in_full(shell: Shell, fighter: FighterView) -> list[Line]:
    """As paragraphs."""
    name = [Span(shell.say(fighter.name), THEME.bright, True)]
    health = [Span(f"{_health(shell, fighter)} · {_armour(shell, fighter)}", THEME.ink)]
    about = [[Span(shell.say(fighter.about), THEME.dim)]] if fighter.about else []
    return [name, health, *_facts(shell, fighter), *about]


def _draw_heading(shell: Shell, canvas: Canvas, rect: Rect, battle: BattleView) -> None:
    title = [
        Span(
            shell.word("battle.round", n=battle.round) if battle.round else shell.word("battle.opening"),
            THEME.accent,
            True,
        )
    ]
    if battle.risk is not None:
        is_high = battle.risk * 100 > shell.settings.threshold
        risk = shell.word("battle.risk", percent=percent(battle.risk))
        title += [Span(" · ", THEME.faint), Span("! " * is_high + risk, BAD if is_high else THEME.dim)]
    canvas.rule(rect, title)


def _draw_card(
    shell: Shell, canvas: Canvas, rect: Rect, fighter: FighterView, is_marked: bool, *, is_ally: bool
) -> None:
    edge = THEME.accent if is_marked else GOOD if is_ally else THEME.faint if fighter.standing else THEME.rule
    inside = canvas.frame(rect, _name(shell, fighter, is_marked), edge)
    if is_ally:
        canvas.write(rect.row(-1).inset(2), [Span(f" {shell.word('battle.ally')} ", GOOD)], "right")
    top, notes = inside.split_rows(2)
    picture, numbers = top.split_columns(5)
    ink = colour(fighter.look.colour) if fighter.standing else THEME.rule
    canvas.picture(picture, THEME.paper, portrait, fighter.look.glyph, ink)
    numbers = numbers.split_columns(1)[1]
    if fighter.rp is not None and fighter.max_rp is not None:
        draw_rp(shell, canvas, numbers.row(0), fighter.rp, fighter.max_rp)
    else:
        canvas.write(numbers.row(0), [Span(_health(shell, fighter), BAD if fighter.wounds else THEME.ink)])
    canvas.write(numbers.row(1), [Span(_armour(shell, fighter), THEME.ink)])
    lines = _notes(shell, fighter, notes.width)
    canvas.write_lines(notes, lines)
    if len(lines) > notes.height:
        canvas.write(rect.row(-1).inset(2), [Span(" … C ", THEME.dim)])


def _draw_line(shell: Shell, canvas: Canvas, rect: Rect, fighter: FighterView, is_marked: bool) -> None:
    canvas.fill(rect.inset(1), THEME.selected if is_marked else THEME.panel)
    health = shell.word("number", n=-fighter.wounds if fighter.rp is None else fighter.rp)
    name, number = rect.inset(1).split_columns(-len(health) - 1)
    canvas.write(name, _name(shell, fighter, is_marked))
    canvas.write(number, [Span(health, THEME.ink)], "right")


def _name(shell: Shell, fighter: FighterView, is_marked: bool) -> Line:
    if not fighter.standing:
        return [Span(f"{CROSS} {shell.say(fighter.name)}", THEME.faint)]
    return [Span("▶ " * is_marked, THEME.accent), Span(shell.say(fighter.name), THEME.bright, True)]


def _health(shell: Shell, fighter: FighterView) -> str:
    if fighter.rp is not None and fighter.max_rp is not None:
        return shell.word("battle.rp", rp=fighter.rp, most=fighter.max_rp)
    return shell.word("battle.wounds", n=fighter.wounds) if fighter.wounds else shell.word("battle.unhurt")


def _armour(shell: Shell, fighter: FighterView) -> str:
    return shell.word("battle.ac", ac="?" if fighter.ac is None else fighter.ac)


def _facts(shell: Shell, fighter: FighterView) -> list[Line]:
    status: list[Line] = [[Span(shell.say(text), COOL)] for text in fighter.status]
    return status + [[Span(shell.say(text), THEME.dim)] for text in fighter.facts if fighter.standing]


def _notes(shell: Shell, fighter: FighterView, width: int) -> list[Line]:
    """Until something is known of it, a card has room to say what it looks like."""
    looks = [fighter.about] if fighter.about and fighter.standing and not fighter.facts else []
    paragraphs = [*_facts(shell, fighter), *([Span(shell.say(text), THEME.dim)] for text in looks)]
    return [line for fact in paragraphs for line in wrap(fact, width, hang=bool(fighter.facts))]
