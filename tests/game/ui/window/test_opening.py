"""The title that is shown while the rules load, and how the real one takes over from it."""

import subprocess
import sys

import pytest
from staged import press

from engine.texts.catalogue import Text
from engine.window.input import Close, Pointer, Press
from game.ui.window.app import at_title, hand_over
from game.ui.window.dialogs.boxes import Message
from game.ui.window.games import begin_game
from game.ui.window.title.cover import CACHE, COVER_FILE, keep_cover, read_cover
from game.ui.window.title.early_title import EarlyTitle
from game.ui.window.title.new_game import NewGame
from game.ui.window.title.screen import Title


def kept(shell):
    keep_cover(shell.home, (), shell.language, Title(shell).cover())
    return read_cover(shell.home, (), shell.language)


def play_a_little(shell):
    begin_game(shell, "1", {"adventure": "old_mill"})
    shell.leave_game()


def hand(shell, cover, *inputs):
    early = EarlyTitle(cover)
    for given in inputs:
        early.receive(given)
    hand_over(shell, cover, early.menu.cursor, early.held)
    shell.stage.take_early_input(early.stage.metrics)


@pytest.mark.parametrize(("language", "look"), [("en", "colour"), ("ru", "ink")])
def test_the_early_title_is_the_real_one_cell_for_cell(shell, language, look):
    play_a_little(shell)
    shell.settings.look = look
    shell.keep_settings()
    shell = at_title(language=language)
    early = EarlyTitle(kept(shell))
    early.receive(Press("down"))
    press(shell, "down")
    ours, real = early.stage.draw(), shell.stage.draw()
    assert ours.console.rgba.tobytes() == real.console.rgba.tobytes() and ours.margin == real.margin
    assert [layer.rect for layer in ours.underlay] == [layer.rect for layer in real.underlay]
    assert (ours.underlay[1].subject[0].plate("title") == shell.gallery.plate("title")).all()


def test_a_cover_holds_only_for_the_same_mods_language_and_files(shell):
    assert kept(shell)
    assert read_cover(shell.home, ("hunger",), "en") is None
    assert read_cover(shell.home, (), "ru") is None
    for change in (shell.next_look, lambda: play_a_little(shell)):
        assert kept(shell)
        change()
        assert read_cover(shell.home, (), "en") is None


@pytest.mark.parametrize("damaged", [lambda data: b"", lambda data: data[:-1], lambda data: data[:99] + data[100:]])
def test_a_damaged_cover_is_not_shown(shell, damaged):
    assert kept(shell)
    file = shell.home / CACHE / COVER_FILE
    file.write_bytes(damaged(file.read_bytes()))
    assert read_cover(shell.home, (), "en") is None


def test_keys_pressed_early_reach_the_real_title_in_their_order(shell):
    hand(shell, kept(shell), Press("up"), Press("return"), Press("down"), Pointer(0, 0))
    assert isinstance(shell.stage.screens[-1], NewGame)


def test_an_early_key_does_not_dismiss_a_warning(shell):
    cover = kept(shell)
    shell.stage.open(warning := Message(shell, Text("ui.mods.left_out", {"why": "broken"})))
    hand(shell, cover, Press("return"))
    assert shell.stage.screens[-1] is warning


def test_an_early_key_is_dropped_if_the_rows_turn_out_otherwise_but_closing_is_not(shell):
    cover = kept(shell)
    play_a_little(shell)
    hand(shell, cover, Press("1", "1"))
    assert len(shell.stage.screens) == 1
    assert read_cover(shell.home, (), "en").words.note
    hand(shell, cover, Close())
    assert not shell.stage.screens


def test_the_way_to_the_early_title_imports_no_rules():
    program = "import sys, game.cli.subcommands.play, game.ui.window.title.opening; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"engine.ecs.world", "engine.packs.loading", "game.rules.setup"} & set(imported)
