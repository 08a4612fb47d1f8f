"""What the abilities of cards leave on hazards, on their victims and on the agenda."""

from engine import Entity, component
from engine.turns.agenda import Step
from engine.values.frozen import frozen
from game.rules.core.units import Quality, SpellId


@component("base.Plain")
@frozen
class Plain:
    """A hazard that has only its numbers, and none of its card's abilities."""


@component("base.AbilitiesUsed")
@frozen
class AbilitiesUsed:
    """On a hazard: the key of an ability, once for each time it has acted in this battle."""

    keys: tuple[str, ...]


@component("base.AbilitiesSpent")
@frozen
class AbilitiesSpent:
    """Abilities that a hazard has only once, however often the party comes back."""

    keys: tuple[str, ...]


@component("base.Asleep")
@frozen
class Asleep:
    hits_left: int


@component("base.Enraged")
@frozen
class Enraged:
    """On a hazard that rages until the end of the battle."""


@component("base.GrownHeads")
@frozen
class GrownHeads:
    """On a hazard: how many of its last attacks it has grown, and loses again after the battle."""

    count: int


@component("base.Loot")
@frozen
class Loot:
    coins: int


@component("base.Grazed")
@frozen
class Grazed:
    """Hits taken that have not yet added up to a wound."""

    hits: int


@component("base.Rusted")
@frozen
class Rusted:
    """On a hero whose armour has rusted. `due` is what `ac_worse` will be once the hazards have had their round."""

    ac_worse: int
    due: int


@frozen
class Loss:
    quality: Quality
    amount: int
    is_for_good: bool


@component("base.Draining")
@frozen
class Draining:
    """What a hero will lose once the hazards have had their round."""

    losses: tuple[Loss, ...]


@component("base.WaryOf")
@frozen
class WaryOf:
    """On a card, for the whole game: the spells that can no longer be aimed at it."""

    spells: tuple[SpellId, ...]


@component("base.TurnOver")
@frozen
class TurnOver(Step):
    """A hazard has struck its blows."""

    hazard: Entity


@component("base.HazardShot")
@frozen
class HazardShot(Step):
    """An arrow of the volley, or a shard of a hazard that has burst."""

    hazard: Entity
    damage: tuple[int, int]
