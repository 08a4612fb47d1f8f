"""With boons, what only one class can do on the road leaves that hero weary, or if they are already, hurt."""

from engine import Entity, Offer, System, Text, World, on, text
from engine.scenes.choices import ChoiceSystem, Choose
from engine.scenes.interpreter import Scene, running_verb
from engine.scenes.verbs import Choices, If
from game.rules.builds.components import Tiring, Weary
from game.rules.builds.content import WEARY, State
from game.rules.builds.perks.holding import has_boons
from game.rules.core.location import place_key
from game.rules.core.naming import name_of
from game.rules.core.units import printed
from game.rules.heroes.components import Hero, Party, RiskPoints
from game.rules.heroes.party import leader_first
from game.rules.heroes.wounds import wound
from game.rules.land.events import Rested
from game.rules.story.conditions import HasClass
from game.rules.story.events import Sealed

PARTS_OF_RP = 3
"""A weary hero pays one of so many."""


def _doer(world: World, choose: Choose) -> Entity | None:
    """Return the hero whose class opens this choice on the road, if one does."""
    if not has_boons(world) or place_key(world) != "road":
        return None
    verb = running_verb(world, world.current(Scene)[1])
    guards = verb.choices[choose.option].verbs if isinstance(verb, Choices) else ()
    classes = [
        one.class_ for guard in guards if isinstance(guard, If) for one in guard.if_ if isinstance(one, HasClass)
    ]
    return next((hero for hero in leader_first(world) if world.get(hero, Hero).hero_class in classes), None)


def _toll(world: World, hero: Entity) -> int:
    return world.get(hero, RiskPoints).now // PARTS_OF_RP


class WearinessSystem(System):
    before = (ChoiceSystem,)

    @on(Offer)
    def show_the_cost(self, world: World, offer: Offer) -> None:
        if isinstance(offer.command, Choose) and (hero := _doer(world, offer.command)):
            name, about = name_of(world, hero), Text(world.content[State][WEARY].about)
            if world.has(hero, Weary):
                cost = text("detail.wearier", hero=name, rp=printed(_toll(world, hero)))
            else:
                cost = text("detail.wearying", hero=name, about=about)
            offer.detail = text("detail.and", first=offer.detail, second=cost) if offer.detail else cost
            offer.tags += ("wearying",)

    @on(Choose)
    def tire(self, world: World, choose: Choose) -> None:
        """Take the toll as a step of its own, so that the log has the choice first."""
        if hero := _doer(world, choose):
            world.push(Tiring(hero))

    @on(Tiring)
    def take_the_toll(self, world: World, step: Tiring) -> None:
        if world.has(step.hero, Weary):
            wound(world, step.hero, _toll(world, step.hero))
        else:
            world.set(step.hero, Weary())
            world.tell(text("news.weary", hero=name_of(world, step.hero)), "harm")

    @on(Rested)
    @on(Sealed)
    def recover(self, world: World, _event: Rested | Sealed) -> None:
        for hero in world.the(Party).heroes:
            world.remove(hero, Weary)
