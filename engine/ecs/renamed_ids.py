"""Maps the ids of an older save to today's, by the `renamed` tables of the packs' manifests."""

import copy
import dataclasses
import re
import typing
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import msgspec

from engine.ecs.components import field_types
from engine.ecs.registry import Registry
from engine.ecs.systems import System
from engine.ecs.world import World
from engine.errors import MissingModError, PackError, Problem
from engine.packs.content import WORDS, Content, Ref, key_of
from engine.packs.manifest import Pack
from engine.scenes.verbs import Verb
from engine.texts.catalogue import Argument, Catalogue, Text
from engine.texts.messages import tr
from engine.turns.news import News

PASSAGES, TEXTS = "passages", "texts"
DROPPED = ""
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class GoneIdError(MissingModError):
    """A save holds an id that the packs no longer have. It is not damaged, so no earlier one is opened in its place."""


class IdSystem(System):
    """A system for the ids that a game keeps outside fields marked with `Ref`, such as those of rooms."""

    kinds: Mapping[str, Callable[[Content, str], bool]] = {}
    """The kinds of id that are not collections, each with a test of whether there is such an id."""
    owners: Mapping[str, str] = {}
    """The kinds whose ids begin with that of something else, each with a word for that."""
    droppable: Container[str] = ()
    """The kinds whose ids may be renamed to nothing."""

    def rename(self, world: World, renamed: "Renamed") -> None:
        """Bring a loaded world up to date, with `world.restore`. Raises `LoadError`."""

    def moved_text(self, renamed: "Renamed", text_id: str) -> tuple[str, str] | None:
        """Return the id of what a text belongs to, as texts now begin with it, and the rest of the text's id."""
        return None


