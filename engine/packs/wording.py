"""The texts in a pack's `LANGUAGE.po` files, whose msgids are text ids."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.entries import Place
from engine.packs.manifest import Pack
from engine.packs.ordering import is_ordered
from engine.packs.patches import clash
from engine.packs.sources import Source, read_text
from engine.texts import PLURAL_RULE, fault_in

Wording = dict[str, dict[str, str]]
"""By language and text id."""
LANGUAGE_CODE = re.compile("[a-z]{2,3}")
PLURAL_ENTRY = re.compile(r'^[^\w\n"]*+(msgid_plural|msgstr\[)', re.MULTILINE)
MOST_LINES = 100_000


@dataclass(slots=True)
class InterfaceTexts:
    """The mods' are apart from the game's own, as they also overrule the words in TOML. `own` has every language."""

    own: Wording = field(default_factory=dict)
    of_mods: dict[tuple[str, str], tuple[str, Place]] = field(default_factory=dict)


def read_interface_texts(packs: Sequence[Pack], problems: list[Problem]) -> InterfaceTexts:
    texts = InterfaceTexts()
    for pack in packs:
        for file in pack.files(".po"):
            try:
                plural_rule, source = _read_po(file)
            except PackError as error:
                problems += error.problems
                continue
            table = texts.own.setdefault(file.stem, {PLURAL_RULE: plural_rule})
            if pack is packs[0]:
                table.update(source.tables)
            else:
                for text_id, words in source.tables.items():
                    _add_from_mod(texts, (file.stem, text_id), words, Place(pack, source, (text_id,)), problems)
    return texts


def _add_from_mod(texts: InterfaceTexts, key: tuple[str, str], words: str, at: Place, problems: list[Problem]) -> None:
    if fault := fault_in(key[1], words):
        problems.append(at.problem(fault))
    theirs, rival = texts.of_mods.get(key, (words, at))
    if theirs != words and rival.pack != at.pack and not is_ordered(rival.pack, at.pack):
        problems.append(at.problem(clash(at.pack.manifest.id, rival, "this text")))
    texts.of_mods[key] = (words, at)


def _read_po(file: Path) -> tuple[str, Source]:
    from babel.messages.pofile import read_po

    text = read_text(file)
    if not LANGUAGE_CODE.fullmatch(file.stem):
        raise PackError([Problem(str(file), 1, "is not named by its language, as en.po or de.po are")])
    if text.count("\n") > MOST_LINES:
        raise PackError([Problem(str(file), 1, f"has more than {MOST_LINES} lines")])
    if plural := PLURAL_ENTRY.search(text):
        line = text.count("\n", 0, plural.start()) + 1
        raise PackError([Problem(str(file), line, "plural forms are written within msgstr, as {n:coin|coins}")])
    try:
        catalog = read_po(io.StringIO(text), abort_invalid=True)
        messages = [message for message in catalog if message.id and message.string]
    except Exception as error:  # Babel raises errors of many kinds over a spoilt header.
        line = getattr(error, "lineno", 0) + 1
        raise PackError([Problem(str(file), line, f"is not a valid .po file: {error}")]) from None
    if fault := fault_in(PLURAL_RULE, catalog.plural_expr):
        raise PackError([Problem(str(file), 1, f"Plural-Forms: {fault}")])
    words = {str(message.id): str(message.string) for message in messages}
    lines = {(str(message.id),): message.lineno or 1 for message in messages}
    return catalog.plural_expr, Source(file, "", words, lines)
