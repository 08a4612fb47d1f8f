"""Who stands in front as the party unfolds."""

from drawn_field import DrawnField, dummy
from tabletop import hero

from game.rules.field.components import OnField
from game.rules.field.deployment import place_fighters


def test_with_a_wall_at_its_back_the_party_still_unfolds_with_the_first_in_front():
    top = DrawnField(hero(), hero(), hero()).on("123....a", dummy())

    def unfold(world):
        for one in top.heroes:
            world.remove(one, OnField)
        place_fighters(world, top.heroes, (0, 0), (7, 0))

    top.arrange(unfold)
    assert [top.at(one) for one in top.heroes] == [(2, 0), (1, 0), (0, 0)]
