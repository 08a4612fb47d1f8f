"""The things in progress: prompts that wait for a command, and steps that the agenda runs."""

from dataclasses import dataclass
from typing import Literal

from engine import Entity, Prompt, Step, Task, component
from engine.steps import Ruling
from game.components.combat import Branches
from game.content.terms import Harm


class Leisure(Prompt):
    """A prompt at which heroes may also sort their packs, drink and cast."""

    __slots__ = ()


@component("base.Mustering")
@dataclass(frozen=True, slots=True)
class Mustering(Prompt):
    """Heroes are being made, at the start or at an inn."""


@component("base.Opening")
@dataclass(frozen=True, slots=True)
class Opening(Step):
    """The party is ready and the story starts."""


@component("base.Rising")
@dataclass(frozen=True, slots=True)
class Rising(Step):
    """The hero takes the next level, if they have the XP."""

    hero: Entity


@component("base.Learning")
@dataclass(frozen=True, slots=True)
class Learning(Prompt):
    hero: Entity
    level: int


@component("base.Defeat")
@dataclass(frozen=True, slots=True)
class Defeat(Step):
    """The game is lost, whatever the last passage said."""


@component("base.Victory")
@dataclass(frozen=True, slots=True)
class Victory(Step):
    """A bout in the arena is won."""


@component("base.Travelling")
@dataclass(frozen=True, slots=True)
class Travelling(Leisure):
    """The party stands on a road circle."""


@component("base.Journey")
@dataclass(frozen=True, slots=True)
class Journey(Task):
    """Travel is automatic until the next fork."""

    next_stop: Entity | None


@component("base.Arrival")
@dataclass(frozen=True, slots=True)
class Arrival(Step):
    stop: Entity


@component("base.Dusk")
@dataclass(frozen=True, slots=True)
class Dusk(Step):
    """The party camps if its moves are spent."""


@component("base.Dawn")
@dataclass(frozen=True, slots=True)
class Dawn(Step):
    after_camp: bool = False


@component("base.Exploring")
@dataclass(frozen=True, slots=True)
class Exploring(Leisure):
    """The party stands on a plan."""


@component("base.HazardsStir")
@dataclass(frozen=True, slots=True)
class HazardsStir(Ruling):
    """Bands in sight take their turn on the plan."""

    in_new_room: bool = False


@component("base.AtChest")
@dataclass(frozen=True, slots=True)
class AtChest(Prompt):
    chest: Entity


@component("base.Shopping")
@dataclass(frozen=True, slots=True)
class Shopping(Leisure):
    shop: str
    counter: Entity


@component("base.AtTemple")
@dataclass(frozen=True, slots=True)
class AtTemple(Prompt):
    """The fallen may be raised."""


@component("base.Gambling")
@dataclass(frozen=True, slots=True)
class Gambling(Prompt):
    game: Literal["dice", "cards"]
    rivals: Entity


@component("base.Picking")
@dataclass(frozen=True, slots=True)
class Picking(Prompt):
    """The players say which hero the scene is about."""


@component("base.Meeting")
@dataclass(frozen=True, slots=True)
class Meeting(Prompt):
    band: Entity
    branches: Branches


@component("base.Battle")
@dataclass(frozen=True, slots=True)
class Battle(Task):
    """Round 0 is the volley. `queue` is who has yet to act this round, and `strikers` who has struck in melee."""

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
@dataclass(frozen=True, slots=True)
class Pursuit(Prompt):
    """The last hazard is running, and this hero may yet call one back."""

    hero: Entity


@component("base.AllyTurn")
@dataclass(frozen=True, slots=True)
class AllyTurn(Step):
    ally: Entity


@component("base.HazardTurn")
@dataclass(frozen=True, slots=True)
class HazardTurn(Ruling):
    hazard: Entity


@component("base.HazardBlow")
@dataclass(frozen=True, slots=True)
class HazardBlow(Step):
    """With no `target`, or one that has fallen since the game master chose it, it falls by lot."""

    hazard: Entity
    attack: int
    target: Entity | None = None


@component("base.PendingLuck")
@dataclass(frozen=True, slots=True)
class PendingLuck(Step):
    victim: Entity
    harm: Harm
    need: int
    source: Entity | None = None


@component("base.FallingBack")
@dataclass(frozen=True, slots=True)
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


@component("base.Walking")
@dataclass(frozen=True, slots=True)
class Walking(Task):
    """While it `is_exploring`, a new path is found each time the end of this one has been seen."""

    path: tuple[tuple[int, int], ...]
    steps_left: int
    is_exploring: bool = False
