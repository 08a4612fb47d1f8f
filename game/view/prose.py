"""A line of the log as one sentence, dice included."""

from engine.news import News
from engine.texts import Text, text


def line_of(news: News) -> Text:
    if (roll := news.roll) is None:
        return news.text
    faces = " ".join(f"[{face}]" for face in roll.faces)
    if roll.success is None:
        return text("line.throw", about=news.text, faces=faces, total=roll.total)
    need = f"{roll.need}+" if roll.on is None else ", ".join(map(str, roll.on)) or "—"
    result = Text("line.success" if roll.success else "line.failure")
    return text("line.check", about=news.text, faces=faces, total=roll.total, need=need, result=result)
