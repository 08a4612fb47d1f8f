"""The verbs by which a companion joins and leaves."""

from dataclasses import dataclass, field

from engine.packs.content import behaviour
from engine.scenes.verbs import SimpleVerb
from game.rules.combat.content import CardChanges
from game.rules.core.units import CardId


@behaviour
@dataclass(frozen=True, slots=True)
class Join(SimpleVerb):
    companion: CardId
    as_: dict[CardId, CardChanges] = field(default_factory=dict)


@behaviour
@dataclass(frozen=True, slots=True)
class Dismiss(SimpleVerb):
    dismiss: CardId
