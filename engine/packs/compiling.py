"""From the files of some packs to checked content and wording."""

import io
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from engine.errors import PackError, Problem
from engine.packs.content import Content
from engine.packs.manifest import Pack
from engine.packs.schema import Checker, suggestion
from engine.packs.sources import KeyPath, Source, read_text, read_toml
from engine.registry import Registry
from engine.snapshots import pack as packed
from engine.texts import PLURAL_RULE

BOOK_FOLDER = "book"


class Compiled(msgspec.Struct):
    content: dict[str, dict[str, Any]]
    wording: dict[str, dict[str, str]]
    rules_hash: str


Written = dict[str, dict[str, tuple[Source, KeyPath, Any]]]
"""By collection and id: an entry's file, its place in it, and its table."""


def read_entries(packs: Sequence[Pack], registry: Registry, problems: list[Problem]) -> Written:
    written: Written = {name: {} for name in registry.collections}
    for pack in packs:
        for file in pack.files(".toml"):
            try:
                source = read_toml(file)
            except PackError as error:
                problems += error.problems
                continue
            is_book = file.relative_to(pack.folder).parts[0] == BOOK_FOLDER
            for name, entry, path, table in _entries(source, registry, is_book, problems):
                if entry in written[name]:
                    problems.append(source.problem(path, f"is already defined in {written[name][entry][0].file}"))
                written[name].setdefault(entry, (source, path, table))
    return written


def compile_packs(packs: Sequence[Pack], registry: Registry) -> Compiled:
    problems: list[Problem] = []
    wording = _read_interface_texts(packs, problems)
    written = read_entries(packs, registry, problems)
    checked: dict[str, dict[str, Any]] = {name: {} for name in written}
    content = Content(checked, registry.behaviours)
    for name, entries in written.items():
        for entry, (source, path, table) in entries.items():
            checker = Checker(source, written, registry.behaviours, wording)
            checked[name][entry] = checker.check(table, registry.collections[name], path)
            problems += checker.problems
            if not checker.problems:
                built: object = content[registry.collections[name]][entry]
                mistakes = built.mistakes() if hasattr(built, "mistakes") else ()
                problems += [source.problem((*path, *at), message) for at, message in mistakes]
    if problems:
        raise PackError(problems)
    rule_data = {name: entries for name, entries in checked.items() if not _is_cosmetic(registry.collections[name])}
    return Compiled(checked, wording, blake2b(packed(rule_data), digest_size=16).hexdigest())


def _is_cosmetic(kind: type) -> bool:
    """Art and music may change without making old runs unverifiable."""
    return bool(getattr(kind, "cosmetic", False))


def _entries(
    source: Source, registry: Registry, is_book: bool, problems: list[Problem]
) -> Iterator[tuple[str, str, KeyPath, Any]]:
    """`[collection.id]` tables. In the book, any other `[chapter.name]` is the passage `chapter.name`."""
    for key, entries in source.tables.items():
        if key not in registry.collections and not is_book:
            problems.append(source.problem((key,), f"unknown kind of content{suggestion(key, registry.collections)}"))
        elif not isinstance(entries, dict):
            problems.append(source.problem((key,), f"expected tables such as [{key}.some_id]"))
        elif key in registry.collections:
            yield from ((key, entry, (key, entry), table) for entry, table in entries.items())
        else:
            yield from (("passages", f"{key}.{entry}", (key, entry), table) for entry, table in entries.items())


def _read_interface_texts(packs: Sequence[Pack], problems: list[Problem]) -> dict[str, dict[str, str]]:
    """Files named `LANGUAGE.po`, whose msgids are text ids."""
    from babel.messages.pofile import PoFileError, read_po

    wording: dict[str, dict[str, str]] = {}
    for file in (file for pack in packs for file in pack.files(".po")):
        try:
            catalog = read_po(io.StringIO(read_text(file)), abort_invalid=True)
        except (PoFileError, ValueError) as error:
            problems.append(Problem(str(file), getattr(error, "lineno", 0) + 1, f"is not a valid .po file: {error}"))
            continue
        table = wording.setdefault(file.stem, {PLURAL_RULE: catalog.plural_expr})
        table.update({str(message.id): str(message.string) for message in catalog if message.id and message.string})
    return wording
