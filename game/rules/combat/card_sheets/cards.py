"""Turns a sheet into the tables that a TOML file would hold: a patch for each known card, and new cards whole."""

import difflib
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import Problem
from engine.packs.files.toml_files import KeyPath, TomlFile
from engine.packs.suggestions import advice
from engine.texts.messages import tr
from game.rules.combat.card_sheets import cells, meetings
from game.rules.combat.card_sheets.rows import NAMING_COLUMNS, SheetRow, normalised, read_rows

T = TypeVar("T")
Table = dict[str, Any]
NEEDED_OF_A_NEW_CARD = ("hd", "ac", "xp", "attacks")
ALIKE = 0.8


def read_sheet(file: Path, known: Mapping[str, Mapping[str, Any]], problems: list[Problem]) -> TomlFile:
    cards = {key: card for key, card in known["hazards"].items() if isinstance(card, dict)}
    new: Table = {}
    changed: Table = {}
    removed: Table = {}
    encounters: Table = {}
    passages: Table = {}
    themes: Table = {}
    lines: dict[KeyPath, int] = {}
    rows = list(read_rows(file, problems))
    has_places = meetings.holds_places((row.cells.get("met", "") for row in rows), known)
    for row in rows:
        if row.cells.keys() <= {*NAMING_COLUMNS, "notes"}:
            continue  # A subtitle, or a card not filled in yet.
        reading = _RowReader(row, cards)
        key = reading.key()
        values = reading.values(cards.get(key, {}))
        where = reading.read("met", lambda cell: meetings.places(cell, known)) if has_places else None
        if ("hazards", key) in lines:
            reading.faults.append(tr("{} is also on line {}; keep one of the rows", key, lines["hazards", key]))
        if key not in cards and not reading.faults:
            values = reading.new_card(key, values)
        problems += [Problem(str(file), row.line, fault) for fault in reading.faults]
        if not reading.faults:
            lines |= {(*verb, "hazards", key): row.line for verb in ((), ("change",), ("remove",))}
            (changed if key in cards else new)[key] = {name: one for name, one in values.items() if one is not None}
            if values.get("morale", 0) is None and "morale" in cards.get(key, ()):
                removed[key] = {"morale": True}
        if where and not reading.faults:
            encounter, passage, garrisons = meetings.meetings_of(key, cards.get(key, {}) | values, where, known)
            if encounter:
                encounters[f"met_{key}"], passages[encounter["scene"]] = encounter, passage
                lines |= dict.fromkeys([("encounters", f"met_{key}"), ("passages", encounter["scene"])], row.line)
            for theme, garrison in garrisons.items():
                themes.setdefault(theme, {"garrisons": []})["garrisons"].append(garrison)
    patches = {"change": {"hazards": changed}, "append": {"hold_themes": themes}, "remove": {"hazards": removed}}
    return TomlFile(file, "", {"hazards": new, "encounters": encounters, "passages": passages, **patches}, lines)


