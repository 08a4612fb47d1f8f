"""What the story's systems tell each other."""

from dataclasses import dataclass

from engine.values.frozen import frozen


@dataclass(slots=True)
class Sealing:
    """A proposal: the XP that a site's seal pays each hero. It is also asked before the seal is taken, to be shown."""

    site: str
    xp: int


@frozen
class Sealed:
    """The party has taken a site's seal, and its XP."""

    site: str
