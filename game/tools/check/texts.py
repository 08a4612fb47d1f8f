"""Compares the texts that a mod's code asks for with what the `.po` files word, and the other way round."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import msgspec

from engine.errors import Problem
from engine.packs.compiling import ValidatedPacks
from engine.packs.manifest import Pack
from engine.packs.suggestions import nearest, suggestion
from engine.texts.catalogue import Catalogue, Text, parse_wording
from engine.texts.messages import tr
from game.tools.check.code import TEXTS, Mention, ModCode

ALIKE = 0.8
OF_AN_ABILITY = ("ability.", "fact.", "edge.")
"""The game makes these ids from the key of a mod's ability."""


def text_problems(subject: Pack, validated: ValidatedPacks, code: ModCode) -> Iterator[Problem]:
    worded = {text_id for table in validated.wording.values() for text_id in table}
    for mention in (one for one in code.mentions if one.collection == TEXTS):
        if not (any(map(mention.fits, worded)) if mention.pattern else mention.written in worded):
            yield unworded(mention, mention.written, worded)
        elif mention.arguments is not None:
            yield from _missing_arguments(subject, validated, mention, mention.arguments)
    yield from _slips_in_catalogues(subject, validated, code)


def unworded(mention: Mention, text_id: str, worded: Iterable[str]) -> Problem:
    return Problem(
        mention.file, mention.line, tr("no .po file has the text {!r}{}", text_id, suggestion(text_id, worded))
    )


def unworded_in_play(shown: object, catalogue: Catalogue, code: ModCode) -> Iterator[Problem]:
    """Yield the texts in some news or a view whose ids the code has put together, and nothing words."""
    made = [one for one in code.mentions if one.collection == TEXTS and one.pattern]
    for text_id in dict.fromkeys(_ids_in(shown)) if made else ():
        if not any(text_id in table for table in catalogue.wording.values()):
            worded = (one for table in catalogue.wording.values() for one in table)
            yield from (unworded(one, text_id, worded) for one in [one for one in made if one.fits(text_id)][:1])


def _ids_in(shown: object) -> Iterator[str]:
    if isinstance(shown, Text):
        yield shown.id
    if isinstance(shown, msgspec.Struct):
        shown = msgspec.structs.astuple(shown)
    for part in shown.values() if isinstance(shown, dict) else shown if isinstance(shown, list | tuple) else ():
        if not isinstance(part, str | int | None):
            yield from _ids_in(part)


def _places_in(words: str) -> set[str]:
    """Return the arguments that a wording needs."""
    with suppress(ValueError):  # The loader tells of an unmatched brace.
        parts = parse_wording(words)
        return {name for _, name, _, _ in parts if name} | {"n" for _, _, spec, _ in parts if spec == "many"}
    return set()


def _missing_arguments(
    subject: Pack, validated: ValidatedPacks, mention: Mention, given: set[str]
) -> Iterator[Problem]:
    """Blame the call, unless some language is content with it; then it is the other wordings that have slipped."""
    text_id, tables = mention.written, validated.wording.items()
    lacking = {language: _places_in(table[text_id]) - given for language, table in tables if text_id in table}
    for language, names in lacking.items():
        _, place = validated.texts_of_mods.get((language, text_id), ("", None))
        if names and place and place.pack is subject and not all(lacking.values()):
            yield place.problem(_strange_argument(min(names), given))
        elif names:
            yield Problem(mention.file, mention.line, tr("the text {!r} needs the argument {}", text_id, min(names)))


def _strange_argument(name: str, given: set[str]) -> str:
    return tr("{{{}}} stands for nothing in this text{}", name, suggestion(name, given))


def _slips_in_catalogues(subject: Pack, validated: ValidatedPacks, code: ModCode) -> Iterator[Problem]:
    """Yield the entries whose id is nearly that of a text, and those that reword one with an unknown argument."""
    own = {key: entry for key, entry in validated.texts_of_mods.items() if entry[1].pack is subject}
    theirs: dict[str, set[str]] = {}
    for text_id, words in _worded_by_others(validated, own) if own else ():
        theirs.setdefault(text_id.partition("#")[0], set()).update(_places_in(words) if "{" in words else ())
    # The rules may give a text more than its wordings use, so only what no text has is surely a slip.
    arguments = {"hero"}.union(*theirs.values())
    used = {text_id for _, text_id in own if code.may_name(text_id) or text_id.startswith(OF_AN_ABILITY)}
    for (_, text_id), (words, place) in own.items():
        stem = text_id.partition("#")[0]
        if stem in theirs:
            if stem and (strange := _places_in(words) - arguments):
                yield place.problem(_strange_argument(min(strange), theirs[stem]))
        elif stem not in used and (close := nearest(stem, [*theirs, *used], 1, ALIKE)):
            yield place.problem(tr("nothing asks for this text; did you mean {!r}?", close[0]))


def _worded_by_others(validated: ValidatedPacks, own: Mapping[tuple[str, str], object]) -> Iterator[tuple[str, str]]:
    for table in validated.wording_before_mods.values():
        yield from table.items()
    yield from ((key[1], words) for key, (words, _) in validated.texts_of_mods.items() if key not in own)
