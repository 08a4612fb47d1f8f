"""Turns the seed's road map into entities."""

from engine import ROOT, World
from game.components.land import Land, Settlement, Site, Stop, Whereabouts
from game.content.castles import Adventure
from game.content.land import Campaign
from game.worldgen.roads import lay_roads
from game.worldgen.terrain import LEGEND, paint_land


def make_land(world: World) -> None:
    adventures, campaign = world.content[Adventure], world.content[Campaign]["main"]
    easiest_first = sorted(adventures, key=lambda name: (adventures[name].levels, name))
    roads = lay_roads(world.seed, easiest_first, shuffled=world.option("layout") == "shuffled")
    ford = next((roads.points[roads.sites[name]] for name in easiest_first if adventures[name].on_river), None)
    tiles, terrains = paint_land(world.seed, roads, ford)

    stops = tuple(world.spawn() for _ in roads.points)
    for number, (x, y) in enumerate(roads.points):
        neighbours = tuple(stops[neighbour] for neighbour in roads.neighbours[number])
        world.set(stops[number], Stop(number, x, y, terrains[number], roads.distances[number], neighbours))
    for adventure, number in roads.sites.items():
        world.set(stops[number], Site(adventure))
    for rank, number in enumerate(roads.inns if campaign.inns else ()):
        world.set(stops[number], Settlement(campaign.inns[rank % len(campaign.inns)]))
    world.set(stops[roads.start], Settlement(campaign.start))
    world.set(ROOT, Land(LEGEND, tiles, stops), Whereabouts(stops[roads.start]))
