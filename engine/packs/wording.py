"""The texts in a pack's `LANGUAGE.po` files, whose msgids are text ids."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.entries import Place
from engine.packs.manifest import Pack
from engine.packs.ordering import is_ordered
from engine.packs.patches import clash
from engine.packs.sources import Source, read_text
from engine.texts import PLURAL_RULE, parse_wording

Wording = dict[str, dict[str, str]]
"""By language and text id."""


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
    try:
        parse_wording(words)
    except ValueError:
        problems.append(at.problem("has a brace without its pair; write {{ or }} for a plain one"))
    theirs, rival = texts.of_mods.get(key, (words, at))
    if theirs != words and rival.pack != at.pack and not is_ordered(rival.pack, at.pack):
        problems.append(at.problem(clash(at.pack.manifest.id, rival, "this text")))
    texts.of_mods[key] = (words, at)


def _read_po(file: Path) -> tuple[str, Source]:
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalog = read_po(io.StringIO(read_text(file)), abort_invalid=True)
    except PackError:
        raise
    except (PoFileError, ValueError) as error:
        line = getattr(error, "lineno", 0) + 1
        raise PackError([Problem(str(file), line, f"is not a valid .po file: {error}")]) from None
    messages = [message for message in catalog if message.id and message.string]
    words = {str(message.id): str(message.string) for message in messages}
    lines = {(str(message.id),): message.lineno or 1 for message in messages}
    return catalog.plural_expr, Source(file, "", words, lines)
