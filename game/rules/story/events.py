"""What the story's systems tell each other."""

from dataclasses import dataclass


@dataclass(slots=True)
class Sealing:
    """A proposal: the XP that a site's seal pays each hero. It is also asked before the seal is taken, to be shown."""

    site: str
    xp: int


@dataclass(frozen=True, slots=True)
class Sealed:
    """The party has taken a site's seal, and its XP."""

    site: str
