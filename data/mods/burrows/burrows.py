"""A castle that is dug anew for each seed: a random walk of tunnels, with the seal at the far end."""

from engine import Point, Registry
from game import Blueprint, generate_castle

SIDE = 5
FEWEST_ROOMS, MOST_ROOMS = 7, 10
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
TUNNELS = ("gallery", "larder", "sump")


def dig(blueprint: Blueprint) -> None:
    here: Point = (blueprint.random(SIDE), 0)
    parents: dict[Point, Point | None] = {here: None}
    depths = {here: 0}
    rooms = FEWEST_ROOMS + blueprint.random(MOST_ROOMS - FEWEST_ROOMS + 1)
    while len(parents) < rooms:
        across, down = STEPS[blueprint.random(len(STEPS))]
        there = here[0] + across, here[1] + down
        if 0 <= there[0] < SIDE and 0 <= there[1] < SIDE:
            if there not in parents:
                parents[there], depths[there] = here, depths[here] + 1
            here = there
    deepest, names = max(depths, key=depths.__getitem__), dict[Point, str]()
    for number, (cell, parent) in enumerate(parents.items()):
        like = "mouth" if parent is None else "nest" if cell == deepest else TUNNELS[number % len(TUNNELS)]
        names[cell] = f"{like}_{number}" if like in TUNNELS else like
        blueprint.add_room(names[cell], like, cell)
        if parent:
            blueprint.add_door(names[parent], names[cell], "open")
        if like == "gallery":
            blueprint.add_band(names[cell], {"kobold": 1 + blueprint.random(3)})
        elif like == "larder":
            blueprint.add_chest(names[cell], coins=10 * depths[cell])


def setup(registry: Registry) -> None:
    generate_castle(registry, "burrows", dig)
