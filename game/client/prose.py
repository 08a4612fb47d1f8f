"""Chances and lines of the log as plain words."""

from engine.texts.catalogue import Text, text
from engine.turns.news import News


def percent(chance: float) -> str:
    """Only what is certain reads as 0 or 100.

    >>> [percent(chance) for chance in (0, 0.001, 7 / 18, 0.999, 1)]
    ['0%', '<1%', '39%', '>99%', '100%']
    """
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def line_of(news: News) -> Text:
    if (roll := news.roll) is None:
        return news.text
    faces = " ".join(f"[{face}]" for face in roll.faces)
    if roll.success is None:
        return text("line.throw" if faces else "line.amount", about=news.text, faces=faces, total=roll.total)
    need = f"{roll.need}+" if roll.on is None else ", ".join(map(str, roll.on)) or "—"
    result = Text("line.success" if roll.success else "line.failure")
    return text("line.check", about=news.text, faces=faces, total=roll.total, need=need, result=result)
