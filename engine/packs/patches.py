"""Changing, appending to and removing parts of an entry that a pack has written.

A patch has the shape of the entry. Where that has a list, a table with the keys 1, 2, … reaches its items.
"""

from collections.abc import Collection
from typing import Any

from engine.errors import PackError, Problem
from engine.packs.entries import Edit, Location, WrittenEntry
from engine.packs.files.limits import MOST_PATCHES_AN_ENTRY
from engine.packs.files.toml_files import KeyPath, dotted
from engine.packs.ordering import is_ordered
from engine.packs.suggestions import advice, nearest
from engine.texts.messages import tr

CHANGE, APPEND, REMOVE = VERBS = ("change", "append", "remove")
"""The kinds of patch, in the order that a pack's apply, so that all of them count a list's items alike."""
MADE = "made"
"""A table that a patch began. Two mods may both do that, and clash only over what they put in it."""


class Patcher:
    """Applies patches to one entry, and reports those that miss it or clash with another pack's."""

    def __init__(self, entry: WrittenEntry, languages: Collection[str], problems: list[Problem]) -> None:
        self._entry, self._languages, self._problems = entry, languages, problems

    def apply(self, verb: str, patch: Any, place: Location) -> None:
        if verb == REMOVE and patch is True:
            self._record(Edit(REMOVE, (), None, place))
        elif not isinstance(patch, dict):
            self._problems.append(
                place.problem(tr("expected a table") + tr(", or true to remove it all") * (verb == REMOVE))
            )
        elif isinstance(self._entry.table, dict):
            self._patch(verb, self._entry.table, patch, (), place)

    def _patch(self, verb: str, target: Any, patch: dict[str, Any], path: KeyPath, place: Location) -> None:
        if verb == CHANGE and isinstance(target, dict):
            self._drop_stale_forms(target, patch)
        gone = []
        for written, value in patch.items():
            key, here = _key_in(target, written), place / written
            if key is None:
                self._patch_missing_key(verb, target, written, value, path, here)
            elif isinstance(value, dict) and _has_parts(target[key], value):
                self._patch(verb, target[key], value, (*path, key), here)
            elif verb == CHANGE:
                target[key] = value
                self._record(Edit(CHANGE, (*path, key), value, here))
            elif verb == REMOVE and value is True:
                gone.append(key)
                # Taking an item from a list renumbers the others, so that edits the whole list.
                self._record(Edit(REMOVE, path if isinstance(key, int) else (*path, key), key, here))
            elif isinstance(value, list) and isinstance(target[key], list):
                (self._append_items if verb == APPEND else self._remove_items)(target[key], value, (*path, key), here)
            else:
                self._problems.append(here.problem(_misuse(verb, target[key])))
        for key in sorted(set(gone), reverse=True):
            del target[key]

    def _patch_missing_key(self, verb: str, target: Any, key: str, value: Any, path: KeyPath, place: Location) -> None:
        if verb == REMOVE and self._clashes(Edit(REMOVE, (*path, key), key, place)) is not None:
            return
        if isinstance(target, list):
            self._problems.append(place.problem(tr("there is no such item; they count from 1 to {}", len(target))))
        elif verb == REMOVE:
            self._problems.append(place.problem(tr("there is no such key to remove{}", advice(key, target))))
        elif verb == APPEND and isinstance(value, list):
            self._append_items(target.setdefault(key, []), value, (*path, key), place)
        elif isinstance(value, dict):
            hint = "".join(tr("; did you mean {!r}?", close) for close in nearest(key, target, 1))
            self._note(Edit(MADE, (*path, key), None, place, hint))
            self._patch(verb, target.setdefault(key, {}), value, (*path, key), place)
        else:
            target[key] = value
            self._record(Edit(CHANGE, (*path, key), value, place))

    def _append_items(self, items: list[Any], more: list[Any], path: KeyPath, place: Location) -> None:
        for number, item in enumerate(more):
            self._record(Edit(APPEND, (*path, len(items)), item, place / number))
            items.append(item)

    def _remove_items(self, items: list[Any], unwanted: list[Any], path: KeyPath, place: Location) -> None:
        for item in unwanted:
            edit = Edit(REMOVE, path, [item], place)
            if item in items:
                items.remove(item)
                self._record(edit)
            elif self._clashes(edit) is None:
                self._problems.append(place.problem(tr("there is no {!r} in this list{}", item, advice(item, items))))

    def _drop_stale_forms(self, words: dict[str, Any], patch: dict[str, Any]) -> None:
        """Drop the grammatical forms of a name that a patch replaces."""
        for key in list(words):
            language, _, form = key.partition("_")
            if form and language in self._languages and language in patch:
                del words[key]

    def _record(self, edit: Edit) -> None:
        self._clashes(edit)
        for other in self._entry.edits:
            is_twin = other.path == edit.path and other.place.pack == edit.place.pack
            if is_twin and other.verb == edit.verb == CHANGE and other.value != edit.value:
                self._problems.append(edit.place.problem(tr("is also changed at {}; keep one", other.place)))
        self._note(edit)

    def _note(self, edit: Edit) -> None:
        if len(self._entry.edits) >= MOST_PATCHES_AN_ENTRY:
            raise PackError(
                [edit.place.problem(tr("an entry may be patched in {} places at most", MOST_PATCHES_AN_ENTRY))]
            )
        self._entry.edits.append(edit)

    def _clashes(self, edit: Edit) -> bool | None:
        """Report a clash with another pack's patch, and return whether there is one: None if no other is here."""
        mine = edit.place.pack
        met = [other for other in self._entry.edits if other.place.pack is not mine and _overlap(other, edit)]
        for other in met:
            if not _agree(other, edit) and not is_ordered(other.place.pack, mine):
                what = dotted((*self._entry.place.keys, *min(other.path, edit.path, key=len)))
                self._problems.append(edit.place.problem(clash(mine.manifest.id, other.place, what)))
                return True
        return False if met else None


