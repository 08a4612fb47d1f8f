"""Finds texts that lack a language or have an unknown argument, and sentences that stand twice."""

import re
from collections.abc import Collection, Iterator

from engine.scenes.content_index import ContentIndex, Key
from engine.texts.catalogue import Catalogue, parse_wording
from engine.texts.messages import tr
from game.tools.check.story import Finding

FEWEST_WORDS = 4
"""The length from which a sentence may not be repeated. Anybody may say "Thank you" twice."""


def prose_findings(
    index: ContentIndex, catalogue: Catalogue, own: Collection[Key], *, needs_every_language: bool
) -> Iterator[Finding]:
    """Yield the mistakes in a pack's `own` entries. It may repeat another pack, as a hold that is written out does."""
    sentences: dict[str, tuple[Key, str]] = {}
    for key, entry in (pair for pair in index.entries.items() if pair[0] in own):
        for text_id in dict.fromkeys(entry.words):
            path = tuple(text_id.split(".")[2:])
            for language, wording in catalogue.wording.items():
                if (words := wording.get(text_id)) is None:
                    if needs_every_language:
                        yield key, path, tr("has no words in {}", language)
                    continue
                if strange := {part[1] for part in parse_wording(words)} - {None, "hero"}:
                    yield key, path, tr("{{{}}} stands for nothing; a scene has only {{hero}}", min(map(str, strange)))
                is_opening = path[-1:] == ("text",) and key[0] in (
                    "adventures",
                    "encounters",
                    "hold_rooms",
                    "set_pieces",
                    "masters",
                    "rebuildings",
                )
                if not is_opening and path[-1:] != ("say",):
                    continue
                for sentence in _sentences(words, 1 if is_opening else FEWEST_WORDS):
                    other, other_id = sentences.setdefault(sentence, (key, text_id))
                    if other_id != text_id and (is_opening or other != key):
                        yield key, path, tr("shares a sentence with {}: {}", other_id, sentence)


def _sentences(words: str, fewest_words: int) -> Iterator[str]:
    for sentence in re.split(r"(?<=[.!?…])[»”]?\s+(?=[«“A-ZА-ЯЁ{])", words):
        if len(found := re.findall(r"[\w'’-]+", sentence.lower())) >= fewest_words:
            yield " ".join(found)
