"""What a game holds of quirks, boons, finds, bottles and perks."""

from engine import Entity, Prompt, Step, component
from engine.values.frozen import frozen
from game.rules.builds.content import BoonId, PropertyId, QuirkId
from game.rules.builds.perks.content import Period
from game.rules.core.units import ItemId


@component("base.Stakes")
@frozen
class Stakes:
    """On the root of a game that has boons or a curse."""

    has_boons: bool
    curse: int


@component("base.Quirky")
@frozen
class Quirky:
    quirk: QuirkId


@component("base.Boons")
@frozen
class Boons:
    boons: tuple[BoonId, ...] = ()


@component("base.Weary")
@frozen
class Weary:
    """On a hero who has done what only their class could on the road, and has not rested since."""


@component("base.Tiring")
@frozen
class Tiring(Step):
    hero: Entity


@component("base.Properties")
@frozen
class Properties:
    """On an item that is a find."""

    properties: tuple[PropertyId, ...]


@component("base.Beast")
@frozen
class Beast:
    """On a companion that a perk has brought."""


@frozen
class Label:
    """What the party calls the bottles of one kind."""

    kind: ItemId
    said: ItemId
    is_sure: bool


@component("base.Labels")
@frozen
class Labels:
    labels: tuple[Label, ...] = ()


@component("base.PerkUses")
@frozen
class PerkUses:
    """On the root: the key of a perk once for each use of it, with the period that the use counts for."""

    uses: tuple[tuple[Period, str], ...] = ()


@frozen
class Reaction:
    """A perk, by its key, whose occasion has come for this fighter. The numbers are entities that may be gone."""

    perk: str
    fighter: int
    foe: int | None = None
    friend: int | None = None
    spell: str | None = None


@component("base.Reacting")
@frozen
class Reacting(Step):
    reaction: Reaction


@component("base.Answers")
@frozen
class Answers:
    """On the root: the reactions to hazards' attacks, which wait until all hazards have had their turn."""

    reactions: tuple[Reaction, ...] = ()


@component("base.SealBoon")
@frozen
class SealBoon(Prompt):
    """The party picks a boon for the seal of this site."""

    site: str


@component("base.LevelBoon")
@frozen
class LevelBoon(Prompt):
    hero: Entity
    level: int


@component("base.Bestowing")
@frozen
class Bestowing(Prompt):
    """The party says who gets the boon that it has picked for a seal."""

    boon: BoonId