def clash(mine: str, rival: Location, what: str) -> str:
    theirs = rival.pack.manifest.id
    return tr(
        "the mods {!r} and {!r} clash over {}, which {!r} patches at {}; play with one of them, or "
        'let {!r} win by writing after = ["{}"] in its pack.toml',
        mine,
        theirs,
        what,
        theirs,
        rival,
        mine,
        theirs,
    )


def _key_in(target: dict[str, Any] | list[Any], written: str) -> Any:
    if isinstance(target, dict):
        return written if written in target else None
    return {str(index + 1): index for index in range(len(target))}.get(written)


def _has_parts(target: Any, patch: dict[str, Any]) -> bool:
    return isinstance(target, dict) or (isinstance(target, list) and any(map(str.isdigit, patch)))


def _misuse(verb: str, target: Any) -> str:
    if verb == REMOVE:
        return tr("expected true") + tr(", or a list of the items to remove") * isinstance(target, list)
    return tr("expected a list of the items to add") if isinstance(target, list) else tr("is there already; use change")


def _overlap(first: Edit, second: Edit) -> bool:
    return all(one == other for one, other in zip(first.path, second.path, strict=False))


def _agree(first: Edit, second: Edit) -> bool:
    """Return whether two edits do the same, or neither cares where in a list its items are."""
    if first.verb == MADE and len(second.path) > len(first.path):
        return True
    if (first.verb, first.path, first.value) == (second.verb, second.path, second.value):
        return not isinstance(first.value, int) or first.verb != REMOVE
    lists = [
        edit.path[:-1] if edit.verb == APPEND else edit.path
        for edit in (first, second)
        if edit.verb == APPEND or (edit.verb == REMOVE and isinstance(edit.value, list))
    ]
    return len(lists) == 2 and lists[0] == lists[1]
