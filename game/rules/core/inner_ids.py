"""Finds the ids that are written within entries, such as those of rooms and flags. A save holds these too.

They are read from the checked tables, as building the entries would slow every load.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from engine.packs.content import BEHAVIOUR_KEY, Content, of_content
from game.rules.core.options import Option

FIXTURE_KINDS = ("bands", "chests", "things")
KIND_NAMED_BY = dict.fromkeys(("set", "once", "clear", "flag", "count", "at_least"), "flags") | {"quest": "quests"}
"""The verbs and conditions that name a flag or a quest."""


@of_content
def ids_in_castle(content: Content, site: str) -> dict[tuple[str, str], str]:
    """Return the kind and id of each room, band, chest, thing and twist's flag, with the room that it is in."""
    adventure = content.checked["adventures"][site]
    twists = adventure.get("twists", {})
    found = {("flags", f"{twist}.{value}"): "" for twist, values in twists.items() for value in values}
    for key, room in adventure["rooms"].items():
        found |= {("rooms", key): key} | {(kind, name): key for kind in FIXTURE_KINDS for name in room.get(kind, ())}
    return found


def is_in_chapter(content: Content, chapter: str, kind: str, name: str) -> bool:
    """Return whether a passage of this chapter names the flag or quest."""
    return (kind, name) in _story_ids(content, "passages", f"{chapter}.")


def _is_in_castle(kind: str, content: Content, full_id: str) -> bool:
    """Return whether there is such an `ADVENTURE.NAME`. Either part may have dots of its own."""
    splits = ((full_id[:at], full_id[at + 1 :]) for at, letter in enumerate(full_id) if letter == ".")
    sites = content.checked["adventures"]
    return any(site in sites and (kind, name) in ids_in_castle(content, site) for site, name in splits)


def _is_in_story(kind: str, content: Content, name: str) -> bool:
    """Return whether a scene names this flag or quest. Most are named in the chapter that they are called after."""
    return (
        is_in_chapter(content, name.partition(".")[0], kind, name)
        or _is_in_castle(kind, content, name)
        or any((kind, name) in _story_ids(content, collection, "") for collection in ("passages", "adventures"))
    )


def _is_value(content: Content, full_id: str) -> bool:
    return any(full_id == f"{name}.{value}" for name, option in content[Option].items() for value in option.values)


@of_content
def _story_ids(content: Content, collection: str, prefix: str) -> set[tuple[str, str]]:
    """Return the kind and id of each flag and quest that is named in the entries whose ids begin so."""
    entries = content.checked[collection]
    named = _named_in([entries[name] for name in entries if name.startswith(prefix)])
    return {(kind, name) for kind, names in named for name in ([names] if isinstance(names, str) else names)}


def _named_in(values: list[Any]) -> Iterator[tuple[str, Any]]:
    for value in values:
        if type(value) is dict:
            if type(key := value.get(BEHAVIOUR_KEY)) is str and key in KIND_NAMED_BY:
                yield KIND_NAMED_BY[key], value[key]
            else:
                values += value.values()
        elif type(value) is list:
            values += value


INNER_KINDS: Mapping[str, Callable[[Content, str], bool]] = {
    **{kind: partial(_is_in_castle, kind) for kind in ("rooms", *FIXTURE_KINDS)},
    **{kind: partial(_is_in_story, kind) for kind in ("flags", "quests")},
    "values": _is_value,
}
"""Each kind, with a test of whether there is such an id."""
