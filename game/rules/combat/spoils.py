"""What a slain hazard gives, XP and dropped items, and what becomes of slain allies."""

from dataclasses import replace

from engine import Entity, System, World, on, text
from game.rules.combat.closed_cards import learn_fact
from game.rules.combat.components import Hazard, Out, Phantom, XpShare
from game.rules.combat.content import Card
from game.rules.combat.events import BattleEnded
from game.rules.combat.fighters import current_battle
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.heroes.events import Felled
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.items.components import Backpack, Item
from game.rules.items.loot import give_to_party
from game.rules.land.components import Repeat


def cut_xp(world: World, hazard: Entity, share: tuple[int, int]) -> None:
    before = world.find(hazard, XpShare) or XpShare(1, 1)
    world.set(hazard, XpShare(before.parts * share[0], before.of * share[1]))


class SpoilsSystem(System):
    """A card's XP goes to the hero who struck the last blow: half of it for a phantom's, and all for a warhorse's."""

    @on(Felled)
    def reward_kill(self, world: World, felled: Felled) -> None:
        hazard = world.find(felled.target, Hazard)
        if hazard is None:
            return
        world.set(felled.target, Out("slain"))
        world.tell(text("news.slain", hazard=name_of(world, felled.target)), "gain")
        if world.has(current_battle(world).band, Repeat):
            return
        learn_fact(world, felled.target, "xp")
        share = world.find(felled.target, XpShare) or XpShare(1, 1)
        if phantom := world.find(felled.by, Phantom):
            share = replace(share, of=2 * share.of)
        earner = phantom.caster if phantom else felled.by
        heroes = [hero for hero in living(world) if hero == earner or earner in world.get(hero, Backpack).items]
        award_xp(world, heroes, figure(world, "kill_xp", hazard.xp) * share.parts // share.of)
        for kind in world.content[Card][hazard.card].drops:
            give_to_party(world, kind, next(iter(heroes), None))

    @on(Felled)
    def lose_ally(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Phantom) or world.has(felled.target, Item):
            world.set(felled.target, Out("slain"))
            world.tell(text("news.dead", hero=name_of(world, felled.target)), "harm")

    @on(BattleEnded)
    def despawn_lost_allies(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            if world.has(fighter, Phantom) or (world.has(fighter, Item) and world.has(fighter, Out)):
                world.despawn(fighter)
