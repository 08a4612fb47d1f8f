"""Asks an effect what it could do now. One answer gives both the offer and the action, so they cannot disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine import Check, Entity, Text, World
from game.rules.magic.effects import Effect, Escape


@dataclass(frozen=True, slots=True)
class Source:
    """Who brings an effect about, and with which spell, if any."""

    hero: Entity
    spell: str | None = None


@dataclass(frozen=True, slots=True)
class Aim:
    """One way in which an effect would do something now. `act` does it; `check` is what it would roll."""

    target: Entity | None
    act: Callable[[], object]
    label: Text | None = None
    check: Check | None = None

    def odds(self) -> Check | None:
        return self.check


def aims_of(world: World, effects: Iterable[Effect], source: Source) -> dict[Entity | None, list[Aim]]:
    aims: dict[Entity | None, list[Aim]] = {}
    for effect in effects:
        for aim in world.ask(effect, source):
            aims.setdefault(aim.target, []).append(aim)
    return aims


def tags_of(effects: Iterable[Effect]) -> tuple[str, ...]:
    """Return the tags of an offer that has these effects."""
    return ("flight",) if any(isinstance(effect, Escape) for effect in effects) else ()
