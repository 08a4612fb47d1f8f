"""The texts in a pack's `LANGUAGE.po` files, whose msgids are text ids."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.entries import Location
from engine.packs.files.ignored_files import copies_among
from engine.packs.files.po_files import PoFile, locale_of, read_po, usual_plural_rule
from engine.packs.manifest import Pack
from engine.packs.ordering import is_ordered
from engine.packs.patches import clash
from engine.texts.catalogue import PLURAL_RULE, fault_in
from engine.texts.locales import language_code
from engine.texts.messages import tr

Wording = dict[str, dict[str, str]]
"""Words, by language and text id."""


@dataclass(slots=True)
class InterfaceTexts:
    """The texts of all `.po` files. `own` has every language; the mods' are apart, as they also overrule TOML.

    `copies` are the files passed over as stray copies, and `slips` the mistakes that do not stop a load.
    """

    own: Wording = field(default_factory=dict)
    of_mods: dict[tuple[str, str], tuple[str, Location]] = field(default_factory=dict)
    copies: list[Path] = field(default_factory=list)
    slips: list[Problem] = field(default_factory=list)


def read_interface_texts(packs: Sequence[Pack], problems: list[Problem]) -> InterfaceTexts:
    """Read the catalogues. A language has the first plural rule that a header gives, or else its usual one."""
    texts = InterfaceTexts()
    for pack in packs:
        for language, catalogue in _catalogues(pack, texts, problems):
            table, source = texts.own.setdefault(language, {}), catalogue.source
            if catalogue.plural_rule:
                table.setdefault(PLURAL_RULE, catalogue.plural_rule)
            if pack is packs[0]:
                table.update(source.tables)
            else:
                for text_id, words in source.tables.items():
                    _add_from_mod(texts, (language, text_id), words, Location(pack, source, (text_id,)), problems)
    for language, table in texts.own.items():
        if PLURAL_RULE not in table:
            table[PLURAL_RULE] = usual_plural_rule(language)
    return texts


def languages_of(pack: Pack) -> set[str]:
    """Return the languages that a pack has catalogues for, without loading it."""
    languages = set()
    for file in pack.files(".po"):
        with contextlib.suppress(PackError):
            languages.add(language_code(locale_of(file)))
    return languages


def _catalogues(pack: Pack, texts: InterfaceTexts, problems: list[Problem]) -> Iterator[tuple[str, PoFile]]:
    files = pack.files(".po")
    texts.copies += copies_among(pack.folder, files, lambda file: read_po(file).source.tables)
    worded: dict[tuple[str, str], str] = {}
    for file in (file for file in files if file not in texts.copies):
        try:
            locale, catalogue = locale_of(file), read_po(file)
        except PackError as error:
            problems += error.problems
            continue
        language = language_code(locale)
        rivals = {worded.setdefault((language, text_id), locale) for text_id in catalogue.source.tables} - {locale}
        if rivals:
            message = tr(
                "words the same texts as {}, and the game has one {!r}; keep one of the two", min(rivals), language
            )
            problems.append(Problem(str(file), 1, message))
        texts.slips += catalogue.slips
        yield language, catalogue


def _add_from_mod(
    texts: InterfaceTexts, key: tuple[str, str], words: str, at: Location, problems: list[Problem]
) -> None:
    if fault := fault_in(key[1], words):
        problems.append(at.problem(fault))
    theirs, rival = texts.of_mods.get(key, (words, at))
    if theirs != words and rival.pack != at.pack and not is_ordered(rival.pack, at.pack):
        problems.append(at.problem(clash(at.pack.manifest.id, rival, tr("this text"))))
    texts.of_mods[key] = (words, at)
