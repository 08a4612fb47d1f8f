"""`like = "ID"`: an entry takes the keys that it leaves out from another of its kind.

A collection allows it by having a field `like`, and a static method `inherit(likeness)` that gives the table.
"""

from collections.abc import Mapping
from typing import Any

from engine.errors import Problem
from engine.packs.content import Likeness
from engine.packs.entries import Written, WrittenEntry
from engine.texts.messages import tr


def fill_in_likenesses(written: Written, kinds: Mapping[str, Any], problems: list[Problem]) -> None:
    """Complete each entry that is like another, as that one stands after all patches."""
    for name, entries in written.items():
        done: set[str] = set()
        for key in entries if hasattr(kinds[name], "inherit") else ():
            chain = {key: None}
            while key not in done and (parent := _parent_of(entries[key], entries)):
                if parent in chain:
                    entry = entries[key]
                    problems.append(
                        entry.problem((*entry.place.keys, "like"), tr("it comes round to being like itself"))
                    )
                    break
                chain[key := parent] = None
            for child in (one for one in reversed(chain) if one not in done):
                if parent := _parent_of(entries[child], entries):
                    likeness = Likeness(child, entries[child].table, parent, entries[parent].table, written)
                    entries[child].table = kinds[name].inherit(likeness)
            done.update(chain)


def _parent_of(entry: WrittenEntry, entries: Mapping[str, WrittenEntry]) -> str | None:
    like = entry.table.get("like") if isinstance(entry.table, dict) else None
    return like if isinstance(like, str) and like in entries and isinstance(entries[like].table, dict) else None
