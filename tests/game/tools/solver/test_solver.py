"""Taking commands back, and winning by it."""

from contextlib import closing

from game.bots import make_bot
from game.session.game_session import GameSession, rules_with
from game.tools.solver.search import find_a_win
from game.tools.solver.undo_history import UndoHistory

HOPELESS = """
[adventures.pit]
name.en = "the Pit"
about.en = "Each of its ways but one ends the game."
levels = [0, 0]
seal_xp = 0
party = "ready"
entrance = "pit"
prologue = "pit.first"
rooms.pit = { name.en = "pit", text.en = "The pit.", at = [0, 0] }

[pit]
first = { choices = [{ en = "Up", end = "lost" }, { en = "Down", warn.en = "Sure?", goto = "pit.second" }] }
second = { choices = [{ en = "Left", end = "lost" }, { en = "Right", warn.en = "Quite sure?", seal = "pit" }] }
"""


def test_commands_taken_back_leave_no_trace():
    with closing(GameSession.begin(rules_with(), 2, {"preset": "quick"})) as table:
        history, bot, states = UndoHistory(table), make_bot("random", "2", table.rules.content), []

        def state():
            return table.digest(), table.session.hash, table.commands, table.latest_news(), table.choices()

        for _ in range(6):
            states.append(state())
            for _ in range(15):
                history.apply(bot.decide(table))
        commands, end = history.commands(), state()
        for stretch in reversed(range(6)):
            history.go_back_to(15 * stretch)
            assert state() == states[stretch]
        for command in commands:
            history.apply(command)
        assert (state(), history.tried) == (end, 180)


def test_it_wins_where_the_bot_alone_must_lose(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "pit"\nversion = "1"\n')
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "pit.toml").write_text(HOPELESS)
    with closing(GameSession.begin(rules_with([tmp_path]), 1, {"adventure": "pit"})) as table:
        commands, tried = find_a_win(table, 500)
        assert (table.outcome, commands) == ("won", [{"do": "choose", "option": 1}] * 2)
        assert tried > len(commands)
