"""Abilities that change who is struck at, and what it takes to hit."""

from collections.abc import Iterator

from engine import Entity, System, Text, World, on
from engine.ecs.derived import derived
from engine.ecs.world import Checked
from game.rules.combat.abilities.components import Enraged
from game.rules.combat.abilities.content import Ability, Eludes, Emboldens, HitsAt, Hunts, Keen, Rages, Swarms
from game.rules.combat.abilities.lookup import ability_of, names_of_weapon, show_ability_once
from game.rules.combat.components import Hazard, Out
from game.rules.combat.events import HitCheck, Targeting
from game.rules.combat.fighters import standing_hazards
from game.rules.heroes.components import Hero


def _hit_bonuses(world: World, check: HitCheck) -> Iterator[tuple[Entity, Ability, int]]:
    """Yield each bonus to this roll, with the hazard and the ability that it comes from."""
    if check.target and (eludes := ability_of(world, check.target, Eludes)):
        names = names_of_weapon(world, check.weapon, check.reach)
        yield check.target, eludes, -max((edge for name, edge in eludes.eludes.items() if name in names), default=0)
    striker = check.actor
    # A hazard that hits at a fixed number gets no bonuses.
    if not striker or not world.has(striker, Hazard) or ability_of(world, striker, HitsAt):
        return
    if keen := ability_of(world, striker, Keen):
        yield striker, keen, keen.keen
    if world.has(striker, Enraged) and (rages := ability_of(world, striker, Rages)):
        yield striker, rages, rages.rages
    if swarms := ability_of(world, striker, Swarms):
        kin = _count_standing(world, world.get(striker, Hazard).card, swarms.swarms + 1) - (not world.has(striker, Out))
        yield striker, swarms, max(0, min(kin, swarms.swarms))
    others = [other for other in standing_hazards(world) if other != striker] if _anybody_emboldens(world) else []
    leaders = [(other, bold, bold.emboldens) for other in others if (bold := ability_of(world, other, Emboldens))]
    if leaders:
        yield max(leaders, key=lambda leader: leader[2])


@derived
def _count_standing(world: World, card: str, enough: int) -> int:
    """Count this card's standing hazards up to `enough`, so that in a crowd the cached answer holds."""
    return min(sum(world.get(hazard, Hazard).card == card for hazard in standing_hazards(world)), enough)


@derived
def _anybody_emboldens(world: World) -> bool:
    """Return whether any hazard emboldens. If none does, chances to hit stay cached from turn to turn."""
    return any(ability_of(world, hazard, Emboldens) for hazard, _ in world.every(Hazard))


def _is_of_class(world: World, fighter: Entity | None, hero_class: str) -> bool:
    hero = world.find(fighter, Hero)
    return hero is not None and hero.hero_class == hero_class


class AimSystem(System):
    @on(HitCheck)
    def add_hit_bonuses(self, world: World, check: HitCheck) -> None:
        if fixed := ability_of(world, check.actor, HitsAt):
            check.need = fixed.hits_at
        for _, ability, bonus in _hit_bonuses(world, check):
            check.add(Text(f"edge.{ability.key}"), bonus)

    @on(Targeting)
    def hunt_quarry(self, world: World, targeting: Targeting) -> None:
        """Narrow a hunter's targets to its quarry, among which phantoms of the quarry count."""
        if hunts := ability_of(world, targeting.attacker, Hunts):
            quarry = [target for target in targeting.targets if _is_of_class(world, target, hunts.hunts)]
            targeting.targets = quarry or targeting.targets

    @on(Checked)
    def show_abilities_used(self, world: World, checked: Checked) -> None:
        check = checked.check
        if not isinstance(check, HitCheck) or not check.actor:
            return
        for hazard, ability, bonus in _hit_bonuses(world, check):
            if bonus:
                show_ability_once(world, hazard, ability)
        if fixed := ability_of(world, check.actor, HitsAt):
            show_ability_once(world, check.actor, fixed)
        if (hunts := ability_of(world, check.actor, Hunts)) and _is_of_class(world, check.target, hunts.hunts):
            show_ability_once(world, check.actor, hunts)
