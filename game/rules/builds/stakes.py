"""Turns the options `boons` and `curse` on, and tells the party what lies on it."""

from engine import ROOT, Begin, System, Text, World, answers, on, text
from engine.scenes.interpreter import Scene
from game.rules.builds.components import Stakes
from game.rules.builds.content import IsCursed, Trait, Wrath
from game.rules.builds.perks.holding import burdens_of, level_of_seal
from game.rules.core.options import curse_of, played_alone
from game.rules.land.components import Seals
from game.rules.story.events import Sealed


def _announce(world: World, trait: Trait) -> None:
    world.tell(text(f"news.{trait.sort}", name=Text(trait.name), about=Text(trait.about)), "harm")


class StakesSystem(System):
    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        stakes = Stakes(world.option("boons") == "on", curse_of(world.option("curse")))
        if stakes.has_boons or stakes.curse:
            world.set(ROOT, stakes)
        if stakes.has_boons and not played_alone(world):
            world.tell(Text("news.stakes"), "journal")
        for _, burden in burdens_of(world):
            _announce(world, burden)

    @on(Sealed)
    def announce_wrath(self, world: World, _sealed: Sealed) -> None:
        before = max((level_of_seal(world, site) for site in world.the(Seals).taken[:-1]), default=-1)
        for _, wrath in () if played_alone(world) else burdens_of(world):
            if isinstance(wrath, Wrath) and wrath.level > before:
                _announce(world, wrath)

    @answers(IsCursed)
    def is_cursed(self, world: World, condition: IsCursed, _scene: Scene) -> bool:
        return any(trait.sort == "curse" and name == condition.cursed for name, trait in burdens_of(world))
