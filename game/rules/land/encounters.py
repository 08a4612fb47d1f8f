"""Road encounters: how often one comes, and who is met by day and by night."""

from engine import ROOT, Entity, System, Text, World, on, text
from engine.scenes.counters import counter
from engine.scenes.interpreter import Scene, all_hold, words_in
from game.rules.core.figures import figure
from game.rules.land.components import Calendar, Foreseen, Met, Repeat, Sequels, Stop, Whereabouts
from game.rules.land.content import Encounter
from game.rules.land.events import NewDay
from game.rules.land.omens import DARK

PERCENT_A_MOVE = {"normal": 35, "rare": 20, "often": 55}


def encounter_chance(world: World, *, night: bool) -> int:
    """Return the chance of an encounter on a move or in a camp, in hundredths."""
    written = PERCENT_A_MOVE[world.option("encounters")]
    return min(figure(world, "encounters_by_night" if night else "encounters_by_day", written), 100)


def draw_encounter(world: World, stop: Entity, *, night: bool) -> str | None:
    """Roll for an encounter and return its id, or None.

    None repeats until its pool is used up; then the oldest does.
    """
    if world.random("encounter", 100) >= encounter_chance(world, night=night):
        return None
    here, met = world.get(stop, Stop), world.the(Met).encounters
    sequels, dark = world.the(Sequels).encounters, counter(world, DARK)
    pool = [
        name
        for name, encounter in world.content[Encounter].items()
        if fits(encounter, here, night, dark)
        and (not encounter.after or name in sequels)
        and _is_allowed(world, encounter)
    ]
    if fresh := [name for name in pool if name not in met]:
        # What follows from the party's own deeds comes before chance meetings.
        fresh = [name for name in fresh if world.content[Encounter][name].after] or fresh
        return fresh[world.random("which encounter", len(fresh))]
    return next((name for name in met if name in pool and not world.content[Encounter][name].after), None)


def roll_for_encounter(world: World) -> None:
    stop, night = world.the(Whereabouts).stop, world.the(Calendar).night
    if not night and (foreseen := world.find(stop, Foreseen)):
        world.remove(stop, Foreseen)
        name = foreseen.encounter
    else:
        name = draw_encounter(world, stop, night=night)
    if name:
        begin_encounter(world, name)


def begin_encounter(world: World, name: str) -> None:
    encounter, met = world.content[Encounter][name], world.the(Met).encounters
    world.set(ROOT, Met((*(other for other in met if other != name), name)))
    world.tell(Text(encounter.name), "heading")
    if name in met:
        world.tell(text("news.again", day=world.the(Calendar).day, stop=world.the(Whereabouts).stop), "story")
    scene = Scene(encounter.scene)
    world.tell(words_in(world, scene, encounter.text), "story")
    entity = world.push(scene)
    if name in met:
        world.set(entity, Repeat())
        world.tell(Text("news.repeat"))


def fits(encounter: Encounter, stop: Stop, night: bool, dark: int) -> bool:
    return (
        encounter.time in ("any", "night" if night else "day")
        and (not encounter.terrain or stop.terrain in encounter.terrain)
        and encounter.distance[0] <= stop.distance <= encounter.distance[1]
        and encounter.dark[0] <= dark <= encounter.dark[1]
    )


def _is_allowed(world: World, encounter: Encounter) -> bool:
    scene = Scene(encounter.scene)
    return all_hold(world, encounter.if_, scene) and not any(world.ask(one, scene) for one in encounter.unless)


class SequelSystem(System):
    """Opens the encounters that follow from the party's deeds, on the morning after them."""

    @on(NewDay)
    def open_sequels(self, world: World, _dawn: NewDay) -> None:
        encounters = world.content[Encounter].items()
        world.set(ROOT, Sequels(tuple(name for name, one in encounters if one.after and counter(world, one.after) > 0)))
