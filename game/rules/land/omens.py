"""What comes with the days: the growing dark, and scenes that were put off until later."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on
from engine.scenes.counters import counter, set_counter
from engine.scenes.interpreter import Scene
from game.rules.core.figures import figure
from game.rules.core.location import is_on_the_land
from game.rules.core.options import played_alone
from game.rules.land.components import Appointments, Calendar
from game.rules.land.content import Omen, campaign_of
from game.rules.land.events import NewDay
from game.rules.land.verbs import Later

DARK = "dark"
"""The counter of the omens that have come."""


def omens(world: World) -> tuple[Omen, ...]:
    """Return the omens of this game. A castle played alone has none."""
    written = () if played_alone(world) else campaign_of(world.content).omens
    return tuple(replace(omen, day=figure(world, "omen_day", omen.day)) for omen in written)


class OmenSystem(System):
    @on(NewDay)
    def bring_omens(self, world: World, dawn: NewDay) -> None:
        for omen in omens(world):
            if omen.day == dawn.day:
                set_counter(world, DARK, counter(world, DARK) + 1)
                world.tell(Text(omen.name), "heading")
                world.push(Scene(omen.scene))


class AppointmentSystem(System):
    """Plays the scenes put off by `later`. One that falls due in a castle waits for a morning on the road."""

    before = (OmenSystem,)

    @on(Later)
    def schedule(self, world: World, verb: Later) -> None:
        due = (world.the(Calendar).day + verb.in_days, verb.later)
        world.set(ROOT, Appointments((*world.the(Appointments).due, due)))

    @on(NewDay)
    def play_due(self, world: World, dawn: NewDay) -> None:
        due = world.the(Appointments).due
        if is_on_the_land(world) and (passages := [passage for day, passage in due if day <= dawn.day]):
            world.set(ROOT, Appointments(tuple(pair for pair in due if pair[0] > dawn.day)))
            world.push(*map(Scene, passages))
