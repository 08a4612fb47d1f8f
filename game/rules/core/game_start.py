"""How a game starts: its options, its land, its party and its first scene."""

from engine import ROOT, Begin, System, Text, World, on
from engine.scenes.interpreter import Scene
from engine.turns.agenda import PersonAsGm, Setup
from engine.turns.typed_dice import TypedDice
from game.rules.castle.content import Adventure
from game.rules.castle.entering import enter_castle
from game.rules.core.components import Done, Opening
from game.rules.core.options import Preset, played_alone, settled_options
from game.rules.gm.components import STARTING_CONTROL
from game.rules.heroes.candidates import CANDIDATES_DEALT
from game.rules.heroes.components import Candidates, Companions, Mustering, Party
from game.rules.heroes.creation import add_written_party
from game.rules.items.components import Luggage
from game.rules.land.components import (
    Appointments,
    Arrival,
    Land,
    Met,
    Seals,
    Sequels,
    Site,
    Travelling,
    Whereabouts,
)
from game.rules.land.content import campaign_of
from game.rules.land.days import new_calendar
from game.rules.land.generation.spawning import make_land
from game.rules.story.components import Bestiary, Journal


def add_root_components(world: World) -> None:
    world.set(ROOT, Party(), Candidates(tuple(range(CANDIDATES_DEALT))), Luggage(), new_calendar(world, 1))
    world.set(ROOT, Seals(), Met(), Journal(), Bestiary(), Appointments(), Companions(), Sequels())


class BeginningSystem(System):
    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        # A run file brings its own options, and they are no more trusted than the command line's.
        setup = world.the(Setup)
        world.set(ROOT, Setup(setup.seed, settled_options(world.content, dict(setup.options))))
        add_root_components(world)
        if world.option("gm") == "person":
            world.set(ROOT, PersonAsGm(), STARTING_CONTROL)
        if world.option("dice") == "typed":
            world.set(ROOT, TypedDice())
        make_land(world)
        alone = world.content[Adventure].get(played_alone(world))
        if party := alone.party if alone else world.content[Preset][world.option("preset")].party:
            add_written_party(world, party)
            world.push(Opening(), Travelling())
        else:
            world.tell(Text("news.muster"), "story")
            world.push(Mustering(), Opening(), Travelling())

    @on(Opening)
    def start_story(self, world: World, _opening: Opening) -> None:
        if alone := played_alone(world):
            site = next(stop for stop in world.the(Land).stops if world.find(stop, Site) == Site(alone))
            world.set(ROOT, Whereabouts(site))
            enter_castle(world, alone)
            if prologue := world.content[Adventure][alone].prologue:
                world.push(Scene(prologue))
        else:
            world.push(Scene(campaign_of(world.content).opening), Arrival(world.the(Whereabouts).stop))

    @on(Done)
    def close_prompt(self, world: World, _done: Done) -> None:
        if top := world.top():
            world.drop(top[0])
