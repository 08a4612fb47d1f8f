"""Taking seals, and how the story ends."""

from engine import ROOT, System, Text, World, on, text
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from game.rules.castle.content import Adventure
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.land.components import Seals
from game.rules.land.content import campaign_of
from game.rules.story.verbs import End, Epilogues, Seal


def seals_needed(world: World) -> int:
    alone = world.content[Adventure].get(world.option("adventure"))
    return int(not alone.needs_seals) if alone else campaign_of(world.content).seals


class SealSystem(System):
    """A seal pays every hero its XP, once."""

    @on(Seal)
    def take_seal(self, world: World, verb: Seal) -> None:
        taken, adventure = world.the(Seals).taken, world.content[Adventure][verb.seal]
        if verb.seal in taken:
            return
        world.set(ROOT, Seals((*taken, verb.seal)))
        world.tell(text("news.seal", site=Text(adventure.name)), "gain")
        set_counter(world, f"seal.{verb.seal}", 1)
        if world.option("adventure") == verb.seal:
            world.push_after(world.current(Scene)[0], Scene(campaign_of(world.content).won_alone))
        elif passage := campaign_of(world.content).on_seal:
            world.push(Scene(passage))
        award_xp(world, living(world), adventure.seal_xp)

    @on(Epilogues)
    def play_epilogues(self, world: World, _verb: Epilogues) -> None:
        sites = sorted(world.content[Adventure].items(), key=lambda pair: pair[1].levels)
        world.push(*(Scene(site.epilogue) for name, site in sites if site.epilogue and world.keyed(f"exit:{name}")))

    @on(End)
    def end_game(self, world: World, verb: End) -> None:
        world.end(verb.end)
