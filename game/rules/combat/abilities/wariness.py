"""The ability of a card that is never caught by the same spell twice."""

from engine import Entity, System, World, on
from game.rules.combat.abilities.components import WaryOf
from game.rules.combat.abilities.content import Wary
from game.rules.combat.abilities.lookup import ability_of, show_ability
from game.rules.combat.closed_cards import card_key
from game.rules.combat.components import Hazard
from game.rules.combat.events import Eliminated
from game.rules.core.naming import spell_name


def spells_wary_of(world: World, card: str) -> tuple[str, ...]:
    return (world.find(world.keyed(card_key(card)), WaryOf) or WaryOf(())).spells


def is_wary_of(world: World, hazard: Entity, spell: str | None) -> bool:
    return spell in spells_wary_of(world, world.get(hazard, Hazard).card)


class WarinessSystem(System):
    @on(Eliminated)
    def remember_spell(self, world: World, undone: Eliminated) -> None:
        hazard, spell = undone.hazard, undone.spell
        if spell and (wary := ability_of(world, hazard, Wary)) and not is_wary_of(world, hazard, spell):
            card = world.get(hazard, Hazard).card
            world.set(world.ensure(card_key(card)), WaryOf((*spells_wary_of(world, card), spell)))
            show_ability(world, hazard, wary, spell=spell_name(world, spell))
