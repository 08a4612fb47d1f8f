"""Real games on the real screens, with no window."""

import pytest
from staged import click, press, shown

from game.bots.playing import play_on
from game.bots.random_bot import RandomBot
from game.client.content.rulebook import Chapter
from game.ui.window.app import at_title
from game.ui.window.games import begin_game, resume_game
from game.ui.window.map.name_layout import _line_breaks


def test_every_option_can_be_set_on_the_new_game_screen(shell):
    press(shell, "1", "left", "down", "4", "2", *["down", "right"] * 9, "return")
    world = shell.game_session.session.world
    options = map(
        world.option, ("preset", "layout", "battles", "boons", "encounters", "cards", "rest", "spells", "death")
    )
    assert (world.seed, *options) == ("42", "book", "shuffled", "field", "on", "rare", "open", "inn", "rest", "temple")


@pytest.mark.parametrize(("language", "mark"), [("en", "Our ruling."), ("ru", "Наше решение.")])
def test_the_rules_can_be_read_to_the_end_of_each_chapter(shell, language, mark):
    shell.language, pages = language, []
    press(shell, "f3")
    for _ in shell.rules.content[Chapter]:
        for _ in range(8):
            pages.append(shown(shell))
            press(shell, "pagedown")
        press(shell, "right")
    book = "\n".join(pages)
    assert mark in book
    assert "26000 / 12" in book
    assert "…" not in book


@pytest.mark.parametrize("options", [{"preset": "adventure"}, {"adventure": "toll_fort"}])
def test_every_moment_of_a_random_game_can_be_drawn_in_both_languages(shell, options):
    begin_game(shell, "5", options)
    table = shell.game_session
    for _ in play_on(table, RandomBot("5"), 120):
        resume_game(shell, table)
        shell.language = "ru" if table.commands % 2 else "en"
        assert shell.say(table.view().place)[:20] in shown(shell) or table.outcome


def test_a_broken_file_harms_neither_the_title_nor_the_other_games(shell, home):
    begin_game(shell, "whole", {"preset": "quick"})
    shell.leave_game()
    (home / "runs" / "broken.run").write_bytes(bytes(500))
    click(shell, "Saved games")
    assert "broken.run cannot be read" in shown(shell)
    press(shell, "escape")
    click(shell, "Continue")
    assert shell.game_session.seed == "whole"


@pytest.mark.parametrize(("written", "threshold"), [('\ufeff{"threshold": "20"}', 20), ('{"threshold": 20,}', 5)])
def test_settings_are_read_as_people_save_them_or_else_reported(home, written, threshold):
    (home / "settings.json").write_text(written, "utf-8")
    shell = at_title()
    assert (shell.settings.threshold, "The settings in" in shown(shell)) == (threshold, threshold == 5)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_whole_map_names_all_fifteen_castles(shell, language):
    shell.language = language
    begin_game(shell, "1", {"preset": "quick"})
    next(
        _
        for _ in play_on(shell.game_session, RandomBot("1"), 300)
        if shell.game_session.view().prompt.kind == "travelling"
    )
    resume_game(shell, shell.game_session)
    press(shell, "m")
    names = [shell.say(token.name) for token in shell.game_session.view().map.tokens if token.kind == "site"]
    assert len(names) == 15
    screen = shown(shell)
    assert [name for name in names if not any(all(line in screen for line in way) for way in _line_breaks(name))] == []
