"""The verbs by which a companion joins and leaves."""

from dataclasses import field

from engine.packs.content import behaviour
from engine.scenes.verbs import SimpleVerb
from engine.values.frozen import frozen
from game.rules.combat.content import CardChanges
from game.rules.core.units import CardId


@behaviour
@frozen
class Join(SimpleVerb):
    companion: CardId
    as_: dict[CardId, CardChanges] = field(default_factory=dict)


@behaviour
@frozen
class Dismiss(SimpleVerb):
    dismiss: CardId
