"""Lines of the log, with as much of the dice as the player wants."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.turns.news import News, Roll
from game.ui.terminal.voice import Voice, sentences

Dice = Literal["totals", "faces", "none"]


def told(voice: Voice, news: Iterable[News], dice: Dice) -> Iterator[str]:
    for line in news:
        if line.roll is None:
            yield "\n" * (line.kind == "heading") + sentences(voice.say(line.text))
        elif dice != "none":
            yield _roll(voice, voice.say(line.text), line.roll, dice == "faces")


def need_of(voice: Voice, need: int | None, on: tuple[int, ...] | None) -> str | None:
    if on is not None:
        return voice.own("need.on", totals=", ".join(map(str, on))) if on else voice.own("need.never")
    return None if need is None else voice.own("need", need=need)


def _roll(voice: Voice, about: str, roll: Roll, with_faces: bool) -> str:
    parts = [voice.own("roll", about=about, total=roll.total), need_of(voice, roll.need, roll.on)]
    faces = voice.own("roll.faces", faces=", ".join(map(str, roll.faces))) if with_faces and roll.faces else None
    result = None if roll.success is None else voice.own("roll.success" if roll.success else "roll.failure")
    return sentences(", ".join(filter(None, parts)), faces, result)