class _RowReader:
    def __init__(self, row: SheetRow, cards: Mapping[str, Table]) -> None:
        self._row, self._cells, self._cards = row, row.cells, cards
        self._names = [row.cells[column] for column in ("name", "name_en", "name_ru") if column in row.cells]
        self.faults: list[str] = []

    def key(self) -> str:
        """Return the id of the row's card: by its id, else by its number, else by its name."""
        if "id" in self._cells:
            return _as_id(self._cells["id"])
        number = self.read("number", cells.whole)
        numbered = [key for key, card in self._cards.items() if number and card.get("number") == number]
        named = [key for key in self._cards if {*map(normalised, self._names)} & self._names_of(key)]
        if both := [key for key in numbered if key in named or not (named or self._names) or self._is_like(key, named)]:
            named = both
        elif numbered or (named and number):
            theirs = tr("card {} is {}", number, numbered[0]) if numbered else tr("{} is not card {}", named[0], number)
            self.faults.append(tr("{}, but this row is named {!r}; correct one, or give an id", theirs, self._names[0]))
        if len(named) > 1:
            self.faults.append(tr("this row could be {}; give its id", tr(" or ").join(named)))
        if not named and not self._names and not self.faults:
            self.faults.append(tr("no card has this number, and the row has no name; give it one"))
        return named[0] if named else _as_id(self._cells.get("name_en") or "".join(self._names[:1]))

    def values(self, card: Table) -> Table:
        readers: dict[str, Callable[[str], Any]] = {"flight": cells.faces, "kinds": cells.kinds, "morale": cells.morale}
        readers |= dict.fromkeys(("hd", "ac", "xp"), cells.whole) | dict.fromkeys(("about", "voice"), _words)
        unknown = [column for column in ("hd", "ac", "xp") if cells.is_nothing(self._cells.get(column, ""))]
        filled = [column for column in readers if column in self._cells and column not in unknown]
        values = {column: self.read(column, readers[column]) for column in filled}
        if not cells.is_nothing(mark := self._cells.get("fearless", "")) and mark != "0":
            is_ticked = mark == "+" or normalised(mark) in cells.YES
            morale = None if is_ticked else self.read("fearless", cells.morale)
            if values.setdefault("morale", morale) != morale:
                self.faults.append(tr("the row has both a morale and «Ам»; keep one"))
        if {"attacks", "damage"} & self._cells.keys():
            values["attacks"] = [{"damage": list(span)} for span in self._blows()]
        if {"special", "trigger", "luck"} & self._cells.keys():
            values["specials"] = self._specials(card.get("specials", []))
        return values

    def new_card(self, key: str, values: Table) -> Table:
        if lacking := [name for name in NEEDED_OF_A_NEW_CARD if name not in values]:
            known = [name for other in self._cards for name in self._names_of(other)]
            self.faults.append(
                tr("{} would be a new card, but has no {}{}", key, ", ".join(lacking), advice(normalised(key), known))
            )
        name = _words(self._cells.get("name", key)) if "name" in self._cells or not self._names else {}
        name |= {tongue: self._cells[f"name_{tongue}"] for tongue in ("en", "ru") if f"name_{tongue}" in self._cells}
        number = self.read("number", cells.whole) or 0
        return {"number": number, "name": name, "about": name, "voice": dict.fromkeys(name, "…"), **values}

    def read(self, column: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(self._cells[column]) if column in self._cells else None
        except ValueError as error:
            self.faults.append(f"{self._row.headings[column]}: {error}")
            return None

    def _names_of(self, key: str) -> set[str]:
        name = self._cards[key].get("name")
        written = [words for tongue, words in name.items() if "_" not in tongue] if isinstance(name, dict) else []
        return {normalised(str(words)) for words in (key, *written)}

    def _is_like(self, key: str, named: list[str]) -> bool:
        """Return whether the row's name shares a word with the card's, as «Белый» does with the white dragon."""
        theirs = [word for name in self._names_of(key) for word in name.split()]
        mine = [word for name in self._names for word in normalised(name).split()]
        return not named and any(difflib.get_close_matches(word, theirs, cutoff=ALIKE) for word in mine)

    def _blows(self) -> list[list[float]]:
        if "damage" not in self._cells:
            if (cell := self._cells["attacks"]).isdigit():
                either = tr(
                    "so many blows, or so much damage; write a range such as {}–{}, or fill in damage", cell, cell
                )
                self.faults.append(tr("{}: {} is ambiguous: {}", self._row.headings["attacks"], cell, either))
            return self.read("attacks", cells.blows) or []
        blows, count = self.read("damage", cells.blows) or [], self.read("attacks", cells.whole)
        if count is not None and blows and (len(blows) not in (1, count) or not 0 <= count < 100):
            self.faults.append(tr("the row has {} attacks, and damage for {}; make them agree", count, len(blows)))
            return []
        return blows * count if count is not None and len(blows) == 1 else blows

    def _specials(self, old: list[Table]) -> list[Table]:
        """Return the row's special attacks. What the sheet leaves out stays as the card has it."""
        harms = self.read("special", lambda cell: [cells.harm(part) for part in cells.parts(cell)])
        kept = {special.get("harm"): special for special in old}
        specials = [{**one} for one in old] if harms is None else [{**kept.get(one, {}), "harm": one} for one in harms]
        for column in ("trigger", "luck"):
            numbers = self.read(column, lambda cell: [cells.whole(part) for part in cells.parts(cell)])
            if numbers and len(numbers) != len(specials) and not self.faults:
                counts = tr("{} given, for {} special attacks", len(numbers), len(specials))
                self.faults.append(tr("{}: {}; name each in the column special", self._row.headings[column], counts))
            for special, number in zip(specials, numbers or (), strict=False):
                special[column] = number
        return specials


def _as_id(name: str) -> str:
    return normalised(name).replace(" ", "_")


def _words(cell: str) -> dict[str, str]:
    return {"ru" if re.search("[а-яё]", cell, re.IGNORECASE) else "en": cell}
