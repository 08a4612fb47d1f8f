"""The tally of luck and the list of deeds that the ending is told from."""

import math

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero

from game.client.chronicle import luck_rank
from game.client.model import TallyView
from game.rules.story.view import ReadChronicle


def test_each_side_is_expected_to_win_the_sum_of_its_chances():
    table = Tabletop(hero()).fight(hazard(blows=[(1, 1)]))
    chance = table.offer("strike").odds.chance
    table.do("strike", [*MISS, *MISS]).do("strike", [*HIT, 1, *MISS])
    record = table.world.ask(ReadChronicle())
    assert (record.battles, record.party.rolled, record.party.won, record.hazards.won) == (1, 2, 1, 0)
    assert record.party.expected == pytest.approx(2 * chance, abs=1e-5)
    assert record.party.deviation == pytest.approx(math.sqrt(2 * chance * (1 - chance)), abs=1e-5)
    assert record.hazards.rolled == 2


def test_a_death_is_noted_with_its_day_and_place():
    table = Tabletop(hero(), hero("mage")).enter()
    (deed,) = table.fell(table.heroes[1], "petrified").world.ask(ReadChronicle()).deeds
    assert (deed.day, deed.kind, deed.place.id) == (1, "petrified", "adventures.trial.name")
    assert deed.hero == table.view().party[1].name


@pytest.mark.parametrize(("won", "landed", "rank"), [(50, 50, 0.5), (55, 50, 0.8413), (50, 55, 0.1587)])
def test_luck_is_ranked_on_the_normal_curve_and_the_hazards_luck_counts_against(won, landed, rank):
    assert luck_rank(TallyView(100, won, 50, 3), TallyView(100, landed, 50, 4)) == pytest.approx(rank, abs=1e-4)
