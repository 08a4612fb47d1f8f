"""A battle: the hazards' cards before a picture of the place, and what is known of the one that is aimed at."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine.texts.catalogue import text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, unbroken, wrap
from game.client.choices import is_barred, matching
from game.client.model import BattleView, ChoiceView, FighterView, View
from game.client.prose import risk_in_words
from game.ui.window.battle.cards import armour, facts, health
from game.ui.window.battle.damage import Damage, draw_badges, draw_fighter
from game.ui.window.battle.odds import odds_in_full
from game.ui.window.look import pictures
from game.ui.window.look.icons import CROSS
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.map.backdrops import backdrop, place_of
from game.ui.window.panels.party import draw_rp
from game.ui.window.shell import Shell

NARROWEST_CARD, WIDEST_CARD = 14, 28
LEAST_PORTRAIT_ROWS, AMPLE_ROWS, NOTE_ROWS = 2, 5, 4
LOWEST_CARD = LEAST_PORTRAIT_ROWS + 3
LINE_WIDTH, LONGEST_UNBROKEN = 34, 24
HEADING_MARGINS, ALLIES_WIDTH = 10, 17
BLOWS = ("strike", "shoot")


class _Grid(NamedTuple):
    """A layout of cards: so many `across`, each of this size."""

    across: int
    width: int
    height: int
    portrait_rows: int


def blows_by_target(view: View) -> dict[object, ChoiceView]:
    """Return the blow that a click on each fighter gives: a legal one if any, and a strike before a shot."""
    blows = sorted((blow for do in BLOWS for blow in matching(view.prompt, do=do)), key=is_barred)
    return {blow.command.get("target"): blow for blow in reversed(blows)}


class BattlePanel:
    def __init__(self, shell: Shell, choose: Callable[[ChoiceView | None], object]) -> None:
        self._shell, self._choose = shell, choose

    def draw(
        self, canvas: Canvas, rect: Rect, view: View, battle: BattleView, aimed_at: object, damage: Damage
    ) -> None:
        shell = self._shell
        heading, rect = rect.split_rows(1)
        draw_heading(shell, canvas, heading, battle)
        stage, notes = rect.split_rows(-NOTE_ROWS)
        canvas.picture(stage, backdrop, shell.gallery, place_of(view), 0.55 if shell.gallery.look == "ink" else 1.0)
        fighters = battle.fighters
        noted = min(fighters, key=lambda fighter: (fighter.id != aimed_at, not fighter.standing), default=None)
        odds: Line = ()
        offered = blows_by_target(view)
        for fighter, area in self._by_side(canvas, stage, battle):
            is_marked = fighter.id == aimed_at or canvas.is_pointed_at(area)
            if area.height == 1:
                _draw_line(shell, canvas, area, fighter, is_marked)
            else:
                edge: pictures.Edge = "marked" if is_marked else "ally" if fighter in battle.allies else "plain"
                self._draw_card(canvas, area, fighter, edge, damage.get(fighter.id, 0))
            blow = offered.get(fighter.id)
            canvas.spots.append(Spot(area, partial(self._choose, blow)))
            if canvas.is_pointed_at(area):
                noted, odds = fighter, odds_in_full(shell, blow.odds) if blow and blow.odds else ()
        if noted:
            _draw_notes(shell, canvas, notes, noted, odds)

    def _by_side(self, canvas: Canvas, rect: Rect, battle: BattleView) -> list[tuple[FighterView, Rect]]:
        """Place the hazards, and any allies on a strip of their own at the left."""
        hazards = [fighter for fighter in battle.fighters if fighter not in battle.allies]
        if not battle.allies:
            return self._laid_out(canvas, rect, hazards)
        strip, rest = rect.split_columns(ALLIES_WIDTH)
        canvas.fill(strip, THEME.paper, opacity=190)
        canvas.write(strip, [Span(self._shell.word("battle.allies"), GOOD, True)], "centre")
        allies = self._laid_out(canvas, strip.split_rows(1)[1], battle.allies)
        return [*self._laid_out(canvas, rest.split_columns(1)[1], hazards), *allies]

    def _laid_out(self, canvas: Canvas, rect: Rect, fighters: list[FighterView]) -> list[tuple[FighterView, Rect]]:
        """Place the fighters in the fewest rows that suit the portraits. A crowd loses its fallen, then its cards."""
        for shown in (fighters, [fighter for fighter in fighters if fighter.standing]):
            counts = dict.fromkeys(math.ceil(len(shown) / down) for down in range(1, len(shown) + 1))
            if grids := [grid for across in counts if (grid := self._grid(canvas, rect, shown, across))]:
                return list(_as_cards(rect, shown, max(grids, key=lambda grid: min(grid.portrait_rows, AMPLE_ROWS))))
        return _as_lines(rect, fighters)

    def _grid(self, canvas: Canvas, rect: Rect, fighters: list[FighterView], across: int) -> _Grid | None:
        """Return the layout with so many cards across, or None if they would be too small."""
        width = min(WIDEST_CARD, rect.width // across)
        room = rect.height // math.ceil(len(fighters) / across)
        if width < NARROWEST_CARD or room < LOWEST_CARD:
            return None
        words = max(len(self._name(fighter, width)) + len(self._state(fighter, width)) for fighter in fighters) + 2
        square = round((width - 2) * canvas.metrics.cell_width / canvas.metrics.cell_height)
        portrait = min(square, room - words)
        return _Grid(across, width, portrait + words, portrait) if portrait >= LEAST_PORTRAIT_ROWS else None

    def _name(self, fighter: FighterView, width: int) -> list[Line]:
        ink = THEME.bright if fighter.standing else THEME.faint
        return wrap([Span(self._shell.say(fighter.name), ink, fighter.standing)], width - 2)

    def _state(self, fighter: FighterView, width: int) -> list[Line]:
        status = ", ".join(map(self._shell.phrase, fighter.status))
        return wrap([Span(status, COOL)], width - 2) if status and fighter.standing else []

    def _draw_card(self, canvas: Canvas, rect: Rect, fighter: FighterView, edge: pictures.Edge, lost: float) -> None:
        shell = self._shell
        canvas.picture(rect, pictures.card, shell.gallery, edge)
        lines = [*self._name(fighter, rect.width), *self._state(fighter, rect.width)]
        picture, words = rect.inset(1).split_rows(-len(lines) - 2)
        draw_fighter(shell, canvas, picture, fighter.look, fighter.standing, lost)
        draw_badges(shell, canvas, picture, fighter.badges)
        if edge == "marked":
            canvas.write(picture, [Span("▶", THEME.accent)])
        canvas.write_lines(words, lines, "centre")
        foot = words.row(-2)
        if not fighter.standing:
            fate = shell.phrase(fighter.status[0]) if fighter.status else ""
            label = f"{CROSS} {fate}" if len(fate) + 3 <= foot.width else CROSS
            canvas.write(foot, [Span(label, THEME.faint)], "centre")
        elif fighter.rp is not None and fighter.max_rp is not None:
            draw_rp(shell, canvas, foot.inset(1), fighter.rp, fighter.max_rp)
        else:
            canvas.write(foot, [Span(health(shell, fighter), BAD if fighter.wounds else THEME.dim)], "centre")


def _as_cards(rect: Rect, fighters: list[FighterView], grid: _Grid) -> Iterator[tuple[FighterView, Rect]]:
    rows = [fighters[start : start + grid.across] for start in range(0, len(fighters), grid.across)]
    top = rect.y + (rect.height - grid.height * len(rows)) * 3 // 4
    for y, row in enumerate(rows):
        left = rect.x + (rect.width - len(row) * grid.width) // 2
        for x, fighter in enumerate(row):
            yield fighter, Rect(left + x * grid.width, top + y * grid.height, grid.width, grid.height)


def _as_lines(rect: Rect, fighters: list[FighterView]) -> list[tuple[FighterView, Rect]]:
    """Place the fighters one to a line, in columns, the standing first, as far as there is room."""
    across = max(1, rect.width // LINE_WIDTH)
    listed = sorted(fighters, key=lambda fighter: not fighter.standing)[: across * rect.height]
    width, down = rect.width // across, max(1, math.ceil(len(listed) / across))
    top = rect.y + (rect.height - down) // 2
    return [(one, Rect(rect.x + at // down * width, top + at % down, width, 1)) for at, one in enumerate(listed)]


def draw_heading(shell: Shell, canvas: Canvas, rect: Rect, battle: BattleView) -> None:
    when = shell.word("battle.round", n=battle.round) if battle.round else shell.word("battle.opening")
    title = [Span(when, THEME.accent, True)]
    if figure := risk_in_words(battle):
        is_high = battle.highest_risk * 100 > shell.settings.threshold
        room = rect.width - length(title) - HEADING_MARGINS
        long, short = (shell.phrase(text(wording, risk=figure)) for wording in ("risk.heading", "risk.heading_short"))
        ink = BAD if is_high else THEME.ink if battle.risk_is_at_least else THEME.dim
        title += [Span(" · ", THEME.faint), Span("! " * is_high + (long if len(long) <= room else short), ink)]
    canvas.rule(rect, title)


def _draw_notes(shell: Shell, canvas: Canvas, rect: Rect, fighter: FighterView, odds: Line) -> None:
    """Draw a fighter's figures, and its description if that has room too. The sheet has the card in full."""
    figures = [Span(shell.say(fighter.name), THEME.bright, True)]
    for fact in ([Span(armour(shell, fighter), THEME.ink)], *facts(shell, fighter)):
        figures += [Span(" · ", THEME.faint), *unbroken(fact, LONGEST_UNBROKEN)]
    lines = (wrap(odds, rect.width - 2) if odds else []) + wrap(figures, rect.width - 2)
    about = wrap([Span(shell.say(fighter.about), THEME.dim)], rect.width - 2) if fighter.about else []
    if len(lines) > rect.height:
        lines[rect.height - 1 :] = [[Span(shell.word("battle.more", key=shell.key("sheet")), THEME.accent)]]
    canvas.fill(rect, THEME.panel)
    canvas.write_lines(rect.inset(1), lines + about * (len(lines + about) <= rect.height))


def _draw_line(shell: Shell, canvas: Canvas, rect: Rect, fighter: FighterView, is_marked: bool) -> None:
    canvas.fill(rect, THEME.selected if is_marked else THEME.panel)
    known = -fighter.wounds if fighter.rp is None else fighter.rp
    figure = shell.word("number", n=known) if known else ""
    sprite, words = rect.inset(1).split_columns(3)
    canvas.picture(sprite.split_columns(2)[0], pictures.token, shell.gallery, fighter.look)
    name, number = words.split_columns(-len(figure) - 1)
    mark = Span("▶ " * is_marked, THEME.accent) if fighter.standing else Span(f"{CROSS} ", THEME.faint)
    canvas.write(name, [mark, Span(shell.say(fighter.name), THEME.bright if fighter.standing else THEME.faint)])
    canvas.write(number, [Span(figure, THEME.ink)], "right")
