"""A castle of the book, played alone by commands, with a look behind the screen to plan them."""

from collections import deque

from engine import ROOT, counter
from engine.grid.points import around, steps_between
from game.rules.castle.components import At, Door, Inside, Room
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.castle.movement.known_fixtures import stops_the_party
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import fixtures_with, named_in_castle, party_point, point_of, room_at, walkable
from game.session.game_session import GameSession, rules_with


def seed_with(site, *twists, after=0):
    content, seeds = rules_with().content, range(after + 1, after + 200)
    return next(seed for seed in seeds if {*twists} <= {*holdings_of(content, str(seed), site).twists})


class Visit:
    def __init__(self, site, seed=1):
        self.site, self.told = site, []
        self.game = GameSession.begin(rules_with(), seed, {"preset": "saga", "adventure": site})
        while not self.world.has(ROOT, Inside):
            self.do(**self.game.choices()[0])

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

    def do(self, do, **fields):
        """Give a command, and take the first of whatever a new level or a seal then offers."""
        self.told += [line.text.id for line in self.game.apply({"do": do, **fields})]
        prompt = self.game.view().prompt
        if prompt and prompt.kind not in ("exploring", "choosing", "hero_turn", "travelling"):
            self.do(**self.game.choices()[0])

    def step_to(self, point):
        x, y = self.here
        self.do("linger") if point == (x, y) else self.do("step", dx=point[0] - x, dy=point[1] - y)

    def choose(self, words):
        """Take the choice whose English label has these words."""
        render = self.game.rules.catalogue.render
        self.do(**next(one.command for one in self.game.view().prompt.choices if words in render(one.label, "en")))

    def arrange(self, change):
        with self.game.session.change() as world:
            change(world)

    def put_in(self, room, point=None):
        place = self.world.get(named_in_castle(self.world, "room", room), Room)
        self.arrange(lambda world: put_party(world, place.plan, point or (place.x, place.y)))

    def save_and_load(self, folder):
        digest = self.game.digest()
        self.game.save(folder / "midway.save")
        self.game.close()
        self.game = GameSession.load(folder / "midway.save")
        assert self.game.digest() == digest

    def fixture(self, name):
        return named_in_castle(self.world, "fixture", name)

    def where(self, name):
        return point_of(self.world, self.fixture(name))

    def door_to(self, room):
        doors = self.world.get(self.world.the(Inside).room, Room).doors
        return next(point_of(self.world, door) for door in doors if room in self.world.get(door, Door).rooms)

    def go_through(self, door, room):
        """Step from beside a door into it, and straight on into the room beyond."""
        self.step_to(door)
        beyond = named_in_castle(self.world, "room", room)
        free = self.free_tiles()
        self.step_to(next(one for one in around(door) if one in free and room_at(self.world, self.plan, one) == beyond))

    def count(self, name):
        return counter(self.world, f"{self.site}.{name}")

    def overlay(self, look):
        return {point for one in self.game.view().map.overlays if look in one.look.ids for point in one.points}

    def free_tiles(self):
        world, (rows, columns) = self.world, walkable(self.world, self.plan).nonzero()
        taken = {(at.x, at.y) for one, at in fixtures_with(world, self.plan, At) if stops_the_party(world, one)}
        return set(zip(columns.tolist(), rows.tolist(), strict=True)) - taken

    def is_beside(self, name):
        goal = self.where(name)
        return lambda state: steps_between(state[0], goal) == 1


def search(start, onward, is_goal):
    """Return the states after `start` on a shortest way to a goal, or None."""
    came_from, queue = {start: None}, deque([start])
    while queue:
        if is_goal(state := queue.popleft()):
            way = []
            while state != start:
                way.append(state)
                state = came_from[state]
            return way[::-1]
        for following in onward(state):
            if following not in came_from:
                came_from[following] = state
                queue.append(following)
    return None
