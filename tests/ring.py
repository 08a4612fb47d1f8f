"""A party in the castle of `packs/ring`, which has two ways round."""

from dataclasses import replace
from functools import cache, partial
from math import dist
from pathlib import Path
from unittest.mock import patch

import numpy as np
from tabletop import Tabletop, hero

from game.rules.castle.components import At, Door, Inside, Room
from game.rules.castle.entering import enter_castle
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import free_spot_near, point_of, room_at, set_tile, tiles_with_sight_of
from game.rules.combat.components import Band
from game.rules.core.units import HOSTILE
from game.session.game_session import rules_with


@cache
def ring_rules():
    return rules_with([Path(__file__).parent / "packs" / "ring"])


class Ring(Tabletop):
    """The party stands in the porch. Its mage gets away from any battle by Darkness."""

    def __init__(self, seed="ring"):
        with patch("tabletop.rules", ring_rules):
            super().__init__(hero("mage", "dagger", rp=500, spells=["darkness"]), seed=seed)
        self.arrange(lambda world: enter_castle(world, "ring"))

    def room(self, key):
        return self.world.get(self.world.keyed(f"room:ring/{key}"), Room)

    def fixture(self, name):
        return self.world.keyed(f"fixture:ring/{name}")

    @property
    def room_key(self):
        return self.world.get(self.the(Inside).room, Room).key

    def go_to(self, room):
        place = self.room(room)
        return self.arrange(
            lambda world: put_party(world, place.plan, free_spot_near(world, place.plan, (place.x, place.y)))
        )

    def hide_in_the_porch(self):
        """Stands where the warg does not see, as far as can be from the way round."""
        plan, west = self.room("porch").plan, self.room("west")
        is_watched = tiles_with_sight_of(self.world, plan, point_of(self.world, self.fixture("warg")))
        porch = self.world.keyed("room:ring/porch")
        hidden = [(x, y) for y, x in np.argwhere(~is_watched).tolist() if room_at(self.world, plan, (x, y)) == porch]
        spot = max(
            (spot for spot in hidden if not self.world.having(At(plan, *spot))), key=partial(dist, (west.x, west.y))
        )
        return self.arrange(lambda world: put_party(world, plan, spot))

    def walk_up_to(self, fixture):
        at = self.world.get(self.fixture(fixture), At)
        return self.do("walk", x=at.x, y=at.y)

    def explore_all(self):
        while self.can("explore"):
            self.do("explore")
        return self

    def shut_doors(self):
        def shut(world):
            for entity, door in world.every(Door):
                if door.kind == "door":
                    set_tile(world, world.get(entity, At), "door")

        return self.arrange(shut)

    def anger(self, name):
        band = self.fixture(name)
        return self.arrange(
            lambda world: world.set(band, replace(world.get(band, Band), aggression=HOSTILE, is_noticed=True))
        )

    def flee_from(self, name):
        self.walk_up_to(name)
        while self.prompt == "exploring":
            self.walk_up_to(name)
        return self.do("attack").do("cast", spell="darkness")

    def way_to(self, room):
        """The offer of a walk to a room."""
        return self.offer("walk", x=self.room(room).x, y=self.room(room).y)


def after_flight(seed="ring"):
    """The ground floor is explored, and the party has fled from the warg in the guardroom and is in the porch."""
    return Ring(seed).explore_all().go_to("porch").flee_from("warg").hide_in_the_porch()
