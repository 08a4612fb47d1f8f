"""A hero's risk in figures."""

from game.client.model import RiskView
from game.client.prose import percent
from game.ui.window.shell import Shell


def risk_figure(risk: RiskView) -> str:
    """Write the chance of falling. A closed card leaves it unknown, or only a lower bound.

    >>> [risk_figure(RiskView(*parts)) for parts in ((0.25, 1), (0.25, 1, True), (None, None))]
    ['25%', '25%+', '?']
    """
    if risk.chance is None:
        return "?"
    return percent(risk.chance) + "+" * (risk.is_at_least and risk.chance < 1)


def risk_and_loss(shell: Shell, risk: RiskView) -> str:
    loss = f" ({shell.word('field.loss', n=round(risk.loss, 1))})" if risk.loss else ""
    return risk_figure(risk) + loss


def is_grave(shell: Shell, risk: RiskView) -> bool:
    return risk.chance is not None and risk.chance * 100 > shell.settings.threshold
