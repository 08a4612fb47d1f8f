"""What the land shows of each adventure. Reading a whole one builds all its rooms, and mods may bring hundreds."""

from dataclasses import dataclass

from engine.packs.content import Content, of_content, outlines
from game.rules.castle.content import Adventure


@dataclass(frozen=True, slots=True)
class Signpost:
    """Some of the fields of an `Adventure`."""

    name: str
    levels: tuple[int, int]
    on_river: bool = False
    needs_seals: bool = False


@of_content
def signposts(content: Content) -> dict[str, Signpost]:
    """The easiest first, as they lie outward from the start."""
    found = outlines(content, Adventure, Signpost)
    return dict(sorted(found.items(), key=lambda pair: (pair[1].levels, pair[0])))
