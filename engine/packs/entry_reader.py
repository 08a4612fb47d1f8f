"""Collects the entries of some packs, each pack's own first and then its patches."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from engine.ecs.registry import Registry
from engine.errors import PackError, Problem
from engine.packs.entries import Location, Written, WrittenEntry
from engine.packs.files.ignored_files import TOOL_SETTINGS, copies_among
from engine.packs.files.limits import MOST_ENTRIES
from engine.packs.files.toml_files import KeyPath, TomlFile, read_text, read_toml
from engine.packs.manifest import Pack
from engine.packs.patches import APPEND, REMOVE, VERBS, Patcher
from engine.packs.suggestions import advice, advice_on_entries
from engine.scenes.verbs import PASSAGES
from engine.texts.messages import tr

BOOK_FOLDER = "book"
HEADER = re.compile(r"^[ \t]*\[\[?([\w-]{1,200})\.([\w-]{1,200})", re.MULTILINE)


class EntryReader:
    """Reads packs into `written`, applying their patches. Mistakes go into `problems`."""

    def __init__(self, registry: Registry, languages: Collection[str], problems: list[Problem]) -> None:
        self._registry, self._languages, self._problems = registry, languages, problems
        self.written: Written = {name: {} for name in registry.collections}
        self._entries = 0
        self.removed: dict[tuple[str, str], Location] = {}
        self.copies: list[Path] = []
        """The files that were passed over as stray copies of others."""

    def read_packs(self, packs: Sequence[Pack]) -> None:
        for pack in packs:
            files = [*pack.files(".toml"), *pack.files(*self._registry.readers)]
            copies = copies_among(pack.folder, files, self._keys_in)
            self.copies += copies
            roots = [root for file in files if file not in copies and (root := self._add_file(pack, file))]
            for verb in VERBS:
                for root in roots:
                    for name, key, place, patch in self._tables(root / verb, root.source.tables.get(verb, {}), True):
                        self._patch(verb, name, key, place, patch)

    def _add_file(self, pack: Pack, file: Path) -> Location | None:
        try:
            root = Location(pack, self._read(file, self._problems), ())
        except PackError as error:
            self._problems += error.problems
            self._add_unread(pack, file)
            return None
        if self._is_tool_settings(pack, root.source):
            return None
        own = {key: tables for key, tables in root.source.tables.items() if key not in VERBS}
        self._entries += sum(len(tables) for tables in own.values() if isinstance(tables, dict))
        if self._entries > MOST_ENTRIES:
            raise PackError([root.problem(tr("with this file the packs have more than {} entries", MOST_ENTRIES))])
        for name, key, place, table in self._tables(root, own, file.relative_to(pack.folder).parts[0] == BOOK_FOLDER):
            if (first := self.written[name].setdefault(key, WrittenEntry(place, table)).place) is not place:
                patch = f"[change.{'.'.join(map(str, place.keys))}]"
                message = tr(
                    "is already defined by {!r} at {}; rename it, or write {}", first.pack.manifest.id, first, patch
                )
                self._problems.append(place.problem(message))
        return root

    def _is_tool_settings(self, pack: Pack, source: TomlFile) -> bool:
        """Return whether a file holds a tool's settings, and not content that happens to have such a name."""
        is_in_book = source.file.relative_to(pack.folder).parts[0] == BOOK_FOLDER
        has_content = is_in_book or any(key in self.written or key in VERBS for key in source.tables)
        return bool(TOOL_SETTINGS.fullmatch(source.file.name)) and not has_content

    def _keys_in(self, file: Path) -> Collection[KeyPath]:
        """Return the keys of its own entries, or else of its patches: two castles may well share a patch."""
        paths = list(_paths_to_values(self._read(file, []).tables, ()))
        return [path for path in paths if path[0] not in VERBS] or paths

    def _read(self, file: Path, problems: list[Problem]) -> TomlFile:
        if not (reader := self._registry.readers.get(file.suffix.lower())):
            return read_toml(file, problems)
        known = {name: {key: entry.table for key, entry in entries.items()} for name, entries in self.written.items()}
        source: TomlFile = reader(file, known, problems)
        return source

    def _add_unread(self, pack: Pack, file: Path) -> None:
        """Take the ids of an unreadable file from its headers, or every reference to them would be a mistake too."""
        try:
            source = TomlFile(file, read_text(file), {})
        except PackError:
            return
        for first, second in HEADER.findall(source.text)[:MOST_ENTRIES]:
            name, key = (first, second) if first in self.written else (PASSAGES, f"{first}.{second}")
            self.written[name].setdefault(key, WrittenEntry(Location(pack, source, (first, second)), None))

    def _tables(self, root: Location, tables: Any, has_chapters: bool) -> Iterator[tuple[str, str, Location, Any]]:
        """Yield the `[collection.id]` tables. With chapters, any other `[chapter.name]` is a passage of that name."""
        if not isinstance(tables, dict):
            self._problems.append(root.problem(tr("expected tables such as [{}.KIND.ID]", root.keys[0])))
            return
        chapters = {key.partition(".")[0] for key in self.written[PASSAGES]} if root.keys and tables else None
        for kind, entries in tables.items():
            place = root / kind
            if kind not in self.written and not (has_chapters and (chapters is None or kind in chapters)):
                known = [*self.written, *(VERBS if chapters is None else chapters)]
                self._problems.append(place.problem(tr("unknown kind of content{}", advice(kind, known))))
            elif not isinstance(entries, dict):
                self._problems.append(place.problem(tr("expected tables such as [{}.some_id]", kind)))
            elif kind in self.written:
                yield from ((kind, key, place / key, table) for key, table in entries.items())
            else:
                yield from ((PASSAGES, f"{kind}.{key}", place / key, table) for key, table in entries.items())

    def _patch(self, verb: str, name: str, key: str, place: Location, patch: Any) -> None:
        is_removal = verb == REMOVE and patch is True
        if entry := self.written[name].get(key):
            Patcher(entry, self._languages, self._problems).apply(verb, patch, place)
            if is_removal:
                del self.written[name][key]
                self.removed[name, key] = place
        elif not (remover := self.removed.get((name, key))):
            hint = advice_on_entries(key, self.written[name])
            self._problems.append(place.problem(tr("there is no {!r} among the {} to patch{}", key, name, hint)))
        elif not is_removal:
            rivals = tr("{!r} removes it at {}", remover.pack.manifest.id, remover)
            self._problems.append(
                place.problem(tr("{!r} patches {!r}, but {}; drop one", place.pack.manifest.id, key, rivals))
            )


def _paths_to_values(table: dict[str, Any], path: KeyPath) -> Iterator[KeyPath]:
    """Yield what two files cannot both hold: a key that is given a value, or one very item that is appended."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _paths_to_values(value, (*path, key))
        elif isinstance(value, list) and path[:1] in ((APPEND,), (REMOVE,)):
            yield from ((*path, key, repr(item)) for item in value)
        else:
            yield (*path, key)
