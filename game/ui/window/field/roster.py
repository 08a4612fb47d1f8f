"""The heroes in a strip under the field: their RP, their risk, and who has yet to act."""

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, shortened
from game.client.model import HeroView
from game.ui.window.battle.damage import Damage, draw_badges, draw_fighter
from game.ui.window.field.focus import Focus
from game.ui.window.field.risks import is_grave, risk_figure
from game.ui.window.field.scene import Scene
from game.ui.window.field.tokens import has_acted, look_on_the_field
from game.ui.window.look.icons import CROSS, SKULL, TICK
from game.ui.window.look.palette import BAD, COOL, THEME
from game.ui.window.panels.party import draw_rp, draw_seat_tag
from game.ui.window.shell import Shell

ROSTER_HEIGHT, WIDEST_CARD, FACE_WIDTH = 3, 24, 6


def cards_in(rect: Rect, party: list[HeroView]) -> list[tuple[HeroView, Rect]]:
    width = min(WIDEST_CARD, rect.width // max(1, len(party)))
    left = rect.x + (rect.width - width * len(party)) // 2
    return [(hero, Rect(left + at * width, rect.y, width, rect.height)) for at, hero in enumerate(party)]


def draw_roster(shell: Shell, canvas: Canvas, rect: Rect, scene: Scene, focus: Focus, damage: Damage) -> None:
    canvas.fill(rect, THEME.panel)
    is_shared = len({hero.seat for hero in scene.view.party}) > 1
    for hero, card in cards_in(rect, scene.view.party):
        figure = scene.figures.get(hero.id)
        if hero.is_acting or (figure and figure.at == focus.tile):
            canvas.fill(card, THEME.selected)
        face, words = card.split_columns(min(FACE_WIDTH, card.width // 3 + 1))
        draw_fighter(shell, canvas, face, look_on_the_field(shell, hero), not hero.fallen, damage.get(hero.id, 0))
        draw_badges(shell, canvas, face, hero.badges)
        is_done = figure is None or has_acted(scene, figure)
        ink = THEME.accent if hero.is_acting else THEME.faint if is_done else THEME.bright
        mark = "▶" if hero.is_acting else TICK if figure and is_done else ""
        canvas.write(words, shortened([Span(mark + shell.say(hero.name), ink, not is_done)], words.width))
        draw_rp(shell, canvas, words.row(1).split_columns(-1)[0], hero.rp, hero.max_rp)
        canvas.write(words.row(2), shortened(_state(shell, scene, focus, hero), words.width))
        if is_shared:
            draw_seat_tag(shell, canvas, card, hero)


def _state(shell: Shell, scene: Scene, focus: Focus, hero: HeroView) -> Line:
    figure = scene.figures.get(hero.id)
    status = ", ".join(map(shell.phrase, hero.status))
    if not (figure and (risk := figure.standing.risk)):
        return [Span(CROSS * hero.fallen + status, BAD if hero.fallen else COOL)]
    new = focus.new_risk(scene, hero.id)
    shown = new or risk
    ink = BAD if is_grave(shell, shown) else THEME.faint if shown.loss == 0 else THEME.ink
    loss = f" {shell.word('signed', n=-_rounded(shown.loss))}" if shown.loss and _rounded(shown.loss) else ""
    mark = Span("→ ", THEME.accent, True) if new else Span(SKULL, ink)
    rest = Span(loss, THEME.dim) if loss else Span(f" {status}" * bool(status), COOL)
    return [mark, Span(risk_figure(shown), ink, new is not None), rest]


def _rounded(loss: float) -> float:
    return round(loss, 1) if loss < 3 else round(loss)
