"""Finds a sheet's headings, and gives its rows by column."""

import csv
import difflib
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.files.limits import MB
from engine.packs.files.toml_files import read_text
from engine.packs.suggestions import advice
from engine.texts.messages import tr
from engine.values.frozen import frozen

HEADINGS = {
    "id": "id|код",
    "number": "number|no|#|№|номер",
    "name": "name|card|hazard|название|имя|опасность|карта|карточка",
    "name_en": "name en|english",
    "name_ru": "name ru|russian",
    "about": "about|описание",
    "voice": "voice|реплика",
    "hd": "hd|hit dice|жк|жизненные кубики|кубики",
    "ac": "ac|armour class|armor class|кд|класс доспехов",
    "xp": "xp|ио|игровые очки|очки|опыт",
    "attacks": "attacks|attack|атаки|атака|удары",
    "damage": "damage|урон|повреждения",
    "special": "special|specials|special attack|harm|особая атака|спецатака",
    "trigger": "trigger|порог",
    "luck": "luck|luck roll|пб|бу|бросок удачи",
    "morale": "morale|мораль|боевой дух",
    "fearless": "fearless|ам",
    "flight": "flight|бегство|побег",
    "kinds": "kinds|kind|вид",
    "met": "met|встреча",
    "notes": "notes|note|comment|comments|remarks|примечание|заметки",
}
COLUMNS = {heading: column for column, headings in HEADINGS.items() for heading in headings.split("|")}
NAMING_COLUMNS = ("id", "number", "name", "name_en", "name_ru")
LARGEST_SHEET, MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = MB, 2000, 100, 2000
DELIMITERS = ",;\t|"
Lines = list[tuple[int, list[str]]]


@frozen
class SheetRow:
    """One row by column. `cells` has no empty ones, and `headings` are as the sheet spells them."""

    line: int
    cells: dict[str, str]
    headings: dict[str, str]


def normalised(words: str) -> str:
    """Reduce words to a form for comparing: lower case, with no punctuation or «ё».

    >>> normalised(" «Чёрный_маг». ")
    'черный маг'
    """
    return " ".join(re.findall(r"[^\W_]+|[#№]", words.casefold().replace("ё", "е")))


def read_rows(file: Path, problems: list[Problem]) -> Iterator[SheetRow]:
    text = unicodedata.normalize("NFC", read_text(file, LARGEST_SHEET))
    delimiter = max(DELIMITERS, key=lambda one: max(map(_count_headings, _split(file, text, one)), default=0))
    lines = _split(file, text, delimiter, strict=True)
    start = next((number for number, line in enumerate(lines) if _count_headings(line) > 1), None)
    if start is None:
        wanted = tr("such as name, HD, AC or Название, ЖК, КД; if there is one, save the sheet as CSV in UTF-8")
        raise PackError([Problem(str(file), 1, tr("has no row of headings, {}", wanted))])
    header_line, header = lines[start]
    columns = _columns(file, header_line, header, lines[start + 1 :], problems)
    headings = {column: header[index] for index, column in columns.items()}
    for line, cells in lines[start + 1 :]:
        if cause := _misalignment(cells, header, columns, delimiter):
            problems.append(Problem(str(file), line, cause))
        elif any(cells) and cells != header:
            filled = {columns[index]: cell for index, cell in enumerate(cells) if cell and index in columns}
            yield SheetRow(line, filled, headings)


def _split(file: Path, text: str, delimiter: str, *, strict: bool = False) -> Lines:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    lines, line = [], 1
    try:
        for cells in reader:
            if strict and any(cell.count(delimiter) > 2 and "\n" in cell for cell in cells):
                raise csv.Error(tr("a quotation mark opens a cell that runs on into the next rows; close or delete it"))
            # A spreadsheet may save its empty rows and columns too.
            while len(cells) > MOST_COLUMNS and not cells[-1]:
                cells.pop()
            if strict and (len(cells) > MOST_COLUMNS or max(map(len, cells), default=0) > LONGEST_CELL):
                raise csv.Error(tr("a row may have {} cells, each of {} characters", MOST_COLUMNS, LONGEST_CELL))
            if any(cells):
                lines.append((line, [" ".join(cell.split()) for cell in cells[:MOST_COLUMNS]]))
            if len(lines) > MOST_ROWS:
                raise csv.Error(tr("a sheet may have {} rows", MOST_ROWS))
            line = reader.line_num + 1
    except csv.Error as error:
        raise PackError([Problem(str(file), line, tr("is not valid CSV: {}", error))]) from None
    return lines


def _count_headings(line: tuple[int, list[str]]) -> int:
    return len({COLUMNS.get(normalised(cell)) for cell in line[1]} - {None})


def _columns(file: Path, line: int, header: list[str], rows: Lines, problems: list[Problem]) -> dict[int, str]:
    columns: dict[int, str] = {}
    for index, heading in enumerate(header):
        column = COLUMNS.get(normalised(heading))
        if rivals := [header[other] for other in columns if columns[other] == column != "notes"]:
            problems.append(
                Problem(str(file), line, tr("{!r} and {!r} are the same column; keep one", rivals[0], heading))
            )
        elif column:
            columns[index] = column
        elif heading and _may_matter(heading, [cell for _, cells in rows for cell in cells[index : index + 1]]):
            hint = tr("{} (a column headed notes is not read)", advice(normalised(heading), COLUMNS))
            problems.append(Problem(str(file), line, tr("unknown heading {!r}{}", heading, hint)))
    if {*NAMING_COLUMNS}.isdisjoint(columns.values()):
        raise PackError([Problem(str(file), line, tr("no column says which card a row is; add name, number or id"))])
    return columns


def _may_matter(heading: str, cells: list[str]) -> bool:
    """Return whether to report an unknown column: it holds figures, or its heading looks misspelt."""
    has_figures = any(re.match(r"\W?\d", cell) for cell in cells)
    return has_figures or bool(difflib.get_close_matches(normalised(heading), COLUMNS, cutoff=0.75))


def _misalignment(cells: list[str], header: list[str], columns: dict[int, str], delimiter: str) -> str:
    is_half_split = any(
        column in ("attacks", "damage") and re.search(r"\d,5(?!\d)", ",".join(cells[index : index + 2]))
        for index, column in columns.items()
    )
    if delimiter == "," and len(cells) > len(header) and (is_half_split or any(cells[len(header) :])):
        return tr(
            "this row has {} cells under {} headings: a comma parts the cells here, so one within a "
            "cell, as in 0,5, is ambiguous; put that cell in quotes, write 0.5, or save with semicolons",
            len(cells),
            len(header),
        )
    unheaded = [cell for index, cell in enumerate(cells) if cell and not any(header[index : index + 1])]
    return tr("{!r} stands in a column with no heading; head it, or delete it", unheaded[0]) if unheaded else ""
