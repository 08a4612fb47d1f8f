"""Paints the land round a road graph: relief, then roads, mountains and lakes, rivers, terrains, and regions."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from engine.grid.points import Mask, Point
from engine.grid.tiles import Grid
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.land.content import LAND_TILES, TERRAINS, Region
from game.rules.land.generation.relief import (
    DIAGONAL_STEP,
    STRAIGHT_STEP,
    Field,
    Shape,
    Window,
    mask_of,
    noise,
    percentile,
    steps_from,
    steps_from_edge,
    without_specks,
)
from game.rules.land.generation.rivers import Rivers
from game.rules.land.generation.roads import RoadMap
from game.rules.land.generation.tracks import lay_tracks

MEADOW, FOREST, HILLS, MARSH, RIVER, ROAD, BRIDGE, FORD, LAKE, MOUNTAINS = range(len(LAND_TILES))
HILLS_PERCENT, MARSH_PERCENT, FOREST_PERCENT = 18, 12, 48
"""Of the road circles, so that encounters come alike on every seed. Forest is a share of those on middling ground."""
MOUNTAINS_PERCENT, LAKES_PERCENT = 12, 4
LEANINGS = {"meadow": (0, -1), "forest": (0, 1), "hills": (1, 0), "marsh": (-1, 0)}
"""Which way a region's terrain pulls the height and the damp."""
LEANING = 520
TILES_A_REGION, WILD_REACH = 420, 36
END_ROOM = 2
"""In fifths of a tile: a place's picture is larger than a circle, and needs more of the road."""
FORDED_FOR = 12
"""How many tiles from its spring a river is shallow enough to ford."""


@frozen
class PaintedLand:
    """The tiles, the place and the terrain of each stop, and the tiles of each road and river from end to end."""

    legend: tuple[str, ...]
    tiles: Grid
    points: list[Point]
    terrains: list[str]
    tracks: list[list[Point]]
    rivers: list[list[Point]]


