"""The ability of a card that is never caught by the same spell twice."""

from engine import Entity, System, World, on
from game.rules.combat.abilities.components import WaryOf
from game.rules.combat.abilities.content import Wary
from game.rules.combat.abilities.lookup import ability_of, show
from game.rules.combat.components import Hazard
from game.rules.combat.knowledge import card_key
from game.rules.core.events import Undone
from game.rules.core.naming import spell_name


def spells_seen_through(world: World, card: str) -> tuple[str, ...]:
    return (world.find(world.keyed(card_key(card)), WaryOf) or WaryOf(())).spells


def is_wary_of(world: World, hazard: Entity, spell: str | None) -> bool:
    return spell in spells_seen_through(world, world.get(hazard, Hazard).card)


class WarinessSystem(System):
    @on(Undone)
    def remember(self, world: World, undone: Undone) -> None:
        hazard, spell = undone.hazard, undone.spell
        if spell and (wary := ability_of(world, hazard, Wary)) and not is_wary_of(world, hazard, spell):
            card = world.get(hazard, Hazard).card
            world.set(world.ensure(card_key(card)), WaryOf((*spells_seen_through(world, card), spell)))
            show(world, hazard, wary, spell=spell_name(world, spell))
