"""Rolls the qualities of the eight candidates that a seed deals, and finds the classes open to each."""

from functools import lru_cache

from engine.packs.content import Content
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.core.units import QUALITIES, Quality
from game.rules.heroes.content import GivenName, HeroClass

CANDIDATES_DEALT = 8
LEAST_MAIN_QUALITY = 9


@frozen
class Candidate:
    name: str
    dice: tuple[tuple[int, ...], ...]
    scores: dict[Quality, int]
    classes: tuple[str, ...]


def without_lowest(faces: tuple[int, ...]) -> int:
    return sum(faces) - min(faces)


def classes_open_to(content: Content, scores: dict[Quality, int]) -> tuple[str, ...]:
    classes = content[HeroClass].items()
    return tuple(name for name, kind in classes if all(scores[main] >= LEAST_MAIN_QUALITY for main in kind.main))


@lru_cache(maxsize=4)
def deal_candidates(content: Content, seed: str) -> tuple[Candidate, ...]:
    """Roll the seed's candidates. A roll that fits no class is rolled again."""
    names = Stream(seed, "names").dealt(list(content[GivenName]), CANDIDATES_DEALT)
    stream = Stream(seed, "candidates")
    dealt: list[Candidate] = []
    while len(dealt) < CANDIDATES_DEALT:
        faces = [1 + int.from_bytes(drawn) % 6 for drawn in stream.digests(4 * len(QUALITIES))]
        dice = tuple([tuple(faces[start : start + 4]) for start in range(0, len(faces), 4)])
        scores = dict(zip(QUALITIES, map(without_lowest, dice), strict=True))
        if classes := classes_open_to(content, scores):
            dealt.append(Candidate(content[GivenName][names[len(dealt) % len(names)]].name, dice, scores, classes))
    return tuple(dealt)
