"""Several people at one screen, a game master's screens, and the window at a table over the network."""

import re
from contextlib import closing

import pytest
from staged import choose, press, shown

from engine import Text
from engine.net.links import LOOPBACK
from game.net.guest import Guest
from game.net.hosted_game import HostedGame
from game.net.hosting import HostThread
from game.net.messages import BeginGame, Chat
from game.rules.castle.content import Adventure
from game.rules.castle.room_numbers import room_numbers
from game.session.fault_reports import read_report
from game.session.game_session import GameSession
from game.ui import terminal
from game.ui.faults.reproducing import retrace
from game.ui.window.games import resume_game
from game.ui.window.net.guest_screens import GuestScreens, connect

TABLE = {"adventure": "old_mill", "players": "2", "gm": "person"}
TRICKY = ["{name} {0!r:99}", "[red]a[/] <b>&lt;", "%s \\n ${HOME}", "../../a", "goal.alone"]
"""The last is the id of a text."""


@pytest.fixture
def table(shell, home):
    resume_game(shell, table := GameSession.begin(shell.rules, "3", TABLE, home / "a.run"))
    return table


def fill_in(shell, *values):
    for value in values:
        press(shell, *["backspace"] * 3, *str(value), "tab")
    press(shell, "return")


def test_one_screen_says_whose_turn_it_is(shell, table):
    assert "To act: Player 1" in shown(shell)
    press(shell, "g")
    choose(shell, "Bring in")
    press(shell, *"KOBOLD", "return")
    fill_in(shell, 2, 6)
    while table.acting != "player2":
        shell.stage.screens[-1].controller.apply(table.choices()[0])
    assert "To act: Player 2" in shown(shell)
    assert [hazard.card for hazard in table.view().battle.hazards] == ["kobold"] * 2


def test_the_game_master_s_screens_show_only_while_the_screen_is_turned(shell, table):
    assert "Plans and rooms" not in shown(shell)
    press(shell, "g")
    choose(shell, "Plans and rooms")
    assert "The walled-up room" in shown(shell)
    press(shell, "escape", "g")
    assert "Plans and rooms" not in shown(shell)


def test_the_plans_list_the_rooms_by_their_printed_numbers(shell, table):
    press(shell, "g")
    choose(shell, "Plans and rooms")
    mill = shell.rules.content[Adventure]["old_mill"]
    for key, number in room_numbers(mill).items():
        assert f" {number}. {shell.say(Text(mill.rooms[key].name))[:20]}".lower() in shown(shell).lower()


def test_the_game_master_gives_coins_and_things_by_hand(shell, table):
    before = table.view().party[0]
    press(shell, "g")
    choose(shell, "Give and take", "Gordei", "Give coins")
    fill_in(shell, 25)
    choose(shell, "Give a thing")
    press(shell, *"gold dag", "return")
    after = table.view().party[0]
    assert (after.coins - before.coins, after.items[len(before.items) :][0].kind) == (25, "gold_dagger")


@pytest.mark.parametrize("words", TRICKY)
def test_narration_is_plain_text_in_the_window_and_the_terminal(shell, table, home, words, capsys, monkeypatch):
    press(shell, "g")
    choose(shell, "Narrate")
    press(shell, *words, "return")
    assert words.lower() in shown(shell).lower()
    shell.leave_game()
    monkeypatch.setattr("builtins.input", lambda _cue: "quit")
    terminal.play(seed=None, options={}, mods=(), language="en", load=home / "a.run")
    assert words.lower() in capsys.readouterr().out.lower()


@pytest.fixture
def host(home):
    with closing(HostThread(HostedGame.new("3", {}, ()), LOOPBACK)) as thread:
        yield thread


def wait_for(shell, words):
    for _ in range(200):
        for chore in list(shell.stage.before_frame):
            chore()
        if words.lower() in shown(shell).lower():
            return
        shell.stage.before_frame[0].__self__._guest.catch_up(0.1)
    raise AssertionError(f"{words!r} is not on the screen:\n{shown(shell)}")


@pytest.mark.parametrize("words", TRICKY)
def test_names_and_chat_are_plain_text_and_name_no_file(shell, host, home, words):
    name = words[:16].strip()
    GuestScreens(shell, connect(shell, host.links.url, "Anna", "spectator")).open()
    with closing(Guest(host.links.host_url, name, "the token of another")) as other:
        other.request(lambda number: Chat(number, words))
        wait_for(shell, f"{name}: {words}")
        other.request(BeginGame)
        other.apply(next(choice.command for choice in other.view().prompt.choices if choice.fields) | {"name": name})
        wait_for(shell, f"To act: {name}")
        assert other.view().party[0].name.args == {"typed": name}
    kept = {re.sub(r"[\d_-]+", "", file.name) for folder in ("runs", "tables") for file in (home / folder).iterdir()}
    assert kept <= {".run", ".table", ".lock"}


def test_a_guest_plays_on_the_field_with_the_hosts_previews(shell):
    hosted = HostedGame.new("1", {"adventure": "toll_fort", "battles": "field"}, ())
    with closing(HostThread(hosted, LOOPBACK)) as thread:
        GuestScreens(shell, connect(shell, thread.links.host_url, "Anna", "player")).open()
        choose(shell, "Begin")
        wait_for(shell, "Your turn")
        play = shell.stage.screens[-1]
        while not (play.view.battle and play.view.battle.round):
            legal = [choice for choice in play.view.prompt.choices if not choice.barred]
            play.controller.apply(next((one for one in legal if "fight" in one.tags), legal[0]).command)
        press(shell, "tab")
        blow = play.choices.highlighted.command
        assert play.controller.preview(blow) is None
        wait_for(shell, "steps: " + str(len(hosted.game_session.preview(blow).way)) + "\n")


def test_a_table_is_hosted_from_the_title_and_played_to_its_end(shell):
    choose(shell, "Play together", "Host")
    press(shell, "return", *"Anna", "return")
    link = re.search(r"ws://127\.0\.0\.1:\d+/[0-9a-f]{32}", shown(shell))[0]
    with closing(Guest(link, "Master", "the token of a master", "gm")) as gm:
        wait_for(shell, "Master")
        choose(shell, "Begin")
        wait_for(shell, "Your turn")
        press(shell, "1", "return", "return")
        while not (gm.seen and gm.seen.party):
            gm.catch_up(1)
        gm.apply({"do": "gm.end", "outcome": "won"})
    wait_for(shell, "The game master closes the book.")
    assert "To the title screen" in shown(shell)


def test_the_window_says_when_the_line_is_down(shell, host):
    GuestScreens(shell, connect(shell, host.links.url, "Anna", "player")).open()
    host.close()
    wait_for(shell, "line to the host")


def test_a_report_holds_no_link_and_its_steps_call_nobody(shell, host, home):
    choose(shell, "Play together", "Join")
    press(shell, *"Anna", "tab", *host.links.url, "return")
    wait_for(shell, "Anna")
    shell.input_log.report(ValueError(), "window")
    (folder,) = (home / "reports").iterdir()
    report = read_report(folder)
    assert not any("Press" in step for step in report.steps)
    report.steps += [{"Press": {"key": key, "text": key}} for key in "Boris"] + [{"Press": {"key": "tab"}}]
    report.steps += [{"Press": {"key": key, "text": key}} for key in host.links.url] + [{"Press": {"key": "return"}}]
    retrace(folder, report, ())
    with closing(Guest(host.links.url, "Vera", "the token of Vera")) as vera:
        assert {seat.name for seat in vera.roster.seats} == {"Anna", "Vera", None}
