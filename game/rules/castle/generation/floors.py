"""Builds one floor from its placed drawings: scenery, edges and rooms, and then doors and paths."""

import numpy as np
from numpy.typing import NDArray

from engine.grid.points import DIRECTIONS, Point
from engine.packs.content import Content
from engine.texts.messages import tr
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, DoorStyle, Doorway, Edge, Mark, is_under_the_sky, needs_stairs
from game.rules.castle.generation.drawings import (
    EDGE,
    GROUND,
    Drawing,
    LayoutError,
    Square,
    bounds_of,
    moved,
    pieces_of_landmarks,
)
from game.rules.castle.generation.room_space import RoomSpace
from game.rules.castle.generation.ways import End, Groundwork, find_way, widened
from game.rules.land.content import Tile

VOID_MARGIN, SURROUND_MARGIN = 2, 4
MOST_KINDS_OF_TILE = 192
"""A view has 208 characters for tiles, and doors and floods add some in play."""
SCENERY = ""


@frozen
class Floor:
    """`tiles` index `legend`, which has a landmark once for each of its pieces. `room_numbers` index `rooms` from 1."""

    legend: tuple[str, ...]
    tiles: NDArray[np.uint8]
    room_numbers: NDArray[np.uint8]
    rooms: list[str]


@frozen
class Passageway:
    """How two rooms are joined: by a way with these two ends and its door at the first, or by stairs on them.

    `style` is the door's, and `stairs` are the tiles of open stairs. Only a way that `is_narrow` can be shut.
    """

    rooms: tuple[str, str]
    doorway: Doorway
    ends: tuple[Point, Point]
    style: str
    stairs: tuple[str, str] | None = None
    is_narrow: bool = True

    @property
    def is_stairs(self) -> bool:
        return self.stairs is not None


