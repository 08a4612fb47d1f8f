"""What is known of a hazard or an ally, in words."""

from engine.window.widgets.prose import Line, Span
from game.client.model import FighterView
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.shell import Shell


def card_in_full(shell: Shell, fighter: FighterView) -> list[Line]:
    """Return all that is known of a fighter, as paragraphs."""
    name = [Span(shell.say(fighter.name), THEME.bright, True)]
    figures = [Span(f"{health(shell, fighter)} · {armour(shell, fighter)}", THEME.ink)]
    about = [[Span(shell.say(fighter.about), THEME.dim)]] if fighter.about else []
    return [name, figures, *facts(shell, fighter), *about]


def health(shell: Shell, fighter: FighterView) -> str:
    if fighter.rp is not None and fighter.max_rp is not None:
        return shell.word("battle.rp", rp=fighter.rp, most=fighter.max_rp)
    return shell.word("battle.wounds", n=fighter.wounds) if fighter.wounds else shell.word("battle.unhurt")


def armour(shell: Shell, fighter: FighterView) -> str:
    return shell.word("battle.ac", ac="?" if fighter.ac is None else fighter.ac)


def facts(shell: Shell, fighter: FighterView) -> list[Line]:
    status: list[Line] = [[Span(shell.say(text), COOL)] for text in fighter.status]
    return status + [[Span(shell.say(text), THEME.ink)] for text in fighter.facts if fighter.standing]
