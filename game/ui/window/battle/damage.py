"""Who was hurt by the last command, and how that shows."""

import math
from collections.abc import Sequence

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.client.model import BadgeView, LookView, Number, View
from game.ui.window.battle.dice_tray import FALL_SECONDS, ROLLED
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME, WOUNDED_BAR
from game.ui.window.shell import Shell

Damage = dict[int, Number]
SHAKE_SECONDS, SHAKES = 0.3, 3


def damage_between(before: View, after: View) -> Damage:
    """Return the risk points that each fighter has lost between two views."""
    old, new = _wounds(before), _wounds(after)
    lost = {fighter: wounds - old[fighter] for fighter, wounds in new.items() if wounds > old.get(fighter, wounds)}
    return {fighter: rp if rp % 1 else int(rp) for fighter, rp in lost.items()}


def draw_fighter(shell: Shell, canvas: Canvas, rect: Rect, look: LookView, is_standing: bool, lost: Number) -> None:
    """Draw a portrait. One who was hurt reels as the dice come to rest, and shows the loss."""
    progress = canvas.clock.progress(ROLLED, SHAKE_SECONDS, FALL_SECONDS) if lost else 1
    mood: pictures.Mood = "struck" if 0 < progress < 1 else "well" if is_standing or progress == 0 else "fallen"
    shake = round(math.sin(progress * SHAKES * math.tau) * (1 - progress) * canvas.metrics.cell_width * 0.7)
    canvas.picture(rect, pictures.portrait, shell.gallery, look, mood, shift=(shake, 0))
    if lost and progress:
        figure = shell.word("signed", n=-lost)
        badge = rect.row(-1).split_columns(-len(figure))[1]
        canvas.fill(badge, WOUNDED_BAR)
        canvas.write(badge, [Span(figure, THEME.bright, True)])


def draw_badges(shell: Shell, canvas: Canvas, rect: Rect, badges: Sequence[BadgeView]) -> None:
    """Draw a fighter's statuses down the left of the portrait, as many as have room."""
    rows = 2 if rect.height >= 2 * len(badges) + 4 else 1
    for place, badge in enumerate(badges[: rect.height // rows]):
        area = Rect(rect.x, rect.bottom - (place + 1) * rows, 2 * rows, rows)
        canvas.picture(area, pictures.status, shell.gallery, badge.look)


def _wounds(view: View) -> dict[int, Number]:
    fighters = view.battle.fighters if view.battle else []
    return {one.id: one.wounds for one in fighters} | {hero.id: -hero.rp for hero in view.party}
