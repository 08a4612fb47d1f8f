"""Compiles the files of some packs into checked content and wording."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from engine.ecs.registry import Registry
from engine.ecs.snapshots import pack as packed
from engine.errors import PackError, Problem
from engine.packs.content import Content, Within
from engine.packs.entries import Location, Written, WrittenEntry
from engine.packs.entry_reader import EntryReader
from engine.packs.files.limits import MOST_ENTRIES, Problems
from engine.packs.files.pictures import Pictures
from engine.packs.files.toml_files import dotted
from engine.packs.interface_texts import Wording, read_interface_texts
from engine.packs.likenesses import fill_in_likenesses
from engine.packs.manifest import Pack
from engine.packs.validation import Validator
from engine.texts.catalogue import Catalogue
from engine.texts.messages import tr
from engine.values.frozen import frozen

ANY_NUMBER = Within(0, MOST_ENTRIES)


class Compiled(msgspec.Struct):
    content: Mapping[str, Mapping[str, Any]]
    wording: Mapping[str, Mapping[str, str]]
    rules_hash: str
    edition: str


@frozen
class ValidatedPacks:
    """Some packs as validated. Where there are problems, `content` holds the entries that can still be built.

    `slips` are mistakes that do not stop a load, and `copies` the files that were passed over as stray copies.
    """

    written: Written
    content: Content
    wording: Wording
    problems: list[Problem]
    slips: list[Problem]
    copies: list[Path]
    texts_of_mods: dict[tuple[str, str], tuple[str, Location]]
    """What the mods' `.po` files word, by language and id."""
    wording_before_mods: Wording


def compile_packs(packs: Sequence[Pack], registry: Registry) -> Compiled:
    validated = validate_packs(packs, registry)
    if validated.problems:
        raise PackError(validated.problems)
    checked = {name: dict(entries) for name, entries in validated.content.checked.items()}
    # Sorted, so that the order in which the code declares its collections does not count.
    rule_data = {name: checked[name] for name in sorted(checked) if not _is_cosmetic(registry.collections[name])}
    rules_hash = blake2b(packed(rule_data), digest_size=16).hexdigest()
    return Compiled(checked, validated.wording, rules_hash, Catalogue(validated.wording).edition)


def validate_packs(packs: Sequence[Pack], registry: Registry) -> ValidatedPacks:
    """Read, patch and validate packs, collecting their problems. Raises `PackError` if there are too many to go on."""
    problems: list[Problem] = Problems()
    texts = read_interface_texts(packs, problems)
    wording = texts.own
    reader = EntryReader(registry, wording, problems)
    reader.read_packs(packs)
    fill_in_likenesses(reader.written, registry.collections, problems)
    removed = {key: tr("{!r} removes it at {}", place.pack.manifest.id, place) for key, place in reader.removed.items()}
    checked: dict[str, dict[str, Any]] = {name: {} for name in reader.written}
    content, pictures = Content(checked, registry.behaviours), Pictures()
    for name, entries in reader.written.items():
        for key, entry in ((key, entry) for key, entry in entries.items() if entry.table is not None):
            _forget_stale_forms(entry, wording)
            validator = Validator(entry, reader.written, registry.behaviours, wording, removed, pictures)
            values = validator.check(entry.table, registry.collections[name], entry.place.keys)
            problems += validator.problems
            if validator.can_build:
                checked[name][key] = values
                built: object = content[registry.collections[name]][key]
                mistakes = built.mistakes() if hasattr(built, "mistakes") else ()
                problems += [entry.problem((*entry.place.keys, *at), message) for at, message in mistakes]
    problems += _count_problems(reader, registry)
    if not problems:
        problems += _whole_content_problems(reader, registry, content, packs[0])
    before = {language: dict(table) for language, table in wording.items()}
    for (language, text_id), (words, _) in texts.of_mods.items():
        wording[language][text_id] = words
    copies = [*reader.copies, *texts.copies]
    problems = list(dict.fromkeys(problems))
    return ValidatedPacks(reader.written, content, wording, problems, texts.slips, copies, texts.of_mods, before)


def _whole_content_problems(reader: EntryReader, registry: Registry, content: Content, base: Pack) -> Iterator[Problem]:
    """Run the checks that need all the content. They are slow, so the game's own entries are left to its tests."""
    for name, check in registry.entry_checks.items():
        rests_on = (one for other in registry.checks_rest_on.get(name, ()) for one in reader.written[other].values())
        is_shaken = any(one.edits and one.place.pack is base for one in rests_on)
        for key, entry in reader.written[name].items():
            if entry.place.pack is not base or entry.edits or is_shaken:
                yield from (entry.problem((*entry.place.keys, *at), message) for at, message in check(content, key))


def _count_problems(reader: EntryReader, registry: Registry) -> Iterator[Problem]:
    """Yield a problem where a collection lacks an id that its class has as `needed`, or is outside its `how_many`."""
    for (name, key), place in reader.removed.items():
        kind, left = registry.collections[name], reader.written[name]
        if key in getattr(kind, "needed", ()) and key not in left:
            yield place.problem(tr("the game cannot do without this; change it instead"))
        elif len(left) < (least := getattr(kind, "how_many", ANY_NUMBER).low):
            yield place.problem(tr("the game needs at least {} of the {}", least, name))
    for name, entries in reader.written.items():
        if len(entries) > (most := getattr(registry.collections[name], "how_many", ANY_NUMBER).high):
            yield list(entries.values())[most].place.problem(tr("the game can have at most {} {}", most, name))


def _forget_stale_forms(entry: WrittenEntry, wording: Wording) -> None:
    """Drop the grammatical forms that the game's `.po` files have for a name that a patch has changed."""
    for edit in entry.edits:
        if edit.path and (table := wording.get(str(edit.path[-1]))):
            stem = dotted((*entry.place.keys, *edit.path[:-1])) + "#"
            for text_id in [text_id for text_id in table if text_id.startswith(stem)]:
                del table[text_id]


def _is_cosmetic(kind: type) -> bool:
    """Return whether a collection, such as art or music, may change without making old runs unverifiable."""
    return bool(getattr(kind, "cosmetic", False))
