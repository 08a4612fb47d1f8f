"""Lays a written graph of rooms out as tiles.

The seed turns and mirrors the plan, picks among each room's drawings, and decides where the doors and paths are and
where things stand. Whatever it picks, the rooms are joined just as they were written, so the story holds.
"""

from contextlib import suppress
from dataclasses import dataclass, field

from engine.grid.points import Point, steps_between
from engine.packs.content import Content
from engine.texts.messages import tr
from engine.turns.dice import Stream
from game.rules.castle.content import (
    PASSABLE,
    Adventure,
    DoorStyle,
    Doorway,
    Edge,
    Mark,
    WrittenFloor,
    is_under_the_sky,
    needs_stairs,
)
from game.rules.castle.generation.drawings import GROUND, LayoutError, Square, moved, read_drawing
from game.rules.castle.generation.floors import Floor, FloorBuilder, Passageway
from game.rules.castle.generation.placing import Placer, symmetries_of
from game.rules.castle.generation.room_space import RoomSpace
from game.rules.castle.generation.twists_and_treasure import Holdings, holdings_of
from game.rules.core.units import Mistakes
from game.rules.land.content import Tile

GAPS = (0, 0, 2, 2, 3, 4)
"""The room left between the cells of a sketch, at each try."""


@dataclass(slots=True)
class CastleLayout:
    floors: dict[int, Floor] = field(default_factory=dict)
    spaces: dict[str, RoomSpace] = field(default_factory=dict)
    ways: list[Passageway] = field(default_factory=list)
    spots: dict[tuple[str, str], Point] = field(default_factory=dict)
    """Where each band, chest and thing stands, by room and id."""
    exit: Point = (0, 0)


def lay_out(content: Content, seed: str, site: str, variant: int | None = None) -> CastleLayout:
    """Return a castle's plan for a seed. Raises `LayoutError`.

    With a `variant`, each room takes that one of its drawings, and the plan lies as it was written.
    """
    holdings, stream = holdings_of(content, seed, site), Stream(seed, f"{site}/plan")
    adventure, tiles = content[Adventure][site], content[Tile]
    symmetries = symmetries_of(adventure, tiles)
    placers = [Placer(adventure, tiles, symmetries, stream, gap, variant) for gap in GAPS if gap >= adventure.gap]
    for placer in placers[:-1]:
        with suppress(LayoutError):
            return _CastleBuilder(content, placer, holdings, is_last_try=False).build()
    return _CastleBuilder(content, placers[-1], holdings, is_last_try=True).build()


def layout_mistakes(content: Content, site: str) -> Mistakes:
    """Yield the first mistake that is met in laying out each of a castle's drawings."""
    adventure = content[Adventure][site]
    variants = max(len(room.drawings) or bool(room.corner) for room in adventure.rooms.values())
    try:
        for variant in range(variants or bool(adventure.floors)):
            lay_out(content, "", site, variant)
    except LayoutError as error:
        yield error.path, str(error)


