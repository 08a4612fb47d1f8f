"""Events that any feature may send."""

from dataclasses import dataclass

from engine import Entity, command


@command("done")
@dataclass(frozen=True, slots=True)
class Done:
    """Leave a shop, a table, a temple, a chest or the muster. Each of those offers it; one system answers."""


@dataclass(frozen=True, slots=True)
class Undone:
    """A hazard has been destroyed or banished outright."""

    hazard: Entity
    spell: str | None
