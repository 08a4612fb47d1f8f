"""The top of the play screen (where, when and what for) and its foot (the keys)."""

from collections.abc import Sequence
from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, length
from game.client.model import View
from game.ui.window.dialogs.boxes import key_label
from game.ui.window.look.icons import MOON, NO_SEAL, SEAL, SUN
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.shell import Shell

MOST_SEALS_DRAWN = 8
SAME_KEY = {"done": "end_turn"}
"""Other names that an action has on its button."""


def _status(shell: Shell, view: View, *, is_brief: bool) -> list[Span]:
    if not view.map:
        return []
    when = shell.word("night" if view.night else "day", day=view.day, moves=view.moves_left)
    spans = [Span(MOON, COOL) if view.night else Span(SUN, THEME.accent), Span(f" {when}", THEME.ink)]
    if view.sign and not is_brief:
        spans.insert(0, Span(f"{shell.say(view.sign.name)}   ", COOL))
    if view.omens:
        coming = [omen.day for omen in view.omens if omen.day > view.day]
        dark = shell.word("dark", come=len(view.omens) - len(coming), all=len(view.omens))
        growth = shell.word("dark.next", day=min(coming)) if coming and not is_brief else ""
        spans.append(Span(f"   {dark}{growth}", THEME.ink))
    if needed := view.seals_needed:
        held = len(view.seals)
        count = (
            shell.word("seals", held=held, needed=needed) if held <= needed else shell.word("seals.spare", held=held)
        )
        spans.append(Span(f"   {count}", THEME.ink))
        if max(held, needed) <= MOST_SEALS_DRAWN and not is_brief:
            spans += [Span(" " + SEAL * held, THEME.accent), Span(NO_SEAL * (needed - held), THEME.faint)]
    return spans


def draw_top_bar(shell: Shell, canvas: Canvas, rect: Rect, view: View) -> None:
    canvas.fill(rect, THEME.panel)
    rect, place = rect.inset(1), shell.say(view.place)
    time = _status(shell, view, is_brief=False)
    if len(place) + length(time) >= rect.width:
        time = _status(shell, view, is_brief=True)
    left, right = rect.split_columns(rect.width - length(time))
    canvas.write(left.split_columns(-1)[0], [Span(place, THEME.accent, True)])
    canvas.write(right, time)
    if (view.seals or view.sign) and canvas.is_pointed_at(right):
        canvas.tip = [[Span(f"{SEAL} {shell.say(seal)}", THEME.bright)] for seal in view.seals]
        if view.sign:
            canvas.tip += [[Span(shell.say(view.sign.name), COOL, True)], [Span(shell.say(view.sign.about), THEME.ink)]]


def draw_key_bar(shell: Shell, canvas: Canvas, rect: Rect, hint: str, actions: Sequence[str]) -> None:
    """Draw a hint and the actions' keys as buttons. If there is too little room, the first keys go."""
    x = rect.right
    for name in reversed(actions):
        action = SAME_KEY.get(name, name)
        label = key_label(canvas, shell.key(action), shell.word(f"key.{name}"))
        if x - length(label) - 2 >= rect.x + len(hint) + bool(hint):
            x = canvas.button(x - length(label) - 2, rect.y, label, partial(shell.stage.act, action)).x
    canvas.write(rect.inset(1), [Span(hint, THEME.faint)])
