"""The column `met`: an encounter on the roads and a garrison in holds, at the levels that suit a card's XP."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.packs.suggestions import advice, nearest
from engine.texts.messages import tr
from game.rules.combat.card_sheets import cells
from game.rules.combat.card_sheets.rows import normalised

Table = dict[str, Any]
Known = Mapping[str, Mapping[str, Any]]
ROADS, HOLDS = "roads", "holds"
WORDS = {
    ROADS: "roads|road|дороги|дорога",
    HOLDS: "holds|hold|урочища|урочище",
    "meadow": "meadow|луг|луга",
    "forest": "forest|лес",
    "hills": "hills|холмы",
    "marsh": "marsh|болото",
}
EVERYWHERE = (*cells.YES, "everywhere", "везде", "")
"""The last is what is left of a tick or a plus."""
OPENINGS = {"en": "Somebody is waiting on the road ahead: {}.", "ru": "Впереди на дороге кто-то поджидает: {}."}
ALIKE = 0.75
MOST_IN_A_BAND, MOVES_A_LEVEL, MOVES_OF_ROAD = 5, 3, 11


def holds_places(column: Iterable[str], known: Known) -> bool:
    """Return whether any cell is a place, or nearly. If not, the column is its owner's notes, and is not read."""
    words = [word for word, _ in _meanings(known)]
    return any(nearest(normalised(part), words, 1, ALIKE) for cell in column for part in cells.parts(cell))


def _meanings(known: Known) -> list[tuple[str, str]]:
    meanings = [(word, place) for place, words in WORDS.items() for word in words.split("|")]
    meanings += [(word, place) for word in EVERYWHERE for place in (ROADS, HOLDS)]
    for key, theme in _tables(known, "hold_themes").items():
        names = [words for form, words in _table(theme, "name").items() if "_" not in form]
        meanings += [(normalised(str(name)), key) for name in (key, *names)]
    return meanings


def places(cell: str, known: Known) -> list[str]:
    """Parse where a card is met, into `ROADS`, `HOLDS`, terrains and the ids of themes. Raises `ValueError`."""
    meanings = _meanings(known)
    found = []
    for part in [] if cell == "0" else cells.parts(cell):
        if not (meant := [place for word, place in meanings if word == normalised(part)]):
            raise ValueError(
                tr("there is no place {!r}{}", part, advice(normalised(part), [word for word, _ in meanings if word]))
            )
        found += meant
    return found


def meetings_of(key: str, card: Table, where: list[str], known: Known) -> tuple[Table, Table, dict[str, Table]]:
    """Return a card's encounter and its passage, which are empty if it keeps off the roads, and its garrisons."""
    xp = max(card["xp"], 1) if isinstance(card.get("xp"), int) else 1
    dangers = {
        level["level"]: level["danger"]
        for level in _tables(known, "hold_levels").values()
        if isinstance(level.get("level"), int) and isinstance(level.get("danger"), int)
        if level.get("special_attacks", True) or not card.get("specials")
    } or {0: xp}
    able = sorted(level for level, danger in dangers.items() if xp <= danger) or [max(dangers)]
    low, high = able[0], max(level for level in able if dangers[level] <= xp * (MOST_IN_A_BAND + 1) or level == able[0])
    themes = [theme for theme in _tables(known, "hold_themes") if theme in where or HOLDS in where]
    garrisons = {theme: {"cards": [key], "levels": [low, high]} for theme in themes}
    terrains = [place for place in WORDS if place in where and place != HOLDS]
    if not terrains:
        return {}, {}, garrisons
    names = {form: words for form, words in _table(card, "name").items() if "_" not in form}
    encounter = {
        "name": names,
        "time": "any",
        "text": {language: OPENINGS.get(language, "{}").format(name) for language, name in names.items()},
        "scene": f"met.{key}",
        "terrain": [] if ROADS in terrains else terrains,
        "distance": [MOVES_A_LEVEL * low, 1000 if high == max(dangers) else MOVES_A_LEVEL * low + MOVES_OF_ROAD],
        "hazards": [key],
    }
    return encounter, {"meet": {key: min(max(dangers[low] * 2 // 3 // xp, 1), MOST_IN_A_BAND)}}, garrisons


def _tables(known: Known, collection: str) -> dict[str, Table]:
    """Return the entries that are tables. Nothing has been validated yet."""
    return {key: table for key, table in known.get(collection, {}).items() if isinstance(table, dict)}


def _table(table: Table, key: str) -> Table:
    return inner if isinstance(inner := table.get(key), dict) else {}