def paint_land(
    seed: str, roads: RoadMap, by_river: Sequence[int], around: Mapping[int, Region], wilds: Sequence[Region]
) -> PaintedLand:
    """Paint a land. A river runs past each junction in `by_river`.

    The regions in `around` lie about their junctions, and `wilds` share out the rest.
    """
    stream, shape = Stream(seed, "terrain"), (roads.height, roads.width)
    own = [(roads.junctions[junction], region) for junction, region in around.items()]
    height, damp = _height_and_damp(stream, shape, own)
    rough = noise(stream, shape, 3)
    from_edge = steps_from_edge(shape, 2)
    going = 4 + rough**2 // 1500 + abs(height - percentile(height, 50)) // 24 + 40 * (2 - from_edge)
    tracks, crossings = lay_tracks(roads, going, by_river)
    paved = mask_of(shape, (tile for track in tracks for tile in track))

    from_road = steps_from(paved, 5)
    peaks, hollows = height + 70 * from_road, height - 90 * from_road + 90 * (2 - from_edge)
    mountains = without_specks((peaks > percentile(peaks, 100 - MOUNTAINS_PERCENT)) & (from_road > 1))
    lakes = without_specks((hollows < percentile(hollows, LAKES_PERCENT)) & (from_road > 1))
    rivers = Rivers(tracks, 2 + noise(stream, shape, 2) ** 2 // 350 + (height - height.min()) // 40, mountains, lakes)
    rivers.dig(crossings)

    points = _stop_points(roads, tracks, rivers.water)
    height += 50 * (steps_from(rivers.water | rivers.lakes, 2) - steps_from(mountains, 3))
    terrain = _terrain(height, damp, mask_of(shape, points))
    tiles = np.where(mountains, MOUNTAINS, terrain)
    tiles[rivers.water], tiles[rivers.lakes], tiles[paved] = RIVER, LAKE, ROAD
    tiles[rivers.water & paved] = BRIDGE
    shallows = [tile for course in rivers.courses for tile in course[:FORDED_FOR]]
    for junction, crossing in zip(by_river, crossings, strict=True):
        shallows += [crossing.at] * (junction in around and around[junction].ford)
    tiles[mask_of(shape, shallows) & paved] = FORD
    legend, tiles = _in_regions(stream, tiles, own, wilds)
    terrains = [TERRAINS[terrain[y, x]] for x, y in points]
    return PaintedLand(legend, Grid(tiles.astype(np.uint8)), points, terrains, tracks, rivers.courses)


def _height_and_damp(stream: Stream, shape: Shape, own: list[tuple[Point, Region]]) -> tuple[Field, Field]:
    """Return two random fields that lean to each region's terrain. The height has ridges, which become ranges."""
    ridges = 255 - 2 * abs(noise(stream, shape, 17) - 128)
    height = ridges + 2 * noise(stream, shape, 11) + noise(stream, shape, 4)
    damp = 3 * noise(stream, shape, 9) + noise(stream, shape, 3)
    middle = percentile(height, 50)
    for point, region in own:
        if region.terrain:
            (up, wetter), whole = LEANINGS[region.terrain], (region.reach + 1) ** 2
            window = Window(shape, point, point, region.reach)
            pull = np.maximum(whole - window.gaps_squared(point), 0)
            height[window.part] += (middle + up * LEANING // 2 - height[window.part]) * pull // whole
            damp[window.part] += wetter * LEANING * pull // whole
    return height, damp


def _stop_points(roads: RoadMap, tracks: list[list[Point]], water: Mask) -> list[Point]:
    """Return where each stop is: circles are spaced evenly along their road, on dry land."""
    points = list(roads.junctions)
    for road, track in zip(roads.roads, tracks, strict=True):
        steps = (DIAGONAL_STEP if a[0] != b[0] and a[1] != b[1] else STRAIGHT_STEP for a, b in pairwise(track))
        along, moves = list(accumulate(steps, initial=0)), len(road) - 1
        dry = [(length, (x, y)) for length, (x, y) in zip(along, track, strict=True) if not water[y, x]]
        for move in range(1, moves):
            wanted = END_ROOM + (along[-1] - 2 * END_ROOM) * move // moves
            points.append(min((abs(length - wanted), tile) for length, tile in dry)[1])
    return points


def _terrain(height: Field, damp: Field, stops: Mask) -> Field:
    is_hills = height >= percentile(height[stops], 100 - HILLS_PERCENT)
    is_marsh = height < percentile(height[stops], MARSH_PERCENT)
    is_forest = damp >= percentile(damp[stops & ~is_hills & ~is_marsh], 100 - FOREST_PERCENT)
    return np.asarray(np.select([is_hills, is_marsh, is_forest], [HILLS, MARSH, FOREST], MEADOW), np.int64)


def _in_regions(
    stream: Stream, tiles: Field, own: list[tuple[Point, Region]], wilds: Sequence[Region]
) -> tuple[tuple[str, ...], Field]:
    """Return the legend and the tiles, once each region has put its own tiles for the plain ones."""
    shape, legend, dressed = (tiles.shape[0], tiles.shape[1]), list(LAND_TILES), tiles.copy()
    ragged = 70 + noise(stream, shape, 3) ** 2 // 90

    def dress(region: Region, part: tuple[slice, slice], within: Mask) -> None:
        for plain, tile in region.tiles.items():
            if tile not in legend:
                legend.append(tile)
            dressed[part][within & (tiles[part] == LAND_TILES.index(plain))] = legend.index(tile)

    if wilds:
        nearest, owner = np.full(shape, np.iinfo(np.int64).max), np.zeros(shape, np.int64)
        for rank in range(tiles.size // TILES_A_REGION):
            middle = stream.below(shape[1]), stream.below(shape[0])
            window = Window(shape, middle, middle, WILD_REACH)
            gaps = window.gaps_squared(middle) * (384 + noise(stream, window.shape, 4))
            owner[window.part][gaps < nearest[window.part]] = rank % len(wilds)
            nearest[window.part] = np.minimum(gaps, nearest[window.part])
        for rank, region in enumerate(stream.shuffled(wilds)):
            dress(region, np.s_[:, :], owner == rank)
    for point, region in own:
        window = Window(shape, point, point, 2 * region.reach + 2)
        gaps = window.gaps_squared(point)
        dress(region, window.part, without_specks(gaps * ragged[window.part] <= region.reach**2 * 256) | (gaps <= 2))
    return tuple(legend), dressed
