"""Chances, lines of the log and errors as plain words."""

from engine.errors import EngineError, IllegalCommand, LoadError, NetworkError, WriteError
from engine.texts.catalogue import Text, text
from engine.turns.news import News
from game.client.model import BattleView, ModifierView
from game.rules.core.units import in_percent


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only what is certain reads as 0 or 100.

    >>> [percent(chance) for chance in (0, 0.001, 7 / 18, 0.999, 1)]
    ['0%', '<1%', '39%', '>99%', '100%']
    """
    return in_percent(chance) + "%"


def risk_in_words(battle: BattleView) -> Text | None:
    """Word the chance that a hero falls, and what the party's own blows could make it."""
    if battle.risk is None:
        return None

    def figure(chance: float) -> Text:
        is_at_least = battle.risk_is_at_least and chance < 1
        if is_at_least and 0.0001 <= chance < 0.01:
            return text("risk.at_least", n=int(10_000 * chance) / 100)
        return text("risk.at_least" if is_at_least else "risk.exactly", n=in_percent(chance, is_at_least=is_at_least))

    if battle.provoked_risk is None or battle.provoked_by is None:
        return figure(battle.risk)
    return text("risk.provoked", risk=figure(battle.risk), cause=battle.provoked_by, worse=figure(battle.provoked_risk))


def line_of(news: News) -> Text:
    if (roll := news.roll) is None:
        return news.text
    faces = " ".join(f"[{face}]" for face in roll.faces)
    if roll.success is None:
        return text("line.throw" if faces else "line.amount", about=news.text, faces=faces, total=roll.total)
    need = f"{roll.need}+" if roll.on is None else ", ".join(map(str, roll.on)) or "—"
    result = Text("line.success" if roll.success else "line.failure")
    return text("line.check", about=news.text, faces=faces, total=roll.total, need=need, result=result)


def error_text(error: EngineError, prefix: str = "ui") -> Text:
    """Word an error in the player's language, with the engine's own words for the particulars."""
    if isinstance(error, IllegalCommand) and error.reason:
        return error.reason
    if isinstance(error, NetworkError):
        return Text(f"ui.net.{error.code}")
    kinds = {IllegalCommand: "illegal", WriteError: "write", LoadError: "load"}
    kind = next((name for cls, name in kinds.items() if isinstance(error, cls)), "rule")
    return text(f"{prefix}.error.{kind}", why=str(error))


def modifier_text(modifier: ModifierView) -> Text:
    """Word a bonus with its reason. One that adds nothing has said in its reason what it does."""
    return (
        text("ui.odds.modifier", reason=modifier.reason, amount=modifier.amount) if modifier.amount else modifier.reason
    )
