"""Companions: somebody from the cards who comes along and fights beside the party."""

from engine import ROOT, Entity, System, World, answers, on, text
from engine.scenes.interpreter import Scene
from game.rules.combat.components import Out
from game.rules.combat.content import Card, CardChanges
from game.rules.combat.events import BattleEnded
from game.rules.core.naming import give_guise, name_of
from game.rules.heroes import verbs
from game.rules.heroes.components import Companion, Companions, RiskPoints
from game.rules.heroes.events import Felled
from game.rules.story import conditions
from game.rules.story.components import Named

HALVES_A_HIT_DIE = 7


def companion_of(world: World, card: str) -> Entity | None:
    return next((one for one in world.the(Companions).entities if world.get(one, Companion).card == card), None)


class CompanionSystem(System):
    """A companion has average RP and its card's best blow, is whole again after each battle, and earns no XP."""

    after = ("base.Spoils",)

    @on(verbs.Join)
    def join(self, world: World, verb: verbs.Join) -> None:
        if companion_of(world, verb.companion):
            return
        card = verb.as_.get(verb.companion, CardChanges()).applied_to(world.content[Card][verb.companion])
        damage = max((attack.damage for attack in card.attacks), key=sum, default=(0, 0))
        points = HALVES_A_HIT_DIE * card.hd
        entity = world.spawn(Companion(verb.companion, card.ac, damage), RiskPoints(points, points), Named(card.name))
        give_guise(world, entity, verb.companion, card)
        world.set(ROOT, Companions((*world.the(Companions).entities, entity)))
        world.tell(text("news.companion", hazard=name_of(world, entity)), "gain")

    @on(verbs.Dismiss)
    def dismiss(self, world: World, verb: verbs.Dismiss) -> None:
        if entity := companion_of(world, verb.dismiss):
            world.despawn(entity)

    @answers(conditions.IsWith)
    def is_with(self, world: World, condition: conditions.IsWith, _scene: Scene) -> bool:
        return companion_of(world, condition.with_) is not None

    @on(Felled)
    def fall(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Companion):
            world.set(felled.target, Out("slain"))
            world.tell(text("news.slain", hazard=name_of(world, felled.target)), "harm")

    @on(BattleEnded)
    def heal_after_battle(self, world: World, _ended: BattleEnded) -> None:
        for entity in world.the(Companions).entities:
            most = world.get(entity, RiskPoints).most
            if world.has(entity, Out):
                world.despawn(entity)
            else:
                world.set(entity, RiskPoints(most, most))
