"""What the abilities of cards leave on hazards, on their victims and on the agenda."""

from dataclasses import dataclass

from engine import Entity, component
from engine.turns.agenda import Step
from game.rules.core.units import Quality, SpellId


@component("base.Plain")
@dataclass(frozen=True, slots=True)
class Plain:
    """A hazard that has only its numbers, and none of its card's abilities."""


@component("base.AbilitiesUsed")
@dataclass(frozen=True, slots=True)
class AbilitiesUsed:
    """On a hazard: the key of an ability, once for each time it has acted in this battle."""

    keys: tuple[str, ...]


@component("base.AbilitiesSpent")
@dataclass(frozen=True, slots=True)
class AbilitiesSpent:
    """Abilities that a hazard has only once, however often the party comes back."""

    keys: tuple[str, ...]


@component("base.Asleep")
@dataclass(frozen=True, slots=True)
class Asleep:
    hits_left: int


@component("base.Enraged")
@dataclass(frozen=True, slots=True)
class Enraged:
    """On a hazard that rages until the end of the battle."""


@component("base.GrownHeads")
@dataclass(frozen=True, slots=True)
class GrownHeads:
    """On a hazard: how many of its last attacks it has grown, and loses again after the battle."""

    count: int


@component("base.Loot")
@dataclass(frozen=True, slots=True)
class Loot:
    coins: int


@component("base.Grazed")
@dataclass(frozen=True, slots=True)
class Grazed:
    """Hits taken that have not yet added up to a wound."""

    hits: int


@component("base.Rusted")
@dataclass(frozen=True, slots=True)
class Rusted:
    """On a hero whose armour has rusted. `due` is what `ac_worse` will be once the hazards have had their round."""

    ac_worse: int
    due: int


@dataclass(frozen=True, slots=True)
class Loss:
    quality: Quality
    amount: int
    is_for_good: bool


@component("base.Draining")
@dataclass(frozen=True, slots=True)
class Draining:
    """What a hero will lose once the hazards have had their round."""

    losses: tuple[Loss, ...]


@component("base.WaryOf")
@dataclass(frozen=True, slots=True)
class WaryOf:
    """On a card, for the whole game: the spells that can no longer be aimed at it."""

    spells: tuple[SpellId, ...]


@component("base.TurnOver")
@dataclass(frozen=True, slots=True)
class TurnOver(Step):
    """A hazard has struck its blows."""

    hazard: Entity


@component("base.HazardShot")
@dataclass(frozen=True, slots=True)
class HazardShot(Step):
    """An arrow of the volley, or a shard of a hazard that has burst."""

    hazard: Entity
    damage: tuple[int, int]
