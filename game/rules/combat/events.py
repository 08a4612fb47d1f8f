"""What systems tell each other about a battle. Frozen events have happened; the others are proposals to amend."""

from dataclasses import dataclass, field
from typing import Literal

from engine import Check, Entity, Text
from engine.turns.dice import Amendable, Modifier
from engine.values.frozen import frozen
from game.rules.combat.content import Special
from game.rules.core.units import Harm

Reach = Literal["melee", "missile", "spell"]
"""How an attack is made."""


@dataclass(frozen=True, slots=True)
class Struck:
    """A blow or shot has hit, and has dealt its `halves`. `weapon` is the id of the `item` that dealt it."""

    attacker: Entity
    target: Entity
    reach: Reach
    weapon: str | None
    halves: int
    item: Entity | None = None


@dataclass(frozen=True, slots=True)
class BattleBegan:
    """A battle has begun: both sides are lined up, and nobody has acted."""


@frozen
class Surprise:
    """Something has happened that a player would want to stop and look at."""


@dataclass(frozen=True, slots=True)
class BattleEnded:
    """A battle is over, however it went."""

    fighters: tuple[Entity, ...]


@frozen
class Retreat:
    """The party goes back the way it came, leaving this band behind."""

    band: Entity | None


@dataclass(slots=True)
class Armouring(Amendable):
    """A proposal of a fighter's armour class, against one attacker or in general. A bonus makes it better, so lower."""

    fighter: Entity
    attacker: Entity | None
    ac: int
    modifiers: list[Modifier] = field(default_factory=list)


@dataclass(kw_only=True)
class HitCheck(Check):
    """A roll to hit by either side. `weapon` is the id of the `item` that is used, if one is."""

    reach: Reach
    weapon: str | None = None
    is_placed: bool = False
    """Whether it already counts where the two fighters stand."""
    item: Entity | None = None


@dataclass(kw_only=True)
class LuckCheck(Check):
    """A luck roll. Its `actor` is who would be saved."""

    harm: Harm | None = None


@dataclass(slots=True)
class Damaging(Amendable):
    """A proposal of what a hit deals, in halves: a roll on `span` and the modifiers.

    For a figure that is shown there is no `target`, as its card may be closed, but there may be one that it is
    `aimed_at`. The offer names the `reasons` beside the weapon, which is the `item`.
    """

    attacker: Entity
    target: Entity | None
    weapon: str | None
    span: tuple[int, int]
    modifiers: list[Modifier] = field(default_factory=list)
    aimed_at: Entity | None = None
    reasons: list[Text] = field(default_factory=list)
    item: Entity | None = None

    def add(self, reason: Text, bonus: int) -> None:
        """Add so many halves, with the reason that the offer names."""
        Amendable.add(self, reason, bonus)
        if bonus:
            self.reasons.append(reason)


@dataclass(slots=True)
class Landing:
    """A proposal of how much of the rolled damage gets through."""

    attacker: Entity
    target: Entity
    reach: Reach
    weapon: str | None
    halves: int


@dataclass(slots=True)
class Initiative:
    """A proposal of which side strikes first. Left open, it is rolled for."""

    party_first: bool | None = None


@dataclass(slots=True)
class Readying:
    """A proposal of whether a hazard strikes in its turn."""

    hazard: Entity
    strikes: bool = True


@dataclass(slots=True)
class Targeting:
    """A proposal of whom an attacker can reach."""

    attacker: Entity
    reach: Reach
    targets: list[Entity]


@dataclass(slots=True)
class Warding:
    """A proposal of what saves a victim without a roll. Unless `is_real`, it is a forecast and spends nothing."""

    victim: Entity
    harm: Harm
    source: Entity | None
    is_real: bool
    saved_by: Text | None = None


@frozen
class Eliminated:
    """A hazard has been destroyed or banished outright."""

    hazard: Entity
    spell: str | None


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """A round has begun, in either kind of battle. The volley is not one."""

    round: int


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """A round is over, because all have acted or because the battle ends."""

    round: int


@dataclass(slots=True)
class Reaching:
    """A proposal of whether a fighter gets within a blow of `target` in this turn, or with none, to a way out.

    They fall `short` by so many steps, and come to harm `perils` times on the way. If it `is_real`, they go.
    """

    fighter: Entity
    target: Entity | None
    is_real: bool = False
    short: int = 0
    perils: int = 0
    barred: Text | None = None

    @property
    def arrives(self) -> bool:
        return not (self.short or self.barred)


@dataclass(slots=True)
class Aiming:
    """A proposal of one blow of a hazard, which falls by lot on one of `targets`. A shot or a shard has no `attack`."""

    hazard: Entity
    attack: int | None
    reach: Reach
    damage: tuple[int, int]
    targets: list[Entity]
    specials: list[tuple[int, Special]] = field(default_factory=list)


@dataclass(slots=True)
class Spreading:
    """A proposal of whom a `spell` that has hit, or else a catapult's ball, can fall on. The target comes first."""

    hero: Entity
    spell: str | None
    victims: list[Entity]


@dataclass(slots=True)
class Calling:
    """A proposal of whether a hazard calls for help as its turn ends. Whoever puts that off makes the call later."""

    hazard: Entity
    is_put_off: bool = False


@dataclass(frozen=True, slots=True)
class BattleWon:
    """A battle has ended with no hazard left in it. This comes after `BattleEnded`."""


@dataclass(frozen=True, slots=True)
class Routed:
    """A hazard has fled, or has been driven off. If it was turned, that was `by` this hero."""

    hazard: Entity
    by: Entity | None = None


@dataclass(slots=True)
class Wavering:
    """A proposal of the main roll at which a hazard flees. With None it never does."""

    hazard: Entity
    morale: int | None


@dataclass(slots=True)
class Turning(Amendable):
    """A proposal of whether a hero can turn a hazard, and with what `modifiers` to the roll."""

    hero: Entity
    hazard: Entity
    is_able: bool
    modifiers: list[Modifier] = field(default_factory=list)
