"""The example mods with code, all in one game."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from game import Game
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.session.game_session import GameSession, rules_with

SEVEN = ("bleeding", "traps", "weather", "patrols", "named_weapons", "burrows", "panic")
NAMED = [word for mod in SEVEN for word in ("--mod", mod)]


@pytest.mark.parametrize("preset", ["adventure", "saga"])
def test_a_game_with_all_seven_is_saved_loaded_and_verified(preset, tmp_path):
    rules, run, save = rules_with(SEVEN), tmp_path / "a.run", tmp_path / "a.save"
    with closing(GameSession.begin(rules, 2, {"preset": preset}, run)) as game_session:
        news = [line for told in play_on(game_session, make_bot("careful", "2", rules.content), 400) for line in told]
        game_session.save(save)
        digest = game_session.digest()
    assert len({line.text.id.partition(".")[0] for line in news} & {*SEVEN}) >= 3
    with Game.load(save, mods=SEVEN) as loaded:
        assert loaded.digest() == digest
    verified = CliRunner().invoke(commands, ["verify", "--film", "--jobs", "1", *NAMED, str(run)])
    assert verified.exit_code == 0, verified.output
