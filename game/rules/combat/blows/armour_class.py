"""Armour class, and the number that it takes to hit it."""

from engine import Entity, System, World, on
from game.rules.combat.components import Blinded, Hazard, Invisible, Phantom, Weakened
from game.rules.combat.events import Armouring
from game.rules.core.dice import HIGHEST_NEED
from game.rules.heroes.components import Companion, Hero
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier
from game.rules.items.components import Gear
from game.rules.items.inventory import goods_of

UNARMOURED = 8
WHEN_INVISIBLE = {8: 3, 7: 2, 6: 2, 5: 1, 4: 1, 3: 0, 2: 0, 1: 0, 0: -1, -1: -2, -2: -3}


def need_to_hit(ac: int) -> int:
    """Return the main roll that hits this armour class.

    | AC   | 9 | 8 | 7  | … | 0  | −1 and better |
    |------|---|---|----|---|----|---------------|
    | Need | 8 | 9 | 10 | … | 17 | 18            |
    """
    return min(17 - ac, HIGHEST_NEED)


def armour_class(world: World, fighter: Entity, attacker: Entity | None = None) -> int:
    armouring = armouring_of(world, fighter, attacker)
    return armouring.ac - armouring.bonus


def armouring_of(world: World, fighter: Entity, attacker: Entity | None) -> Armouring:
    return world.emit(Armouring(fighter, attacker, _own_ac(world, fighter)))


def _own_ac(world: World, fighter: Entity) -> int:
    """Return a fighter's AC before spells and abilities: for a hero, armour, shield, helm, dexterity and class."""
    if fixed := world.find(fighter, Hazard) or world.find(fighter, Phantom) or world.find(fighter, Companion):
        return fixed.ac
    if not world.has(fighter, Hero):
        ac = goods_of(world, fighter).ac
        return UNARMOURED if ac is None else ac
    gear = [goods_of(world, item) for item in world.get(fighter, Gear).worn]
    armour = next((goods.ac for goods in gear if goods.ac is not None), UNARMOURED)
    bonus = sum(goods.ac_bonus for goods in gear) + class_of(world, fighter).ac_bonus
    return armour - bonus - modifier(world, fighter, "dexterity")


class EnchantedArmourSystem(System):
    """Applies invisibility, weakness and blindness to armour class."""

    @on(Armouring)
    def apply_spells(self, world: World, armouring: Armouring) -> None:
        if world.has(armouring.fighter, Invisible):
            armouring.ac = WHEN_INVISIBLE.get(min(armouring.ac, UNARMOURED), armouring.ac)
        if weakened := world.find(armouring.fighter, Weakened):
            armouring.ac += weakened.ac_worse
        if blinded := world.find(armouring.attacker, Blinded):
            armouring.ac -= blinded.ac_better
