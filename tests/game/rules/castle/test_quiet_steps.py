"""Walking in one pass gives the very game that walking step by step does."""

from contextlib import closing

import pytest

from game.bots import make_bot
from game.bots.playing import play_on
from game.session.game_session import GameSession, rules_with


def hashes_of(adventure, bot):
    with closing(GameSession.begin(rules_with(), "quiet", {"adventure": adventure})) as table:
        return [table.session.hash for _ in play_on(table, make_bot(bot, "quiet", table.rules.content), 120)]


@pytest.mark.parametrize("bot", ["careful", "random"])
@pytest.mark.parametrize("adventure", ["toll_fort", "bone_abbey", "statue_garden", "drowned_town", "dragon_peak"])
def test_every_command_has_the_same_result(adventure, bot, monkeypatch):
    in_one_pass = hashes_of(adventure, bot)
    monkeypatch.setattr("game.rules.castle.movement.walking.take_quiet_steps", lambda _world, walking: walking)
    assert hashes_of(adventure, bot) == in_one_pass