class Renamed(Mapping[str, Mapping[str, str]]):
    """By kind, the id that each old one has now. Raises `PackError` for a manifest that names an id wrongly."""

    def __init__(self, packs: Sequence[Pack], registry: Registry, content: Content, catalogue: Catalogue) -> None:
        self.content, self._registry, self._catalogue = content, registry, catalogue
        self._tables: dict[str, dict[str, str]] = {}
        if problems := [problem for pack in packs for problem in self._add(pack)]:
            raise PackError(problems)

    def __getitem__(self, kind: str) -> Mapping[str, str]:
        return self._tables[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    @cached_property
    def systems(self) -> list[IdSystem]:
        return [system for system in self._registry.systems if isinstance(system, IdSystem)]

    def within(self, content: Content) -> "Renamed":
        """Return the same tables for one game's content, which may have generated entries."""
        other = copy.copy(self)
        other.content = content
        return other

    def exists(self, kind: str, name: str) -> bool:
        if kind == TEXTS:
            return any(name in table for table in self._catalogue.wording.values())
        if kind in self.content.checked:
            return name in self.content.checked[kind]
        return any(system.kinds[kind](self.content, name) for system in self.systems if kind in system.kinds)

    def current(self, kind: str, old: str) -> str:
        """Return what an id is now. Raises `GoneIdError` if it is gone, and no manifest says what stands for it."""
        if old in self._tables.get(kind, ()):
            return self._tables[kind][old]
        if (kind, old) == (PASSAGES, "") or self.exists(kind, old):
            return old
        if kind == TEXTS and (found := self._moved_text(old) if self._is_from_toml(old) else old) is not None:
            return found
        key = old if BARE_KEY.fullmatch(old) else f'"{old}"'
        raise GoneIdError(
            tr(
                "it holds {!r:.200}, which is not among the {} of the game or of any mod; go back to the "
                'version that has it, or name what stands for it in pack.toml: renamed.{}.{:.200} = "NEW"',
                old,
                kind,
                kind,
                key,
            )
        )

    def current_log(self, log: Iterable[News]) -> Iterator[News]:
        """Yield the lines with their texts' present ids. One whose words have left the book is dropped."""
        for line in log:
            try:
                yield msgspec.structs.replace(line, text=self._current_text(line.text))
            except GoneIdError:
                continue

    def _current_text(self, message: Text) -> Text:
        def argument(value: Argument) -> Argument:
            if isinstance(value, list):
                return [self._current_text(part) for part in value]
            return self._current_text(value) if isinstance(value, Text) else value

        return Text(self.current(TEXTS, message.id), {name: argument(value) for name, value in message.args.items()})

    def _is_from_toml(self, text_id: str) -> bool:
        """Return whether it is the path to words in an entry or a passage. Code may use any id, with no wording."""
        first, _, key = (*text_id.split(".", 3), "", "")[:3]
        verbs = self._registry.behaviours.get(Verb, {}).values()
        is_of_a_verb = any(key in map(key_of, field_types(verb)) for verb in verbs)
        return is_of_a_verb or (bool(key) and first in self.content.checked)

    def _moved_text(self, old: str) -> str | None:
        """Return the id of a text whose entry was renamed, or that has moved within its entry.

        A text's id is the path to it in TOML. Raises `GoneIdError` if its entry is gone.
        """
        moves = (system.moved_text(self, old) for system in self.systems)
        if not (moved := next(filter(None, moves), None) or self._in_entry(old)):
            return None
        owner, rest = moved
        if self.exists(TEXTS, f"{owner}.{rest}"):
            return f"{owner}.{rest}"
        # A choice that is put in renumbers those after it.
        ending = "." + rest.rpartition(".")[2]
        ids = (text_id for table in self._catalogue.wording.values() for text_id in table)
        alike = {text_id for text_id in ids if text_id.startswith(f"{owner}.") and text_id.endswith(ending)}
        return alike.pop() if len(alike) == 1 else None

    def _in_entry(self, text_id: str) -> tuple[str, str] | None:
        first, second, rest = (*text_id.split(".", 2), "", "")[:3]
        if not rest:
            return None
        if first in self.content.checked:
            return f"{first}.{self.current(first, second)}", rest
        return self.current(PASSAGES, f"{first}.{second}"), rest

    def _add(self, pack: Pack) -> Iterator[Problem]:
        for kind, names in pack.manifest.renamed.items():
            if kind not in (kinds := self._kinds()):
                yield pack.problem(("renamed", kind), tr("only {} can be renamed", ", ".join(kinds)))
                continue
            for old, new in names.items():
                is_dropped = new == DROPPED and any(kind in system.droppable for system in self.systems)
                owner = next((system.owners[kind] for system in self.systems if kind in system.owners), None)
                if owner and not ("." in old and "." in new) and new:
                    whole = f'"{owner}.{old.rpartition(".")[2]}" = "{owner}.{new.rpartition(".")[2]}"'
                    yield pack.problem(("renamed", kind, old), tr("write both ids in full, as {}", whole))
                elif self.exists(kind, old):
                    yield pack.problem(("renamed", kind, old), tr("{!r} is still there", old))
                elif not (is_dropped or self.exists(kind, new)):
                    yield pack.problem(("renamed", kind, old), tr("there is no {!r} among them", new))
            self._tables.setdefault(kind, {}).update(names)

    def _kinds(self) -> list[str]:
        held = {name for kind in self._registry.layouts for name in id_kinds_in(kind)}
        collections = (name for name, kind in self._registry.collections.items() if not getattr(kind, "cosmetic", 0))
        return sorted({TEXTS, *held, *collections, *(kind for system in self.systems for kind in system.kinds)})


def id_kinds_in(hint: Any) -> Iterator[str]:
    """Yield the kinds of id that a value of this type can hold."""
    if isinstance(hint, Ref):
        yield hint.collection
    elif hint == WORDS:
        yield TEXTS
    elif dataclasses.is_dataclass(hint) and isinstance(hint, type):
        for inner in field_types(hint).values():
            yield from id_kinds_in(inner)
    elif typing.get_origin(hint) is not Literal:
        for inner in typing.get_args(hint):
            yield from id_kinds_in(inner)