class _CastleBuilder:
    def __init__(self, content: Content, placer: Placer, holdings: Holdings, *, is_last_try: bool) -> None:
        self._content, self._placer, self._holdings, self._is_last_try = content, placer, holdings, is_last_try
        self._adventure, self._rooms, self._stream = placer.adventure, placer.adventure.rooms, placer.stream
        self._symmetry = self._stream.pick(placer.symmetries) if placer.variant is None else placer.symmetries[0]
        self._floors: dict[int, FloorBuilder] = {}
        self._marked: dict[str, dict[Mark, list[Point]]] = {}
        self._layout = CastleLayout()

    def build(self) -> CastleLayout:
        layout, entrance = self._layout, self._adventure.entrance
        for level in sorted({room.floor for room in self._rooms.values()}):
            self._floors[level] = self._draw_floor(level)
            layout.spaces |= self._floors[level].spaces
        for key in self._rooms:
            self._take_marks(key)
        ways = [(key, other, door) for key, room in self._rooms.items() for other, door in room.doorways().items()]
        stairs = [way for way in sorted(ways, key=self._is_unmarked) if not self._join(*way)]
        for way in stairs:
            self._build_stairs(*way)
        mark, layout.exit = self._spot(entrance, [mark for mark in self._marked[entrance] if mark.exit], by_wall=True)
        is_outdoors = is_under_the_sky(self._content, self._rooms[entrance])
        self._floor_of(entrance).tiles[layout.exit] = mark.tile or ("way_out" if is_outdoors else "exit")
        for key in self._rooms:
            self._furnish(key)
        layout.floors = {level: floor.finish() for level, floor in self._floors.items()}
        return layout

    def _floor_of(self, key: str) -> FloorBuilder:
        return self._floors[self._rooms[key].floor]

    def _draw_floor(self, level: int) -> FloorBuilder:
        written, path = self._adventure.floors.get(str(level), WrittenFloor()), ("floors", str(level))
        scenery = read_drawing(written.scenery, self._adventure.legend, (*path, "scenery"), self._placer.tiles)
        surround = Square(written.surround, (*path, "surround"))
        scenery = {point: surround if square.meaning == GROUND else square for point, square in scenery.items()}
        placed = self._placer.place([key for key, room in self._rooms.items() if room.floor == level], scenery)
        rooms = {key: moved(drawing, (0, 0), self._symmetry) for key, drawing in placed.items()}
        floor = FloorBuilder(
            self._content, self._adventure, self._stream, rooms, moved(scenery, (0, 0), self._symmetry)
        )
        floor.draw(surround)
        return floor

    def _take_marks(self, key: str) -> None:
        """Pick as many squares of each mark as there are things to stand there. The others are free."""
        floor, space = self._floor_of(key), self._layout.spaces[key]
        self._marked[key], freed = {}, []
        for mark, points in floor.marks[key].items():
            if mark.door and not needs_stairs(self._adventure, key, mark.door):
                continue
            count = sum(self._holdings.includes(self._rooms[key].fixtures()[name].twist) for name in mark.fixtures)
            usable = self._stream.shuffled([point for point in points if space.around(point)])
            if mark.tile and self._placer.tiles[mark.tile].size != (1, 1):
                usable.sort(key=lambda point: steps_between(point, space.centre))
            self._marked[key][mark] = taken = usable[: count if mark.fixtures else 1]
            for point in taken:
                space.keep_way_to(point)
            for point in (point for point in usable if point not in taken):
                if not mark.fixtures:
                    floor.tiles[point] = self._rooms[key].ground
                freed += [point] * self._placer.tiles[floor.tiles[point]].walkable
        space.open |= dict.fromkeys(freed)

    def _is_unmarked(self, way: tuple[str, str, Doorway]) -> bool:
        return not any(mark.door == to for key, to in (way[:2], way[1::-1]) for mark in self._floor_of(key).marks[key])

    def _join(self, key: str, other: str, doorway: Doorway) -> bool:
        """Return whether two rooms could be joined on their floor. Where no try finds a way, stairs do."""
        if needs_stairs(self._adventure, key, other):
            return False
        if way := self._floor_of(key).join(key, other, doorway):
            self._layout.ways.append(way)
        elif not self._is_last_try:
            raise LayoutError(("rooms", key, "doors", other), tr("there is no room for this way"))
        return way is not None

    def _build_stairs(self, key: str, other: str, doorway: Doorway) -> None:
        rise = self._rooms[other].floor - self._rooms[key].floor
        usual = ("stairs_up", "stairs_down")[:: 1 if rise > 0 else -1] if rise else ("stairs", "stairs")
        near, far = doorway.stairs or usual
        style, ends = doorway.style or self._content[Edge][self._rooms[key].edge].door, []
        for end, to, tile in ((key, other, near), (other, key, far)):
            _, spot = self._spot(end, [mark for mark in self._marked[end] if mark.door == to], by_wall=True)
            hidden = self._content[Edge][self._rooms[end].edge].tile or "wall"
            shut = hidden if doorway.kind == "secret" else self._content[DoorStyle][style].locked
            self._floor_of(end).tiles[spot] = tile if doorway.kind in PASSABLE else shut
            ends.append(spot)
        self._layout.ways.append(Passageway((key, other), doorway, (ends[0], ends[1]), style, (near, far)))

    def _spot(self, key: str, marks: list[Mark], *, by_wall: bool) -> tuple[Mark, Point]:
        """Return a square of one of these marks, or else block a free spot that has a way up to it."""
        for mark in marks:
            if self._marked[key][mark]:
                return mark, self._marked[key][mark].pop()
        space = self._layout.spaces[key]
        if (spot := space.take_spot(self._stream, list(space.open), by_wall=by_wall)) is None:
            raise LayoutError(("rooms", key), tr("this room has no space left for what stands in it"))
        space.keep_way_to(spot)
        return Mark(), spot

    def _furnish(self, key: str) -> None:
        room, floor, space, spots = self._rooms[key], self._floor_of(key), self._layout.spaces[key], self._layout.spots
        taken: dict[Mark, Point] = {}
        for name, fixture in room.fixtures().items():
            marks = [mark for mark in self._marked[key] if name in mark.fixtures]
            if not self._holdings.includes(fixture.twist):
                continue
            # Those who come and go may take turns on one square.
            if marks and marks[0] in taken and not self._marked[key][marks[0]] and (fixture.if_ or fixture.unless):
                spots[key, name] = taken[marks[0]]
            else:
                mark, spots[key, name] = self._spot(key, marks, by_wall=name not in room.bands)
                taken[mark] = spots[key, name]
        for point, options in floor.undecided[key].items():
            tile = self._stream.pick(options) if room.drawings else options[0]
            if point in space.open and (self._placer.tiles[tile].walkable or space.block(point)):
                floor.tiles[point] = tile
        for tile, count in room.decor.items():
            for _ in range(count):
                bare = [point for point in space.open if floor.tiles[point] == room.ground]
                if spot := space.take_spot(self._stream, bare, by_wall=self._stream.below(4) > 0):
                    floor.tiles[spot] = tile
