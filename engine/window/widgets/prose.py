"""Text in several styles, wrapped to a width."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.window.drawing.colours import Colour

_PIECES = re.compile(r"\n| +|[^ \n]+")


class Span(NamedTuple):
    text: str
    colour: Colour
    bold: bool = False


Line = Sequence[Span]


def length(line: Line) -> int:
    return sum([len(span.text) for span in line])


def shortened(line: Line, width: int) -> Line:
    """Cut to `width`, with an ellipsis if anything was lost."""
    if length(line) <= width:
        return line
    kept, room = [], width - 1
    for span in line:
        if room < 0:
            break
        kept.append(span if len(span.text) <= room else span._replace(text=span.text[:room] + "…"))
        room -= len(span.text)
    return kept


def wrap(spans: Iterable[Span], width: int, hang: int = 0) -> list[Line]:
    """Break at spaces, and within a word only if no line could hold it. Lines after the first are indented by `hang`.

    >>> [plain(line) for line in wrap([Span("a chain across the ford", (0, 0, 0))], 10, hang=1)]
    ['a chain', ' across', ' the ford']
    """
    return list(_wrapped(tuple(spans), max(width, hang + 1), hang))


def wrap_all(paragraphs: Iterable[Line], width: int, hang: int = 0) -> list[Line]:
    """Wrap each paragraph, and return all their lines."""
    return [line for paragraph in paragraphs for line in wrap(paragraph, width, hang)]


@lru_cache(maxsize=1024)
def _wrapped(spans: tuple[Span, ...], width: int, hang: int) -> tuple[Line, ...]:
    """Wrap, through a cache: most of a frame's text was in the frame before."""
    lines: list[list[Span]] = [[]]
    used, gap = 0, ""
    pieces = [(number, piece) for number, span in enumerate(spans) for piece in _PIECES.findall(span.text)]
    for at, (number, piece) in enumerate(pieces):
        if piece[0] == " ":
            gap += piece
            continue
        _, colour, bold = spans[number]
        if piece == "\n" or (gap and used > hang and used + len(gap) + _word_length(pieces, at) > width):
            lines.append([Span(" " * hang, colour, bold)])
            used, gap = hang, ""
        if piece == "\n":
            continue
        piece, gap = gap + piece, ""
        while used + len(piece) > width:
            lines[-1].append(Span(piece[: width - used], colour, bold))
            lines.append([Span(" " * hang, colour, bold)])
            piece, used = piece[width - used :], hang
        line, used = lines[-1], used + len(piece)
        if line and line[-1].colour == colour and line[-1].bold == bold:
            piece = line.pop().text + piece
        line.append(Span(piece, colour, bold))
    return tuple(lines)


def unbroken(line: Line, longest: int) -> Line:
    """Make a line's spaces no-break ones, unless it is longer than `longest`."""
    if length(line) > longest:
        return line
    return [span._replace(text=span.text.replace(" ", "\N{NO-BREAK SPACE}")) for span in line]


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def _word_length(pieces: list[tuple[int, str]], start: int) -> int:
    """Count the letters of the word at `start`, which may change its style on the way."""
    letters = 0
    while start < len(pieces) and (piece := pieces[start][1])[0] not in " \n":
        letters, start = letters + len(piece), start + 1
    return letters
