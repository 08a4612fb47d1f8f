"""A word of advice the first time that each kind of thing happens."""

from collections.abc import Callable

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, wrap
from game.client.choices import EXPLORING, SHOPPING
from game.client.keys import USUAL
from game.client.model import PromptView, View
from game.rules.core.units import ASLEEP
from game.ui.window.look.icons import SKULL
from game.ui.window.look.palette import COOL, HINT, THEME
from game.ui.window.shell import Shell

WHEN: dict[str, Callable[[View, PromptView], bool]] = {
    "muster": lambda view, _: bool(view.candidates),
    "meeting": lambda _, prompt: prompt.kind == "meeting",
    "battle": lambda view, _: bool(view.battle and view.battle.round),
    "shop": lambda _, prompt: prompt.kind == SHOPPING,
    "land": lambda _, prompt: prompt.kind == "travelling",
    "castle": lambda _, prompt: prompt.kind == EXPLORING,
    "sleepers": lambda view, _: bool(view.map and any(token.manner == ASLEEP for token in view.map.tokens)),
    "odds": lambda _, prompt: any(choice.odds for choice in prompt.choices),
    "hurt": lambda view, _: not view.battle and any(0 < 2 * hero.rp < hero.max_rp for hero in view.party),
    "choosing": lambda _, prompt: prompt.kind == "choosing",
}
LESSONS = ("field", "intents", "shove", "guard", "fire", "knacks")
"""The hints on the field, one to a battle. Each stays for the first rounds."""
LESSON_ROUNDS = 2


def due_hint(shell: Shell, view: View) -> str | None:
    if not (shell.settings.hints and view.prompt):
        return None
    if _is_fighting_on_the_field(view):
        return _next_lesson(shell) if view.battle and view.battle.round <= LESSON_ROUNDS else None
    unseen = (name for name in WHEN if name not in shell.settings.hints_seen)
    return next((name for name in unseen if WHEN[name](view, view.prompt)), None)


def _is_fighting_on_the_field(view: View) -> bool:
    return bool(view.battle and view.battle.field and view.battle.round)


def _next_lesson(shell: Shell) -> str | None:
    return next((name for name in LESSONS if shell.settings.hints and name not in shell.settings.hints_seen), None)


def mark_seen(shell: Shell, before: View, after: View) -> None:
    """Note that the hint for `before` has been seen. A lesson lasts until its battle is over."""
    if _is_fighting_on_the_field(before):
        name = None if after.battle else _next_lesson(shell)
    else:
        name = due_hint(shell, before)
    if name:
        shell.settings.hints_seen = [*shell.settings.hints_seen, name]
        shell.keep_settings()


def draw_hint(shell: Shell, canvas: Canvas, rect: Rect, view: View) -> Rect:
    """Draw the hint that is due at the foot of `rect`, and return the room above it."""
    if not (name := due_hint(shell, view)):
        return rect
    advice = shell.word(f"advice.{name}", skull=SKULL, **{action: shell.key(action) for action in USUAL})
    lines: list[Line] = wrap([Span(advice, THEME.bright)], rect.width - 2)
    above, box = rect.split_rows(-len(lines) - 1)
    canvas.fill(box, HINT)
    canvas.write_lines(box.inset(1), [[Span(shell.word("advice"), COOL, True)], *lines])
    label = [Span(shell.word("advice.off"), THEME.dim)]
    canvas.button(box.right - length(label) - 2, box.y, label, lambda: shell.switch("hints"))
    return above
