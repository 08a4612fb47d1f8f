"""Lines of the log, with as much of the dice as the player wants."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.turns.news import News, Roll
from game.ui.terminal.line_io import LineIO, sentences

DiceDetail = Literal["totals", "faces", "none"]


def log_lines(io: LineIO, news: Iterable[News], dice: DiceDetail) -> Iterator[str]:
    for line in news:
        if line.roll is None:
            yield "\n" * (line.kind == "heading") + sentences(io.say(line.text))
        elif dice != "none":
            yield _roll(io, io.say(line.text), line.roll, dice == "faces")


def need_of(io: LineIO, need: int | None, on: tuple[int, ...] | None) -> str | None:
    if on is not None and len(on) == 1:
        return io.word("need.exactly", need=on[0])
    if on is not None:
        return io.word("need.on", totals=", ".join(map(str, on))) if on else io.word("need.never")
    return None if need is None else io.word("need", need=need)


def _roll(io: LineIO, about: str, roll: Roll, with_faces: bool) -> str:
    parts = [io.word("roll", about=about, total=roll.total), need_of(io, roll.need, roll.on)]
    faces = io.word("roll.faces", faces=", ".join(map(str, roll.faces))) if with_faces and roll.faces else None
    result = None if roll.success is None else io.word("roll.success" if roll.success else "roll.failure")
    return sentences(", ".join(filter(None, parts)), faces, result)
