"""Abilities that change what a hazard's hit does: it only grazes, steals coins, or drains XP or a quality."""

from engine import Entity, System, Text, World, on
from game.rules.combat.abilities.components import Draining, Grazed, Loot, Loss
from game.rules.combat.abilities.content import Drains, DrainsXp, Grazes, Steals
from game.rules.combat.abilities.lookup import ability_of, show_ability, spend_only_use
from game.rules.combat.auto_battle import AutoBattleSystem
from game.rules.combat.components import HeroTurn
from game.rules.combat.events import BattleEnded, Landing, Struck, Surprise
from game.rules.combat.fighters import standing_heroes
from game.rules.combat.spoils import SpoilsSystem
from game.rules.core.dice import range_dice
from game.rules.core.naming import name_of
from game.rules.heroes.components import Experience, Party
from game.rules.heroes.events import Felled
from game.rules.heroes.levels import award_xp
from game.rules.heroes.qualities import LOWEST_SCORE, alter_quality, boost_quality, quality_name, score
from game.rules.items.components import Purse
from game.rules.items.money import add_coins, gain_coins


def is_on_a_hero(world: World, struck: Struck) -> bool:
    """Return whether a blow or a gaze struck a standing hero. Others have nothing to lose, and arrows take nothing."""
    return struck.reach != "missile" and struck.target in standing_heroes(world)


class GrazeSystem(System):
    """Lets only one in so many hits do harm. Hits are counted on the victim, whichever hazard dealt them."""

    @on(Landing)
    def count_graze(self, world: World, landing: Landing) -> None:
        if grazes := ability_of(world, landing.attacker, Grazes):
            hits = ((world.find(landing.target, Grazed) or Grazed(0)).hits + 1) % grazes.grazes
            world.set(landing.target, Grazed(hits))
            if hits:
                landing.halves = 0
                victim = name_of(world, landing.target)
                show_ability(world, landing.attacker, grazes, "event", hero=victim, n=hits, of=grazes.grazes)

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Grazed)


class TheftSystem(System):
    after = (SpoilsSystem,)

    @on(Struck)
    def steal(self, world: World, struck: Struck) -> None:
        thief, hero = struck.attacker, struck.target
        steals = ability_of(world, thief, Steals)
        if steals and is_on_a_hero(world, struck) and (coins := min(steals.steals, world.get(hero, Purse).coins)):
            add_coins(world, hero, -coins)
            world.set(thief, Loot((world.find(thief, Loot) or Loot(0)).coins + coins))
            show_ability(world, thief, steals, hero=name_of(world, hero), n=coins)

    @on(Felled)
    def return_loot(self, world: World, felled: Felled) -> None:
        if loot := world.find(felled.target, Loot):
            world.remove(felled.target, Loot)
            gain_coins(world, loot.coins)


class DrainSystem(System):
    """Drains XP and qualities. A loss that outlasts the battle stops auto-battle."""

    before = (AutoBattleSystem,)

    @on(Struck)
    def drain_xp(self, world: World, struck: Struck) -> None:
        hazard, hero = struck.attacker, struck.target
        if (drains := ability_of(world, hazard, DrainsXp)) and is_on_a_hero(world, struck):
            show_ability(world, hazard, drains, hero=name_of(world, hero))
            dice = range_dice(drains.drains_xp, 6 * drains.drains_xp, drains.drains_xp)
            xp = world.throw(dice, "drain", Text("roll.drain"), actor=hazard, target=hero)
            award_xp(world, [hero], -min(xp, world.get(hero, Experience).xp))
            world.emit(Surprise())

    @on(Struck)
    def drain_a_quality(self, world: World, struck: Struck) -> None:
        hazard, hero = struck.attacker, struck.target
        drains = ability_of(world, hazard, Drains)
        if drains and is_on_a_hero(world, struck) and (not drains.for_good or spend_only_use(world, hazard, drains)):
            losses = (world.find(hero, Draining) or Draining(())).losses
            world.set(hero, Draining((*losses, Loss(drains.drains, drains.by, drains.for_good))))
            show_ability(world, hazard, drains, hero=name_of(world, hero), quality=quality_name(drains.drains))
            if drains.for_good:
                world.emit(Surprise())

    @on(HeroTurn)
    def apply_losses(self, world: World, _turn: HeroTurn) -> None:
        for hero in world.the(Party).heroes:
            for loss in self._take_losses(world, hero):
                if loss.is_for_good:
                    alter_quality(world, hero, loss.quality, -loss.amount)
                elif (amount := min(loss.amount, score(world, hero, loss.quality) - LOWEST_SCORE)) > 0:
                    boost_quality(world, hero, loss.quality, -amount)

    @on(BattleEnded)
    def apply_lasting_losses(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            for loss in self._take_losses(world, fighter):
                if loss.is_for_good:
                    alter_quality(world, fighter, loss.quality, -loss.amount)

    def _take_losses(self, world: World, hero: Entity) -> tuple[Loss, ...]:
        if not (draining := world.find(hero, Draining)):
            return ()
        world.remove(hero, Draining)
        return draining.losses
