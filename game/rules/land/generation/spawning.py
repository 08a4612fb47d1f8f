"""Makes the seed's land, and turns it into entities."""

from engine import ROOT, World
from engine.packs.content import Content
from game.rules.castle.content import Adventure, easiest_first
from game.rules.land.components import Land, Settlement, Site, Stop, Whereabouts
from game.rules.land.content import Region, campaign_of
from game.rules.land.generation.roads import RoadMap, lay_roads
from game.rules.land.generation.terrain import PaintedLand, paint_land


def land_of(content: Content, seed: str, *, shuffled: bool) -> tuple[RoadMap, PaintedLand]:
    roads, regions = lay_roads(seed, easiest_first(content), shuffled=shuffled), content[Region]
    by_river = [stop for name, stop in roads.sites.items() if content[Adventure][name].on_river]
    around = {stop: regions.get(name, regions.get("place")) for stop, name in _settlements(content, roads).items()}
    around |= {stop: regions.get(name) for name, stop in roads.sites.items()}
    wilds = [regions[name] for name in sorted(regions) if regions[name].wild]
    return roads, paint_land(seed, roads, by_river, {stop: one for stop, one in around.items() if one}, wilds)


def make_land(world: World) -> None:
    roads, land = land_of(world.content, world.seed, shuffled=world.option("layout") == "shuffled")
    stops = tuple(world.spawn() for _ in land.points)
    for number, (x, y) in enumerate(land.points):
        neighbours = tuple(stops[neighbour] for neighbour in roads.neighbours[number])
        world.set(stops[number], Stop(number, x, y, land.terrains[number], roads.distances[number], neighbours))
    for adventure, number in roads.sites.items():
        world.set(stops[number], Site(adventure))
    for number, place in _settlements(world.content, roads).items():
        world.set(stops[number], Settlement(place))
    world.set(ROOT, Land(land.legend, land.tiles, stops), Whereabouts(stops[roads.start]))


def _settlements(content: Content, roads: RoadMap) -> dict[int, str]:
    campaign = campaign_of(content)
    inns = {stop: campaign.inns[rank % len(campaign.inns)] for rank, stop in enumerate(roads.inns) if campaign.inns}
    return inns | {roads.start: campaign.start}
