"""On a wild land, the time spent in a site counts toward the dark. It passes when the party comes out.

Inside, a castle's own clock is left alone, as some stories turn on it.
"""

from dataclasses import replace

from engine import ROOT, System, World, on, text
from game.rules.castle.components import Inside
from game.rules.castle.events import Discovered, Reached
from game.rules.combat.events import BattleBegan
from game.rules.core.figures import figure
from game.rules.core.options import played_alone
from game.rules.land.components import Calendar, Dawn
from game.rules.land.days import new_calendar
from game.rules.wild.components import Deal, Lingering, MovesOwed

ROOMS_A_MOVE = 2


def moves_spent(world: World, lingering: Lingering) -> int:
    return figure(world, "moves_in_a_site", lingering.rooms // ROOMS_A_MOVE + lingering.battles)


class TimeInSitesSystem(System):
    """Two new rooms take a move, and so does a battle."""

    @on(Discovered)
    def count_room(self, world: World, _discovered: Discovered) -> None:
        self._linger(world, rooms=1)

    @on(BattleBegan)
    def count_battle(self, world: World, _began: BattleBegan) -> None:
        self._linger(world, battles=1)

    def _linger(self, world: World, rooms: int = 0, battles: int = 0) -> None:
        if not (world.has(ROOT, Deal) and world.has(ROOT, Inside)) or played_alone(world):
            return
        before = world.find(ROOT, Lingering) or Lingering()
        world.set(ROOT, after := Lingering(before.rooms + rooms, before.battles + battles))
        day = new_calendar(world, 1).moves_left
        if (days := moves_spent(world, after) // day) > moves_spent(world, before) // day:
            world.tell(text("news.days_inside", n=days))

    @on(Reached)
    def come_out(self, world: World, _reached: Reached) -> None:
        if not world.has(ROOT, Inside) and (lingering := world.find(ROOT, Lingering)):
            world.remove(ROOT, Lingering)
            if moves := moves_spent(world, lingering):
                world.tell(text("news.moves_inside", n=moves))
                world.push(MovesOwed(moves))

    @on(MovesOwed)
    def pass_moves(self, world: World, owed: MovesOwed) -> None:
        calendar = world.the(Calendar)
        if (left := max(calendar.moves_left, 0) - owed.moves) > 0:
            world.set(ROOT, replace(calendar, moves_left=left))
        else:
            world.push(Dawn(), MovesOwed(-left))