class FloorBuilder:
    def __init__(
        self, content: Content, adventure: Adventure, stream: Stream, rooms: dict[str, Drawing], scenery: Drawing
    ) -> None:
        self._content, self._adventure, self._stream, self._kinds = content, adventure, stream, content[Tile]
        self._bounds = _bounds_with_margin(rooms, scenery)
        shift = VOID_MARGIN - self._bounds[0], VOID_MARGIN - self._bounds[1]
        self._drawings = {key: moved(drawing, shift) for key, drawing in rooms.items()}
        self._scenery = moved(scenery, shift)
        self._work = Groundwork((VOID_MARGIN, VOID_MARGIN, self._bounds[2] + shift[0], self._bounds[3] + shift[1]))
        self.tiles: dict[Point, str] = {}
        self.spaces = {key: RoomSpace() for key in rooms}
        self.marks: dict[str, dict[Mark, list[Point]]] = {key: {} for key in rooms}
        self.undecided: dict[str, dict[Point, tuple[str, ...]]] = {key: {} for key in rooms}
        """The open squares that may yet become one of several tiles."""
        self._owners: dict[Point, str] = {}

    def draw(self, surround: Square) -> None:
        """Lay the scenery, then the edges, with those of buildings on top, and then the rooms."""
        left, top, right, bottom = self._work.bounds
        everywhere = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
        background = dict.fromkeys(everywhere, surround) if surround.meaning != "void" else {}
        for point, square in (background | self._scenery).items():
            if isinstance(square.meaning, Mark) or square.meaning == EDGE:
                raise square.mistake(tr("scenery has only tiles, and no edge or marks"))
            self.tiles[point] = square.meaning if isinstance(square.meaning, str) else self._stream.pick(square.meaning)
        walls: dict[Point, str] = {}
        for key in sorted(self._drawings, key=lambda key: not self._edge_of(key).outdoors):
            self._draw_edge(key, walls)
        self.tiles |= walls
        for key in self._drawings:
            self._draw_room(key)
        for point, tile in self.tiles.items():
            if point not in self._owners and self._kinds[tile].walkable:
                self._work.walked[point] = SCENERY
            if point in self._owners or self._kinds[tile].size != (1, 1):
                self._work.solid.add(point)
        self._refuse_leaks()

    def join(self, key: str, other: str, doorway: Doorway) -> Passageway | None:
        """Put a door or a path between two rooms. Return None if there is no room for one."""
        start, goal = (
            End(end, self.spaces[end].open, self._door_marks(end, to)) for end, to in ((key, other), (other, key))
        )
        # The door is where it is drawn, or else in the building's wall.
        if (bool(goal.doors), not self._is_outdoors(other)) > (bool(start.doors), not self._is_outdoors(key)):
            start, goal = goal, start
        rooms, style = (start.room, goal.room), doorway.style or self._edge_of(start.room).door
        if meeting := [point for point in start.open if self.spaces[goal.room].around(point)]:
            end = sorted(meeting)[len(meeting) // 2]
            for room in rooms:
                self.spaces[room].keep_clear(end)
            return Passageway(rooms, doorway, (end, end), style, is_narrow=False)
        is_narrow, is_outdoors = doorway.kind != "open" or doorway.width == 1, any(map(self._is_outdoors, rooms))
        if not (way := find_way(self._work, start, goal, self._stream, winds=is_outdoors, is_narrow=is_narrow)):
            if start.doors:
                raise self._drawings[start.room][start.doors[0]].mistake(
                    tr("no way leads from here to {!r}", goal.room)
                )
            return None
        if len(way) == 1:
            style = doorway.style or self._edge_of(min(rooms, key=self._is_outdoors)).door
        ends, edge = (way[0], way[-1]), self._edge_of(max(rooms, key=self._is_outdoors))
        hidden = {end: tile if (tile := self.tiles.get(end, "void")) != "void" else "wall" for end in ends}
        for x, y in way if is_narrow else widened(self._work, way, {*rooms}, doorway.width):
            self.tiles[x, y], self._work.walked[x, y] = doorway.path or edge.path, "/".join(rooms)
            for dx, dy in DIRECTIONS if edge.tile else ():
                self.tiles.setdefault((x + dx, y + dy), edge.tile or "void")
        if doorway.kind == "secret":
            self.tiles |= hidden
        elif doorway.kind != "open":
            door = self._content[DoorStyle][style]
            self.tiles[way[0]] = door.shut if doorway.kind == "door" else door.locked
        for room, end in zip(rooms, ends, strict=True):
            self.spaces[room].keep_clear(end)
        return Passageway(rooms, doorway, ends, style, is_narrow=is_narrow)

    def finish(self) -> Floor:
        _, _, right, bottom = self._work.bounds
        tiles = np.zeros((bottom + VOID_MARGIN + 1, right + VOID_MARGIN + 1), np.uint8)
        legend, firsts, room_numbers = ["void"], {"void": 0}, np.zeros_like(tiles)
        for name in sorted({*self.tiles.values()} - {"void"}):
            firsts[name], (width, height) = len(legend), self._kinds[name].size
            legend += [name] * (width * height)
        where = ("rooms", next(iter(self.spaces)), "floor")
        if len(legend) > MOST_KINDS_OF_TILE:
            raise LayoutError(
                where, tr("a floor may have {} kinds of tile, with each piece of a landmark", MOST_KINDS_OF_TILE)
            )
        large = {point: Square(name, where) for point, name in self.tiles.items() if self._kinds[name].size != (1, 1)}
        pieces = pieces_of_landmarks(large, self._kinds)
        columns, rows = zip(*self.tiles, strict=True)
        tiles[rows, columns] = [firsts[name] + pieces.get(point, 0) for point, name in self.tiles.items()]
        for number, space in enumerate(self.spaces.values(), 1):
            columns, rows = zip(*space.floor, strict=True)
            room_numbers[rows, columns] = number
        return Floor(tuple(legend), tiles, room_numbers, list(self.spaces))

    def _edge_of(self, key: str) -> Edge:
        return self._content[Edge][self._adventure.rooms[key].edge]

    def _is_outdoors(self, key: str) -> bool:
        return is_under_the_sky(self._content, self._adventure.rooms[key])

    def _door_marks(self, key: str, to: str) -> list[Point]:
        return [point for mark, points in self.marks[key].items() if mark.door == to for point in points]

    def _is_wall(self, key: str, square: Square) -> bool:
        meaning = square.meaning
        if isinstance(meaning, Mark):
            return meaning.door in self._adventure.rooms and not needs_stairs(self._adventure, key, meaning.door or "")
        return meaning == EDGE or (isinstance(meaning, str) and meaning != GROUND and self._kinds[meaning].wall)

    def _draw_edge(self, key: str, walls: dict[Point, str]) -> None:
        edge = self._edge_of(key).tile
        for (x, y), square in self._drawings[key].items():
            if not self._is_wall(key, square):
                for dx, dy in DIRECTIONS if edge else ():
                    self.tiles[x + dx, y + dy] = edge or "void"
            elif square.tile and square.tile != EDGE:
                walls[x, y] = square.tile
            elif edge:
                self.tiles[x, y] = edge
            elif square.meaning == EDGE:
                raise square.mistake(tr("`#` is the room's edge, and this room has none"))

    def _draw_room(self, key: str) -> None:
        room, space, drawing = self._adventure.rooms[key], self.spaces[key], self._drawings[key]
        for point, square in drawing.items():
            if isinstance(meaning := square.meaning, Mark):
                self._check_mark(key, square, meaning)
                self.marks[key].setdefault(meaning, []).append(point)
            if self._is_wall(key, square):
                continue
            options = meaning if isinstance(meaning, tuple) else (square.tile or GROUND,)
            options = tuple(room.ground if tile == GROUND else tile for tile in options)
            walkable = [tile for tile in options if tile == room.ground or self._kinds[tile].walkable]
            if rival := self._owners.get(point):
                if walkable or point in self._work.walked:
                    raise square.mistake(tr("this room overlaps {!r}", rival))
                continue
            self._owners[point] = key
            self.tiles[point] = walkable[0] if walkable else self._stream.pick(options)
            space.floor.append(point)
            if walkable:
                self._work.walked[point] = key
                if not isinstance(meaning, Mark):
                    space.open[point] = None
                if len(options) > 1:
                    self.undecided[key][point] = options
        self._check_space(key)
        space.survey()

    def _check_mark(self, key: str, square: Square, mark: Mark) -> None:
        rooms = self._adventure.rooms
        if bool(mark.fixtures) + bool(mark.door) + mark.exit != 1:
            raise square.mistake(tr("a mark is for one of these: a fixture, a door or the exit"))
        if unknown := [name for name in mark.fixtures if name not in rooms[key].fixtures()]:
            raise square.mistake(tr("this room has no band, chest or thing {!r}", unknown[0]))
        if (
            mark.door
            and mark.door not in rooms[key].doors
            and not (mark.door in rooms and key in rooms[mark.door].doors)
        ):
            raise square.mistake(tr("this room has no door to {!r}", mark.door))
        if mark.exit and key != self._adventure.entrance:
            raise square.mistake(tr("the exit is in the adventure's entrance"))

    def _check_space(self, key: str) -> None:
        """Refuse a room that cannot be walked all over even with something standing on each of its marks."""
        space, drawing = self.spaces[key], self._drawings[key]
        if not space.open:
            raise next(iter(drawing.values())).mistake(tr("this room has nowhere to stand"))
        if cut_off := space.cut_off():
            raise drawing[cut_off[0]].mistake(
                tr("this square is cut off from the rest of the room, by tiles or by marks")
            )
        for points in self.marks[key].values():
            if not any(map(space.around, points)):
                raise drawing[points[0]].mistake(tr("this cannot be walked up to"))

    def _refuse_leaks(self) -> None:
        """Refuse rooms that touch where no open way is written, as the party could go round the story."""
        rooms = self._adventure.rooms
        for key, drawing in self._drawings.items():
            outer = (point for point in drawing if self._work.walked.get(point) == key)
            for point in outer:
                for other in sorted(self._work.touched_from(point) - {key}):
                    if other == SCENERY:
                        raise drawing[point].mistake(tr("the party could walk out from here into the scenery"))
                    doorway = rooms[key].doorways().get(other) or rooms[other].doorways().get(key)
                    if not doorway or doorway.kind != "open" or doorway.stairs:
                        raise drawing[point].mistake(
                            tr("this room touches {!r}, and no open way to it is written", other)
                        )


def _bounds_with_margin(rooms: dict[str, Drawing], scenery: Drawing) -> tuple[int, int, int, int]:
    """Return the bounds of a floor. Drawn scenery ends where it was drawn to, so that a river runs off the plan."""
    margin, boxes = 1 if scenery else SURROUND_MARGIN, [bounds_of(scenery)] if scenery else []
    for left, top, right, bottom in map(bounds_of, rooms.values()):
        boxes.append((left - margin, top - margin, right + margin, bottom + margin))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
