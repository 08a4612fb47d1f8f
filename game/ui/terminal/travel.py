"""The keyword `go`: the lists of known places, on the land and on a plan."""

from engine.grid.points import DIRECTIONS, Point
from engine.texts.catalogue import Text
from game.client.choices import matching, offered, walk_to
from game.client.map_queries import doorways, is_unseen, one_of_each, within_reach
from game.client.model import ChoiceView, MapView, View
from game.client.travel import routes_to_places
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.rows import row
from game.ui.terminal.surroundings import door_line, route_line

SIDES = DIRECTIONS[:4]


def pick_destination(io: LineIO, land: MapView, earlier: Point | None) -> Point | None:
    """Ask which settlement or castle to travel to. That of a journey that was broken off is listed first."""
    routes = routes_to_places(land, earlier)
    picked = io.pick(io.word("go.where"), [route_line(io, land, route) for route in routes])
    return None if picked is None else routes[picked].goal.point


def step_through(before: View, view: View) -> ChoiceView | None:
    """Return the step from a doorway to the side that had not been seen, if the party has stopped in one."""
    if not (known := before.map) or not view.map or view.map.party not in [door.at for door in doorways(known)]:
        return None
    x, y = view.map.party
    steps = (offered(view.prompt, do="step", dx=dx, dy=dy) for dx, dy in SIDES if is_unseen(known, (x + dx, y + dy)))
    return next(filter(None, steps), None)


def pick_walk(io: LineIO, view: View, plan: MapView) -> ChoiceView | None:
    """Ask where to walk. Doors to the unexplored are listed first, then things and rooms, then single steps."""
    walks, steps = matching(view.prompt, do="walk"), matching(view.prompt, do="step")
    reach = within_reach(plan)
    listed = [
        (door_line(io, plan, door), walk_to(plan, door.at))
        for door in one_of_each(one for one in doorways(plan) if walks and one.is_unexplored and one.at in reach)
    ]
    listed += [(row(io, view, walk), walk) for walk in walks]
    far = matching(view.prompt, do="walk_far")
    listed += [(sentences(row(io, view, walk), io.say(Text("ui.travel.other_floor"))), walk) for walk in far]
    picked = io.pick(io.word("go.where"), [*(line for line, _ in listed), io.word("go.step")])
    if picked == len(listed):
        picked = io.pick(io.word("go.step"), [row(io, view, step) for step in steps])
        return None if picked is None else steps[picked]
    return None if picked is None else listed[picked][1]
