"""Turns the seed's road map into entities."""

from engine import ROOT, World
from game.rules.castle.content import Adventure, easiest_first
from game.rules.land.components import Land, Settlement, Site, Stop, Whereabouts
from game.rules.land.content import LAND_TILES, campaign_of
from game.rules.land.generation.roads import lay_roads
from game.rules.land.generation.terrain import paint_land


def make_land(world: World) -> None:
    sites, campaign = easiest_first(world.content), campaign_of(world.content)
    roads = lay_roads(world.seed, sites, shuffled=world.option("layout") == "shuffled")
    ford = next((roads.points[roads.sites[name]] for name in sites if world.content[Adventure][name].on_river), None)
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
    world.set(ROOT, Land(LAND_TILES, tiles, stops), Whereabouts(stops[roads.start]))
