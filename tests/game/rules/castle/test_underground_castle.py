"""The Underground Castle's plan follows its story."""

from tabletop import Tabletop, hero

from engine.scenes.interpreter import Scene
from game.rules.castle.components import Plan, Room
from game.rules.castle.entering import enter_castle


def test_dropping_the_castle_takes_the_sunbeam_from_the_garden_and_leaves_the_beds():
    table = Tabletop(hero())
    table.arrange(lambda world: enter_castle(world, "underground_castle"))
    garden = table.world.get(table.world.keyed("room:underground_castle/garden"), Room)

    def count(tile):
        plan = table.world.get(garden.plan, Plan)
        return sum(plan.legend[number] == tile for number in plan.tiles.cells.flat)

    beds = count("underground_wheeled_bed")
    assert count("underground_sunbeam") == 1 < beds
    table.arrange(lambda world: world.push(Scene("underground_castle.dropped")))
    assert (count("underground_sunbeam"), count("underground_wheeled_bed")) == (0, beds)
