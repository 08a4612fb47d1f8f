"""Who is in the battle, and on which side."""

from dataclasses import replace
from typing import Any

from engine import Entity, World
from game.rules.combat.components import Battle, Hazard, Meeting, Out
from game.rules.combat.content import PROOF_AC
from game.rules.combat.events import Reach, Reaching, Targeting
from game.rules.heroes.components import Fallen, Party

MOST_STRIKERS_IN_A_NARROW_PLACE = 2


def is_at_peace(world: World) -> bool:
    return not world.nearest(Battle) and not world.nearest(Meeting)


def current_battle(world: World) -> Battle:
    return world.current(Battle)[1]


def amend_battle(world: World, **changes: Any) -> None:
    entity, battle = world.current(Battle)
    world.set(entity, replace(battle, **changes))


def is_standing(world: World, fighter: Entity) -> bool:
    return world.exists(fighter) and not world.has(fighter, Out) and not world.has(fighter, Fallen)


def standing_heroes(world: World) -> list[Entity]:
    """Return the living heroes, but for those who have fled from the battle or been captured in it."""
    return [hero for hero in world.the(Party).heroes if is_standing(world, hero)]


def standing_friends(world: World) -> list[Entity]:
    """Return the standing heroes, and the companions, phantoms and warhorses beside them."""
    return standing_heroes(world) + [ally for ally in current_battle(world).allies if is_standing(world, ally)]


def standing_hazards(world: World) -> list[Entity]:
    """Return the hazards still in the battle, or none if there is no battle."""
    battle = world.nearest(Battle)
    return [hazard for hazard in battle[1].hazards if not world.has(hazard, Out)] if battle else []


def routed_hazards(world: World) -> list[Entity]:
    battle = world.nearest(Battle)
    return [hazard for hazard in battle[1].hazards if world.find(hazard, Out) == Out("routed")] if battle else []


def targets_of(world: World, attacker: Entity, reach: Reach) -> list[Entity]:
    foes = standing_friends(world) if world.has(attacker, Hazard) else standing_hazards(world)
    return world.emit(Targeting(attacker, reach, foes)).targets


def nearest_targets(world: World, fighter: Entity, targets: list[Entity]) -> list[Entity]:
    """Return those that a fighter can strike in this turn with the least peril, or else can come nearest to."""
    reachings = [world.emit(Reaching(fighter, target)) for target in targets]
    costs = {one.target: (one.short, one.perils) for one in reachings if not one.barred}
    least = min(costs.values(), default=None)
    return [target for target in targets if target in costs and costs[target] == least]


def is_proof(world: World, fighter: Entity) -> bool:
    """Return whether weapons cannot harm it. Only a printed AC −3 counts, whatever has been done to it since."""
    hazard = world.find(fighter, Hazard)
    return hazard is not None and hazard.ac <= PROOF_AC


def has_room_to_strike(world: World, fighter: Entity) -> bool:
    """Return whether a fighter may strike in melee. In a doorway or another narrow way only two a side do."""
    battle = current_battle(world)
    if not battle.is_narrow:
        return True
    side = [other for other in battle.strikers if world.has(other, Hazard) == world.has(fighter, Hazard)]
    return len(side) < MOST_STRIKERS_IN_A_NARROW_PLACE


def step_up_to_strike(world: World, fighter: Entity) -> None:
    if (battle := current_battle(world)).is_narrow:
        amend_battle(world, strikers=(*battle.strikers, fighter))
