"""A hazard that the book renames, and of which there may be several, has plurals in both languages."""

import tomllib
from pathlib import Path

BOOK = Path(__file__).parents[4] / "data" / "base" / "book"


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(inner)


def changes_to_several(table):
    if "cards" in table and "each" in table and table.get("most") != 1:
        yield table["each"]
    for band in (table, *({**table, **other} for other in table.get("under", {}).values())):
        counts = band.get("hazards") or band.get("fight")
        if isinstance(counts, dict):
            yield from (change for card, change in band.get("as", {}).items() if counts.get(card, 1) != 1)


def test_renamed_hazards_can_be_counted():
    files = [tomllib.loads(path.read_text("utf-8")) for path in BOOK.rglob("*.toml")]
    names = [one["name"] for table in tables_in(files) for one in changes_to_several(table) if "name" in one]
    assert "axemen" in [name.get("en_many") for name in names]
    assert [name["en"] for name in names if not {"en_many", "ru_many"} <= name.keys()] == []
