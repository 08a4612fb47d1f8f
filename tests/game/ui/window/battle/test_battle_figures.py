"""The figures and colours of a battle, as the window shows them."""

import pytest
from replays import real
from staged import shown, sit
from tabletop import HIT, MISS, Tabletop, hazard, hero, main

from game.rules.combat.abilities.components import Asleep
from game.ui.window.look.icons import CROSS, TICK
from game.ui.window.look.palette import BAD, GOOD
from game.ui.window.panels.log import Log


def mark_of(shell, news):
    text, ink, _ = Log(shell, [news])._spans(news)[-1]
    return text.strip(), ink


@pytest.mark.parametrize(("total", "mark"), [(18, (TICK, BAD)), (1, (CROSS, GOOD))])
def test_a_hazards_luck_against_a_spell_has_the_colour_of_what_it_is_to_the_party(shell, total, mark):
    table = Tabletop(hero(spells=["web"])).fight(hazard()).do("cast", dice=[*HIT, *main(total)])
    shell.friends.add(table.hero)
    luck = next(line for line in table.news if line.roll and line.roll.purpose == "luck")
    assert mark_of(shell, luck) == mark


def test_the_hit_of_one_who_has_left_the_party_is_still_good(shell):
    table = Tabletop(hero()).fight(hazard()).do("strike", dice=HIT)
    assert mark_of(shell, next(line for line in table.news if line.roll)) == (TICK, GOOD)


@pytest.mark.parametrize(("language", "words"), [("en", "at least"), ("ru", "не меньше")])
def test_the_risk_against_an_unseen_special_attack_is_called_a_lower_bound(shell, language, words):
    table = Tabletop(hero(), cards="closed").fight(real("foerbart")).do("wait", dice=MISS * 3)
    shell.language = language
    sit(shell, table.view())
    assert words in shown(shell)


def test_a_sleeper_has_both_figures(shell):
    table = Tabletop(hero(rp=1)).fight(hazard(blows=[(1, 1)]))
    table.arrange(lambda world: world.set(table.hazards[0], Asleep(1)))
    sit(shell, table.view())
    assert "0%; if they wake, 56%" in shown(shell)
