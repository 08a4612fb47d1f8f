"""The passing of time: a day has six moves, and then come camp and night."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.core.figures import figure
from game.rules.core.location import is_on_the_land
from game.rules.core.units import HALVES
from game.rules.heroes.party import living
from game.rules.heroes.wounds import heal
from game.rules.land.components import MOVES_A_DAY, Calendar, Dawn, Dusk, Settlement, Travelling, Whereabouts
from game.rules.land.encounters import roll_for_encounter
from game.rules.land.events import NewDay
from game.rules.land.verbs import Days, Hours, WaitFor

CAMP_HEALS = 1 * HALVES
MOVES_A_NIGHT = 3


@command("camp")
@frozen
class Camp:
    """Give up the rest of the day's moves."""


def new_calendar(world: World, day: int) -> Calendar:
    return Calendar(day, max(figure(world, "moves_a_day", MOVES_A_DAY), 1))


class DaySystem(System):
    @offers(Camp, during=Travelling)
    def offer_camp(self, world: World, _prompt: Travelling) -> Iterator[Offer]:
        detail = "detail.camp_heals" if world.option("rest") == "always" else "detail.camp"
        yield Offer(Camp(), Text("do.camp"), detail=Text(detail))

    @on(Dusk)
    def camp_if_spent(self, world: World, _dusk: Dusk) -> None:
        if world.the(Calendar).moves_left <= 0:
            self.camp(world, Camp())

    @on(Camp)
    def camp(self, world: World, _camp: Camp) -> None:
        """Pitch camp and roll for a night encounter, unless the party is at a settlement."""
        world.set(ROOT, replace(world.the(Calendar), moves_left=0, night=True))
        world.tell(text("news.camp", day=world.the(Calendar).day))
        world.push(Dawn(after_camp=True))
        if not world.has(world.the(Whereabouts).stop, Settlement):
            roll_for_encounter(world)

    @on(Dawn)
    def start_day(self, world: World, dawn: Dawn) -> None:
        day = world.the(Calendar).day + 1
        world.set(ROOT, new_calendar(world, day))
        world.tell(text("news.day", n=day), "heading")
        if dawn.after_camp and world.option("rest") == "always":
            for hero in living(world):
                heal(world, hero, CAMP_HEALS)
        world.emit(NewDay(day))

    @on(Days)
    def pass_days(self, world: World, verb: Days) -> None:
        world.push(*(Dawn() for _ in range(verb.days)))

    @on(Hours)
    def pass_hours(self, world: World, verb: Hours) -> None:
        """Spend moves of the day. On the road the night comes only with the next camp."""
        calendar = world.the(Calendar)
        left = calendar.moves_left - verb.hours
        if is_on_the_land(world) or left > 0:
            world.set(ROOT, replace(calendar, moves_left=max(left, 0)))
        elif not calendar.night:
            self.wait_until(world, WaitFor("night"))
        elif left > -MOVES_A_NIGHT:
            world.set(ROOT, replace(calendar, moves_left=left))
        else:
            world.push(Dawn())

    @on(WaitFor)
    def wait_until(self, world: World, verb: WaitFor) -> None:
        if verb.wait == "morning":
            world.push(Dawn())
        elif not (calendar := world.the(Calendar)).night:
            world.set(ROOT, replace(calendar, moves_left=0, night=True))
            world.tell(Text("news.nightfall"))
