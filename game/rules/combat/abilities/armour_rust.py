"""The ability that wears a hero's armour down for a battle."""

from engine import System, World, on
from game.rules.combat.abilities.components import Rusted
from game.rules.combat.abilities.content import Rusts
from game.rules.combat.abilities.lookup import ability_of, show_ability
from game.rules.combat.abilities.on_hit import is_on_a_hero
from game.rules.combat.auto_battle import AutoBattleSystem
from game.rules.combat.blows.armour_class import UNARMOURED, EnchantedArmourSystem
from game.rules.combat.components import HeroTurn
from game.rules.combat.events import Armouring, BattleEnded, Struck
from game.rules.core.naming import name_of
from game.rules.heroes.components import Party
from game.rules.items.inventory import goods_of, worn


class RustSystem(System):
    """Rusts the armour of a hero who is hit. It is never worse than none, and is whole again after the battle."""

    before = (AutoBattleSystem, EnchantedArmourSystem)

    @on(Struck)
    def rust(self, world: World, struck: Struck) -> None:
        hero = struck.target
        if not (rusts := ability_of(world, struck.attacker, Rusts)) or not is_on_a_hero(world, struck):
            return
        armour, rusted = worn(world, hero, "armour"), world.find(hero, Rusted) or Rusted(0, 0)
        ac = goods_of(world, armour).ac if armour else None
        if ac is not None and rusted.due < min(rusts.rusts, UNARMOURED - ac):
            world.set(hero, Rusted(rusted.ac_worse, rusted.due + 1))
            show_ability(world, struck.attacker, rusts, hero=name_of(world, hero), n=rusted.due + 1)

    @on(HeroTurn)
    def apply_due_rust(self, world: World, _turn: HeroTurn) -> None:
        for hero in world.the(Party).heroes:
            if (rusted := world.find(hero, Rusted)) and rusted.ac_worse != rusted.due:
                world.set(hero, Rusted(rusted.due, rusted.due))

    @on(Armouring)
    def worsen_armour_class(self, world: World, armouring: Armouring) -> None:
        if rusted := world.find(armouring.fighter, Rusted):
            armouring.ac += rusted.ac_worse

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Rusted)
