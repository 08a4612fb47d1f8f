"""All that there is to save."""

from dataclasses import dataclass

from engine import Entity, Grid, Prompt, component


@component("last_ember.Place", indexed=True)
@dataclass(frozen=True)
class Place:
    at: tuple[int, int]


@component("last_ember.Kind")
@dataclass(frozen=True)
class Kind:
    name: str


@component("last_ember.Fighter")
@dataclass(frozen=True)
class Fighter:
    health: int
    most_health: int
    armour: int
    damage: int


@component("last_ember.Asleep")
@dataclass(frozen=True)
class Asleep:
    pass


@component("last_ember.Hero")
@dataclass(frozen=True)
class Hero:
    body: Entity
    potions: int = 1
    scrolls: int = 0


@component("last_ember.Floor")
@dataclass(frozen=True)
class Floor:
    depth: int
    ground: Grid
    explored: Grid


@component("last_ember.Turn")
@dataclass(frozen=True)
class Turn(Prompt):
    """The game waits here for the hero's command."""
