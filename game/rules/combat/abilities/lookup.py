"""Finding a hazard's abilities, counting their uses, and letting the party see them at work."""

from typing import TypeVar

from engine import Entity, System, World, on, text
from engine.texts.catalogue import Argument
from game.rules.combat.abilities.components import AbilitiesSpent, AbilitiesUsed, Plain
from game.rules.combat.abilities.content import Ability
from game.rules.combat.closed_cards import learn_fact
from game.rules.combat.components import Hazard
from game.rules.combat.content import Card
from game.rules.combat.events import BattleEnded, Reach
from game.rules.core.naming import name_of
from game.rules.items.content import Goods

A = TypeVar("A", bound=Ability)


def ability_of(world: World, fighter: Entity | None, kind: type[A]) -> A | None:
    """Return the ability of this kind on a fighter's card, if it is a hazard and has one."""
    if fighter is None or not (hazard := world.find(fighter, Hazard)):
        return None
    for ability in world.content[Card][hazard.card].abilities:
        if isinstance(ability, kind) and ability.is_on and not world.has(fighter, Plain):
            return ability
    return None


def names_of_weapon(world: World, weapon: str | None, reach: Reach) -> set[str]:
    """Return all that a card may call a weapon: its reach, its id and its tags."""
    return {reach, weapon, *world.content[Goods][weapon].tags} if weapon else {reach}


def times_used(world: World, hazard: Entity, ability: Ability) -> int:
    """Return how often an ability has been shown in this battle."""
    return (world.find(hazard, AbilitiesUsed) or AbilitiesUsed(())).keys.count(ability.key)


def spend_only_use(world: World, hazard: Entity, ability: Ability) -> bool:
    """Spend an ability that a hazard has once. Return whether it still had it."""
    spent = world.find(hazard, AbilitiesSpent) or AbilitiesSpent(())
    if ability.key in spent.keys:
        return False
    world.set(hazard, AbilitiesSpent((*spent.keys, ability.key)))
    return True


def show_ability(world: World, hazard: Entity, ability: Ability, tone: str = "harm", /, **details: Argument) -> None:
    """Tell the log that an ability has acted, and show it on the card from now on."""
    world.set(hazard, AbilitiesUsed((*(world.find(hazard, AbilitiesUsed) or AbilitiesUsed(())).keys, ability.key)))
    learn_fact(world, hazard, "abilities", ability.key)
    world.tell(text(f"ability.{ability.key}", hazard=name_of(world, hazard), **details), tone)


def show_ability_once(world: World, hazard: Entity, ability: Ability) -> None:
    """Show an ability that acts on every roll, with one line a battle for all hazards of the card."""
    card = world.get(hazard, Hazard).card
    shown = (other for other, used in world.every(AbilitiesUsed) if ability.key in used.keys)
    if not any(world.get(other, Hazard).card == card for other in shown):
        show_ability(world, hazard, ability, "event")


class AbilityUseSystem(System):
    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, AbilitiesUsed)
