"""How a game starts, and how seals end it."""

from engine import ROOT, Begin, System, Text, World, on, text
from engine.scenes.interpreter import Scene, set_counter
from engine.turns.agenda import PersonAsGm, Setup
from engine.turns.typed_dice import TypedDice
from game.rules.castle.content import Adventure
from game.rules.castle.gate import enter_castle
from game.rules.core.components import Opening
from game.rules.core.events import Done
from game.rules.core.options import Preset, settled_options
from game.rules.gm.components import FIRST_REINS
from game.rules.heroes.candidates import DEALT
from game.rules.heroes.components import Candidates, Companions, Mustering, Party
from game.rules.heroes.levels import award_xp
from game.rules.heroes.muster import add_written_party
from game.rules.heroes.party import living
from game.rules.items.components import Luggage
from game.rules.land.components import (
    Appointments,
    Arrival,
    Calendar,
    Land,
    Met,
    Seals,
    Sequels,
    Site,
    Travelling,
    Whereabouts,
)
from game.rules.land.content import campaign_of
from game.rules.land.generation.building import make_land
from game.rules.story.components import Bestiary, Journal
from game.rules.story.verbs import End, Epilogues, Seal


def seals_needed(world: World) -> int:
    alone = world.content[Adventure].get(world.option("adventure"))
    return int(not alone.needs_seals) if alone else campaign_of(world.content).seals


def set_the_table(world: World) -> None:
    world.set(ROOT, Party(), Candidates(tuple(range(DEALT))), Luggage(), Calendar(), Seals(), Met())
    world.set(ROOT, Journal(), Bestiary(), Appointments(), Companions(), Sequels())


class BeginningSystem(System):
    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        # A run file brings its own options, and they are no more trusted than the command line's.
        setup = world.the(Setup)
        world.set(ROOT, Setup(setup.seed, settled_options(world.content, dict(setup.options))))
        set_the_table(world)
        if world.option("gm") == "person":
            world.set(ROOT, PersonAsGm(), FIRST_REINS)
        if world.option("dice") == "typed":
            world.set(ROOT, TypedDice())
        make_land(world)
        alone = world.content[Adventure].get(world.option("adventure"))
        if party := alone.party if alone else world.content[Preset][world.option("preset")].party:
            add_written_party(world, party)
            world.push(Opening(), Travelling())
        else:
            world.tell(Text("news.muster"), "story")
            world.push(Mustering(), Opening(), Travelling())

    @on(Opening)
    def open_the_book(self, world: World, _opening: Opening) -> None:
        if alone := world.option("adventure"):
            site = next(stop for stop in world.the(Land).stops if world.find(stop, Site) == Site(alone))
            world.set(ROOT, Whereabouts(site))
            enter_castle(world, alone)
            if prologue := world.content[Adventure][alone].prologue:
                world.push(Scene(prologue))
        else:
            world.push(Scene(campaign_of(world.content).opening), Arrival(world.the(Whereabouts).stop))

    @on(Done)
    def get_on(self, world: World, _done: Done) -> None:
        if top := world.top():
            world.drop(top[0])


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
    def look_back(self, world: World, _verb: Epilogues) -> None:
        sites = sorted(world.content[Adventure].items(), key=lambda pair: pair[1].levels)
        world.push(*(Scene(site.epilogue) for name, site in sites if site.epilogue and world.keyed(f"exit:{name}")))

    @on(End)
    def end(self, world: World, verb: End) -> None:
        world.end(verb.end)
