"""Chances and rolls in words."""

from engine.texts.catalogue import Text
from engine.turns.news import Roll
from engine.window.drawing.colours import Colour
from engine.window.widgets.prose import Line, Span
from game.client.model import OddsView
from game.client.prose import modifier_text, percent
from game.rules.core.units import ATTACKS
from game.ui.window.look.icons import CROSS, TICK
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.shell import Shell


def odds_in_full(shell: Shell, odds: OddsView) -> Line:
    text = shell.word("odds", percent=percent(odds.chance), ways=odds.ways, out_of=odds.out_of)
    if need := _need(shell, odds.need, odds.on):
        text += f", {need}"
    if odds.attempts > 1:
        text += " " + shell.word("odds.attempts", n=odds.attempts)
    if odds.modifiers:
        parts = [shell.word("odds.base", need=odds.base_need)] if odds.base_need is not None else []
        parts += [shell.phrase(modifier_text(part)) for part in odds.modifiers]
        text += f" ({'; '.join(parts)})"
    if odds.resisted_at is not None:
        text += ", " + shell.phrase(Text("odds.resisted", {"n": odds.resisted_at}))
    return [Span(text, THEME.accent)]


def result(shell: Shell, about: Text, roll: Roll) -> list[Span]:
    """Word what follows the dice: the total, the need, and how it went, coloured as good or bad for the party."""
    spans = [Span(shell.word("roll.total", total=roll.total), THEME.bright, True)]
    if need := _need(shell, roll.need, roll.on):
        spans.append(Span(f" {need}", THEME.dim))
    if roll.success is not None:
        won, lost = _inks(shell, about, roll)
        ink = won if roll.success else lost
        spans.append(Span("\N{NO-BREAK SPACE}" + (TICK if roll.success else CROSS), ink))
    return spans


def _inks(shell: Shell, about: Text, roll: Roll) -> tuple[Colour, Colour]:
    """Return the colours of a success and of a failure."""
    if about.id == "roll.resist":
        return BAD, GOOD
    # A loaded log may have blows of the buried and of phantoms, who are among the friends no more.
    is_ours = roll.actor in shell.friends or about.id.startswith("roll.hit_")
    return (BAD, THEME.dim) if roll.purpose in ATTACKS and not is_ours else (GOOD, BAD)


def working(roll: Roll) -> list[Span]:
    """Show how the two dice make the main roll, if it is one."""
    if roll.sides != (3, 6) or roll.total != 6 * (roll.faces[0] - 1) + roll.faces[1]:
        return []
    return [Span(f"{6 * (roll.faces[0] - 1)}+{roll.faces[1]}=", THEME.dim)]


def _need(shell: Shell, need: int | None, on: tuple[int, ...] | None) -> str:
    if on is not None:
        return shell.word("roll.on", totals=", ".join(map(str, on)) or "—")
    return "" if need is None else shell.word("roll.need", need=need)
