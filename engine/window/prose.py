"""Text in several styles, wrapped to a width."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.window.colours import Colour

_PIECES = re.compile(r"\n| +|[^ \n]+")


class Span(NamedTuple):
    text: str
    colour: Colour
    bold: bool = False


Line = Sequence[Span]


def length(line: Line) -> int:
    return sum(len(span.text) for span in line)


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
    width = max(width, hang + 1)
    lines: list[list[Span]] = [[]]
    used, gap = 0, ""
    pieces = [(span, piece) for span in spans for piece in _PIECES.findall(span.text)]
    for at, (span, piece) in enumerate(pieces):
        if piece[0] == " ":
            gap += piece
            continue
        if piece == "\n" or (gap and used + len(gap) + _word_length(pieces, at) > width and used > hang):
            lines.append([span._replace(text=" " * hang)])
            used, gap = hang, ""
        if piece == "\n":
            continue
        piece, gap = gap + piece, ""
        while used + len(piece) > width:
            lines[-1].append(span._replace(text=piece[: width - used]))
            lines.append([span._replace(text=" " * hang)])
            piece, used = piece[width - used :], hang
        _extend(lines[-1], span._replace(text=piece))
        used += len(piece)
    return list(lines)


def unbroken(line: Line, longest: int) -> Line:
    """If it is no longer than that, `wrap` will keep it on one line."""
    if length(line) > longest:
        return line
    return [span._replace(text=span.text.replace(" ", "\N{NO-BREAK SPACE}")) for span in line]


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def _word_length(pieces: list[tuple[Span, str]], start: int) -> int:
    """A word may change its style on the way."""
    end = start
    while end < len(pieces) and pieces[end][1][0] not in " \n":
        end += 1
    return sum(len(piece) for _, piece in pieces[start:end])


def _extend(line: list[Span], span: Span) -> None:
    if line and line[-1][1:] == span[1:]:
        line[-1] = span._replace(text=line[-1].text + span.text)
    else:
        line.append(span)
