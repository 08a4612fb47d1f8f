"""Plays a castle alone, step by step, for the tests of the rules of the map."""

from itertools import count

from engine import ROOT
from engine.grid.paths import shortest_path
from engine.scenes.counters import counter
from game.rules.castle.components import At, Inside, Plan, Room
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.castle.plan_queries import (
    fixtures_with,
    is_obstacle,
    named_in_castle,
    party_point,
    point_of,
    tile_at,
    walkable,
)
from game.rules.combat.components import Band
from game.rules.combat.meetings.bands import disband
from game.rules.core.options import with_preset
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.party import living
from game.session.game_session import GameSession, rules_with


class Walker:
    """A castle on the first seed `after` another that has these twists. Only the bands to `keep` are left in it."""

    def __init__(self, site, *twists, keep=(), after=0):
        rules, self.site, self.told, self.was_wounded = rules_with(), site, [], False
        seeds = (
            seed for seed in count(after + 1) if {*twists} <= {*holdings_of(rules.content, str(seed), site).twists}
        )
        self.seed = next(seeds)
        self.game = GameSession.begin(rules, self.seed, with_preset(None, "saga", site), None)
        with self.game.session.change() as world:
            for entity, _ in fixtures_with(world, self.plan, Band):
                if all(entity != self.fixture(name) for name in keep):
                    disband(world, entity)

    @property
    def world(self):
        return self.game.session.world

    @property
    def plan(self):
        return self.world.the(Inside).plan

    @property
    def here(self):
        return party_point(self.world)

    @property
    def room(self):
        return self.world.get(self.world.the(Inside).room, Room).key

    @property
    def has_seal(self):
        return counter(self.world, f"seal.{self.site}") > 0

    def flag(self, name):
        return counter(self.world, f"{self.site}.{name}")

    def rp(self):
        return sum(self.world.get(hero, RiskPoints).now for hero in living(self.world)) / 2

    def fixture(self, name):
        return named_in_castle(self.world, "fixture", name)

    def where(self, name):
        return point_of(self.world, self.fixture(name))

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

    def choose(self, words):
        """Take the choice whose English label has these words."""
        phrase = self.game.rules.catalogue.phrase
        choices = self.game.view(None).prompt.choices
        self.do(**next(one.command for one in choices if words in phrase(one.label, "en")))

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

    def save_and_load(self, folder):
        digest = self.game.digest()
        self.game.save(path := folder / "midway.save")
        self.game.close()
        self.game = GameSession.load(path, ())
        assert self.game.digest() == digest
