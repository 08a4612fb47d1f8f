"""The order `go`: a list of all the known places, and the command that leads to one."""

from game.client.choices import offered, walk_to
from game.client.model import ChoiceView, MapView, PromptView, TokenView, View
from game.client.plan_paths import doorways, is_unseen, within_reach
from game.client.travel import routes
from game.ui.terminal.line_io import LineIO
from game.ui.terminal.rows import row
from game.ui.terminal.surroundings import door_line, route_line

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def pick_goal(io: LineIO, land: MapView, bound_for: TokenView | None) -> TokenView | None:
    """A journey that was broken off comes first."""
    found = sorted(routes(land), key=lambda route: not (bound_for and route.goal.id == bound_for.id))
    picked = io.pick(io.word("go.where"), [route_line(io, land, route) for route in found])
    return None if picked is None else found[picked].goal


def road_to(view: View, goal: TokenView) -> ChoiceView | None:
    """None if the party is there, or cannot set out now."""
    if view.map is None or view.map.kind != "land":
        return None
    route = next((route for route in routes(view.map) if route.goal.id == goal.id), None)
    return offered(view.prompt, do="go", to=route.first) if route else None


def step_through(before: View, view: View) -> ChoiceView | None:
    """From a doorway on to the side that had not been seen."""
    if not (known := before.map) or not view.map or view.map.party not in [door.at for door in doorways(known)]:
        return None
    x, y = view.map.party
    steps = (offered(view.prompt, do="step", dx=dx, dy=dy) for dx, dy in SIDES if is_unseen(known, x + dx, y + dy))
    return next(filter(None, steps), None)


def pick_walk(io: LineIO, view: View, plan: MapView, prompt: PromptView) -> ChoiceView | None:
    """Doors to the unexplored, then things and rooms, and last single steps."""
    walks = [choice for choice in prompt.choices if choice.command["do"] == "walk"]
    steps = [choice for choice in prompt.choices if choice.command["do"] == "step"]
    reach = within_reach(plan)
    listed = [
        (door_line(io, plan, door), walk_to(plan, door.at))
        for door in doorways(plan)
        if walks and door.is_unexplored and door.at in reach
    ]
    listed += [(row(io, view, walk), walk) for walk in walks]
    picked = io.pick(io.word("go.where"), [*(line for line, _ in listed), io.word("go.step")])
    if picked == len(listed):
        picked = io.pick(io.word("go.step"), [row(io, view, step) for step in steps])
        return None if picked is None else steps[picked]
    return None if picked is None else listed[picked][1]
