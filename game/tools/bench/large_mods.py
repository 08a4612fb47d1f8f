"""Generated mods: the game's own content over again, a castle of many rooms, a battle with many hazards."""

import re
from collections.abc import Container
from math import isqrt
from pathlib import Path

from engine.packs.loading import registry_of
from game.session.mods import base_pack

CASTLE = "wide_castle"
HOLD_KINDS = ("hold_rooms", "set_pieces", "masters")
COPIED_KINDS = ("adventures", "encounters", "hazards", "items", "places", "spells", "parties", *HOLD_KINDS)
COPIED_PICTURES = ("looks", "sprites", "portraits", "icons", "plates")
TABLE = re.compile(r"^(?=\[+[a-z_]+[].])", re.MULTILINE)
HEADER = re.compile(r"(\[+)(\w+)\.?(\w*)")


def copies_of_the_game(folder: Path, copies: int, most_files: int | None = None) -> Path:
    """Write a mod of the book, cards, goods and pictures under new ids. A copy refers to the originals."""
    base = base_pack()
    kinds = registry_of([base]).collections
    for file in sorted(base.files(".toml"), key=lambda file: file.stat().st_size)[:most_files]:
        name, tables = file.relative_to(base.folder), TABLE.split(file.read_text("utf-8"))
        for copy in range(copies):
            renamed = (_renamed(table, copy, kinds, is_book=name.parts[0] == "book") for table in tables)
            _write(folder / name.with_stem(f"{name.stem}_{copy}"), "".join(renamed))
    return _mod(folder, "")


def _renamed(table: str, copy: int, kinds: Container[str], *, is_book: bool) -> str:
    """Return a table under a new id, or nothing for what cannot be multiplied, such as tiles and campaigns."""
    if not (header := HEADER.match(table)):
        return ""
    (brackets, kind, key), rest = header.groups(), table[header.end() :]
    if kind in COPIED_KINDS + COPIED_PICTURES:
        return f"{brackets}{kind}.{key}_{copy}{rest}" if key else ""
    return f"{brackets}{kind}_{copy}.{key}{rest}" if is_book and kind not in kinds else ""


def castle_of(folder: Path, rooms: int) -> Path:
    """Write a castle of one floor, which costs the most. Each room has a chest, and doors to its neighbours."""
    columns, tables = isqrt(rooms), []
    for number in range(rooms):
        neighbours = [number - 1] * (number % columns > 0) + [number - columns] * (number >= columns)
        doors = ", ".join(f'room_{other} = "door"' for other in neighbours)
        place = f"at = [{number % columns}, {number // columns}]"
        tables.append(_room(number, place, f"doors = {{ {doors} }}", f"chests.chest_{number}.coins = [1, 9]"))
    return _mod(folder, _castle(tables))


def battle_with(folder: Path, hazards: int) -> Path:
    """Write a battle with skeletons that neither fall nor do damage, so that every round is the same work."""
    changes = "as.skeleton = { hd = 50, attacks = [{ damage = [0, 0] }, { damage = [0, 0] }] }"
    band = f"bands.crowd = {{ hazards.skeleton = {hazards}, aggression = 6, {changes} }}"
    return _mod(folder, _castle([_room(0, "at = [0, 0]", band)]))


def _room(number: int, *lines: str) -> str:
    return "\n".join((f"[adventures.{CASTLE}.rooms.room_{number}]", 'name.en = "a room"', 'text.en = "Dust."', *lines))


def _castle(rooms: list[str]) -> str:
    about = 'name.en = "a castle"', 'about.en = "Wide."', "levels = [0, 1]", "seal_xp = 0", 'party = "ready"'
    return "\n".join((f"[adventures.{CASTLE}]", *about, 'entrance = "room_0"', *rooms))


def _mod(folder: Path, content: str) -> Path:
    _write(folder / "pack.toml", f'id = "{folder.name}"\nversion = "1"\n')
    _write(folder / "content.toml", content)
    return folder


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
