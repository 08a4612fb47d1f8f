"""Taking seals, and how the story ends."""

from typing import Literal

from engine import ROOT, System, Text, World, on, text
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from game.rules.castle.content import Adventure, easiest_first
from game.rules.core.figures import figure
from game.rules.core.location import place_key
from game.rules.core.options import played_alone
from game.rules.core.units import HERE
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.land.components import Seals
from game.rules.land.content import campaign_of
from game.rules.story.events import Sealed, Sealing
from game.rules.story.verbs import End, Epilogues, Seal


def seals_needed(world: World) -> int:
    alone = world.content[Adventure].get(played_alone(world))
    return int(not alone.needs_seals) if alone else campaign_of(world.content).seals


def seals_meant(world: World, written: int | Literal["enough", "all"]) -> int:
    """Return how many seals a condition asks for. A castle that is played alone is never all of a land."""
    if written == "all":
        sites = world.content[Adventure]
        on_the_land = sum(not sites[site].needs_seals for site in easiest_first(world.content))
        return max(on_the_land, campaign_of(world.content).seals)
    return seals_needed(world) if written == "enough" else written


def seal_xp(world: World, site: str) -> int:
    """Return the XP that a site's seal would pay each hero now."""
    return figure(world, "seal_xp", world.emit(Sealing(site, world.content[Adventure][site].seal_xp)).xp)


class SealSystem(System):
    """A seal pays every hero its XP, once."""

    @on(Seal)
    def take_seal(self, world: World, verb: Seal) -> None:
        taken, site = world.the(Seals).taken, place_key(world) if verb.seal == HERE else verb.seal
        if site in taken or not (adventure := world.content[Adventure].get(site)):
            return
        xp = seal_xp(world, site)
        world.set(ROOT, Seals((*taken, site)))
        world.tell(text("news.seal", site=Text(adventure.name)), "gain")
        set_counter(world, f"seal.{site}", 1)
        if played_alone(world) == site:
            world.push_after(world.current(Scene)[0], Scene(campaign_of(world.content).won_alone))
        elif passage := campaign_of(world.content).on_seal:
            world.push(Scene(passage))
        award_xp(world, living(world), xp)
        world.emit(Sealed(site))

    @on(Epilogues)
    def play_epilogues(self, world: World, _verb: Epilogues) -> None:
        sites = sorted(world.content[Adventure].items(), key=lambda pair: pair[1].levels)
        world.push(*(Scene(site.epilogue) for name, site in sites if site.epilogue and world.keyed(f"exit:{name}")))

    @on(End)
    def end_game(self, world: World, verb: End) -> None:
        world.end(verb.end)
