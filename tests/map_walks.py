"""Plays a castle alone, step by step, for the tests of the rules of the map."""

from engine import ROOT
from engine.grid.paths import shortest_path
from engine.scenes.counters import counter
from game.rules.castle.components import At, Inside, Plan
from game.rules.castle.plan_queries import (
    fixtures_with,
    is_obstacle,
    named_in_castle,
    tile_at,
    walkable,
)
from game.rules.combat.components import Band
from game.rules.combat.meetings.bands import disband
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.party import living
from tests.castle_visit import Visit, seed_with


class Walker(Visit):
    """A castle on the first seed `after` another that has these twists. Only the bands to `keep` are left in it."""

    def __init__(self, site, *twists, keep=(), after=0):
        self.seed, self.was_wounded = seed_with(site, *twists, after=after), False
        super().__init__(site, self.seed)
        with self.game.session.change() as world:
            for entity, _ in fixtures_with(world, self.plan, Band):
                if all(entity != self.fixture(name) for name in keep):
                    disband(world, entity)

    @property
    def has_seal(self):
        return counter(self.world, f"seal.{self.site}") > 0

    def rp(self):
        return sum(self.world.get(hero, RiskPoints).now for hero in living(self.world)) / 2

    def tile(self, point):
        return tile_at(self.world, self.plan, point)

    def squares(self, room, *tiles):
        """Return the squares of a room that are one of these tiles, or all of them."""
        floor = self.world.get(self.plan, Plan)
        number = floor.rooms.index(named_in_castle(self.world, "room", room)) + 1
        points = ((int(x), int(y)) for y, x in zip(*(floor.room_numbers.cells == number).nonzero(), strict=True))
        return [point for point in points if not tiles or self.tile(point) in tiles]

    def free_ground(self):
        ground = walkable(self.world, self.plan).copy()
        for entity, at in fixtures_with(self.world, self.plan, At):
            ground[at.y, at.x] &= not is_obstacle(self.world, entity)
        return ground

    def can(self, do):
        return any(choice["do"] == do for choice in self.game.choices(None))

    def do(self, do, **fields):
        self.told = [line.text.id for line in self.game.apply({"do": do, **fields}, None)]
        self.was_wounded |= "news.wounded" in self.told

    def step(self, *points):
        for x, y in points:
            self.do("step", dx=x - self.here[0], dy=y - self.here[1])

    def go(self, *goals, avoiding=()):
        """Step to the nearest of these squares, or into what stands on it. A band that hails is left alone."""
        ground = self.free_ground()
        for x, y in avoiding:
            ground[y, x] = False
        path = shortest_path(ground, self.here, goals)
        assert path or self.here in goals
        for point in path:
            self.step(point)
            if point != path[-1] and self.world.has(ROOT, Inside) and not self.can("step"):
                self.do(**next(one for one in self.game.choices(None) if one["do"] == "choose"))
