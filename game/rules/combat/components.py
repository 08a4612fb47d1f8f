"""Hazards, and what a battle does to those in it."""

from dataclasses import dataclass
from typing import Literal

from engine import Entity, Prompt, Step, Task, component
from engine.scenes.verbs import PassageId
from engine.turns.agenda import Ruling
from engine.turns.seats import PLAYER
from engine.values.frozen import frozen
from game.rules.combat.content import Attack, CardChanges, Special
from game.rules.core.units import CardId, Harm, Quality


@frozen
class Branches:
    """The passages that a meeting can lead to."""

    peace: PassageId | None = None
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None


@component("base.Band")
@frozen
class Band:
    """Hazards met together. `members` are made, and their RP rolled, at the first battle; `key` names their dice."""

    key: str
    cards: tuple[tuple[CardId, int], ...]
    branches: Branches
    name: str | None = None
    scene: PassageId | None = None
    aggression: int | None = None
    members: tuple[Entity, ...] = ()
    is_noticed: bool = False
    changes: tuple[tuple[CardId, CardChanges], ...] = ()


@component("base.Unfinished")
@frozen
class Unfinished:
    """On a band that the party got away from: the scene to go back to. After a battle it stays `alert`."""

    passage: PassageId
    cursor: tuple[int, ...]
    branches: Branches
    alert: bool


@component("base.Hazard")
@dataclass(frozen=True, slots=True)
class Hazard:
    """One creature, with the numbers of its card. `number` tells it from its like, and is 0 if it has none."""

    card: CardId
    number: int
    ac: int
    xp: int
    attacks: tuple[Attack, ...]
    specials: tuple[Special, ...]
    morale: int | None
    flight: tuple[int, ...]
    kinds: tuple[str, ...]


@component("base.Learned")
@frozen
class Learned:
    """What the party has found out about a closed card."""

    facts: tuple[str, ...]


@component("base.Out")
@frozen
class Out:
    """On a fighter who is no longer in this battle."""

    reason: Literal["slain", "routed", "gone", "escaped", "captured"]


@component("base.RoundOver")
@frozen
class RoundOver:
    """On a battle: the end of this round has left a side with nobody standing."""

    round: int


@component("base.NerveTested")
@frozen
class NerveTested:
    """On a hazard that has made its one morale roll."""


@component("base.SpecialsUsed")
@frozen
class SpecialsUsed:
    """On a hazard: the index of a special attack, once for each time it went off."""

    used: tuple[int, ...]


@component("base.XpShare")
@frozen
class XpShare:
    """On a hazard: the share of its XP that spells have left."""

    parts: int
    of: int


@component("base.Weakened")
@frozen
class Weakened:
    ac_worse: int


@component("base.Webbed")
@frozen
class Webbed:
    """On a hazard that has been webbed, which it can be only once."""


@component("base.Blinded")
@frozen
class Blinded:
    ac_better: int


@component("base.Invisible")
@frozen
class Invisible:
    """On a hero who is invisible until the end of this battle, or of the next."""


@component("base.Boosts")
@frozen
class Boosts:
    boosts: tuple[tuple[Quality, int], ...]


@component("base.CastInRound")
@frozen
class CastInRound:
    """On a hero: when they last cast a spell that costs no action. One such is allowed a round."""

    round: int


@component("base.Phantom")
@frozen
class Phantom:
    caster: Entity
    ac: int


@component("base.AutoBattle")
@frozen
class AutoBattle:
    """On a battle that plays itself through `last_round`, while the risk is within `threshold`.

    `round` is the last one that it was cleared for. With no `threshold` nothing stops it.
    It plays the heroes of the `seats` that have asked for it.
    """

    round: int
    last_round: int
    threshold: int | None
    seats: tuple[str, ...] = (PLAYER,)


@component("base.AutoTally")
@frozen
class AutoTally:
    """On the root in an auto-battle to the end: what it has come to, and the party's XP and RP before it."""

    rounds: int
    slain: int
    xp: int
    rp: tuple[int, ...]


@component("base.Bout")
@frozen
class Bout:
    """On the root of a game that is one battle in the arena."""

    rounds: int


@component("base.Meeting")
@frozen
class Meeting(Prompt):
    band: Entity
    branches: Branches


@component("base.Battle")
@frozen
class Battle(Task):
    """A battle. Round 0 is the volley. `queue` is who has yet to act this round, `strikers` who has struck in melee."""

    band: Entity
    branches: Branches
    hazards: tuple[Entity, ...]
    allies: tuple[Entity, ...]
    queue: tuple[Entity, ...]
    has_volley: bool
    is_narrow: bool
    round: int = 0
    party_first: bool | None = None
    strikers: tuple[Entity, ...] = ()
    is_pursued: bool = False


@component("base.HeroTurn")
@dataclass(frozen=True, slots=True)
class HeroTurn(Prompt):
    """A battle waits for this hero's action."""

    hero: Entity


@component("base.Pursuit")
@frozen
class Pursuit(Prompt):
    """The last hazard is running, and this hero may yet call one back."""

    hero: Entity


@component("base.AllyTurn")
@frozen
class AllyTurn(Step):
    ally: Entity


@component("base.HazardTurn")
@frozen
class HazardTurn(Ruling):
    hazard: Entity


@component("base.HazardBlow")
@frozen
class HazardBlow(Step):
    """One blow of a hazard. With no `target`, or one that has fallen since the GM chose it, it falls by lot."""

    hazard: Entity
    attack: int
    target: Entity | None = None


@component("base.HazardsDone")
@frozen
class HazardsDone(Step):
    """Every hazard has had its turn in this round."""


@component("base.PendingLuck")
@frozen
class PendingLuck(Step):
    victim: Entity
    harm: Harm
    need: int
    source: Entity | None = None


@component("base.FallingBack")
@frozen
class FallingBack(Step):
    """The party has got away from this band, and goes back the way it came unless a scene has moved it on.

    `fled_from` is the spot where it stood.
    """

    band: Entity
    fled_from: tuple[int, ...] = ()


@component("base.NerveTest")
@dataclass(frozen=True, slots=True)
class NerveTest(Ruling):
    """A morale roll. It waits for the end of the action, so one spell or ball strikes all its victims at once."""

    hazard: Entity
