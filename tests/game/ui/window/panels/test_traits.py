"""Boons on offer, the great moments, and the codex in the window."""

from built import Built
from staged import click, press, shown
from tabletop import hero

from engine.storage.checksummed_file import write_checksummed
from game.client.moments import moments_between
from game.rules.builds.components import Properties
from game.rules.items.loot import give_to_party
from game.session.codex import FILE, FORMAT, VERSION, Codex
from game.session.game_session import GameSession
from game.ui.window.games import resume_game
from game.ui.window.title.codex import CodexDialog
from game.ui.window.title.new_game import NewGame


def kinds(table, change):
    before = table.view()
    return [moment.kind for moment in moments_between(before, change(table).view())]


def test_a_seal_a_find_a_boon_a_level_and_a_fall_are_each_a_moment():
    table = Built(hero("warrior"), hero("warrior"))
    assert kinds(table, lambda one: one.scene("seal")) == ["seal", "find"]
    assert kinds(table, lambda one: one.with_boons("ransom")) == ["boon"]
    assert kinds(table, lambda one: one.award(2000)) == ["level"]
    assert kinds(table, lambda one: one.fell(one.hero)) == ["fall"]
    assert kinds(table, lambda one: one) == []


def test_the_moment_of_a_find_says_when_it_has_yet_to_be_put_to_use():
    table = Built(hero("warrior", "long_sword"))
    before = table.view()
    table.arrange(lambda world: give_to_party(world, "short_sword", table.hero, marks=[Properties(("embers",))]))
    assert table.say(moments_between(before, table.view())[0].line).startswith("Not in use yet. A hit burns")


def test_a_card_is_clicked_and_its_banner_stays_until_the_next_command(shell):
    table = Built(hero("warrior")).scene("seal")
    boon = table.view().boons_on_offer[2]
    resume_game(shell, GameSession(table.session))
    del shell.stage.screens[2:]
    click(shell, shell.phrase(boon.theme_name) + "  ")
    assert [one.id for one in table.sheet().traits] == [boon.id]
    assert shell.say(boon.name).upper() in shown(shell)
    press(shell, "1")
    assert shell.say(boon.name).upper() not in shown(shell)


def test_a_new_game_offers_only_the_curses_that_wins_have_opened(shell, home):
    write_checksummed(home / FILE, FORMAT, VERSION, Codex({}, 1))
    shell.stage.open(NewGame(shell))
    click(shell, "Curses")
    press(shell, "right")
    assert "‹ Lean Years ›" in shown(shell)
    press(shell, "right")
    assert "Lean Years" not in shown(shell) and "Early Dusk" not in shown(shell)


def test_the_codex_names_only_what_has_been_met(shell, home):
    write_checksummed(home / FILE, FORMAT, VERSION, Codex({"boon": ["ransom"]}, 0))
    shell.stage.open(CodexDialog(shell))
    assert "Not a Drop" in shown(shell)
    press(shell, "right", "right")
    assert "Boons 1/61" in shown(shell) and "Ransom" in shown(shell) and "Quarter" not in shown(shell)
