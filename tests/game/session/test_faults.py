"""An unexpected exception keeps the game, and its report reproduces it."""

import json

import pytest
from click.testing import CliRunner

from engine.window.drawing.geometry import Metrics
from engine.window.input import Close, Press
from game.cli import commands
from game.session.game_session import GameSession
from game.ui.window.app import at_title
from game.ui.window.faults import run_keeping_the_game
from game.ui.window.games import begin_game, open_game

FORT = {"adventure": "toll_fort"}
ENTER = Press("return")


class Keyboard:
    """A display that presses these keys, one a frame, and then closes."""

    metrics = Metrics.fitting(1280, 800)

    def __init__(self, *keys):
        self.keys, self.seen = [key if isinstance(key, Press) else Press(key, key) for key in keys], []

    def show(self, canvas):
        self.seen.append(" ".join(canvas.text().replace("│", " ").split()))

    def toggle_full_screen(self):
        pass

    def wait(self, _seconds):
        return [self.keys.pop(0) if self.keys else Close()]


def broken(*_arguments, **_named):
    raise ZeroDivisionError("on purpose")


def reproduce(home):
    (report,) = (home / "reports").iterdir()
    result = CliRunner().invoke(commands, ["reproduce", str(report)])
    return result.exit_code, result.output.splitlines()[-1]


def reproduces_until_mended(home, mend):
    failing = reproduce(home)
    mend()
    return (failing, reproduce(home)[0]) == ((1, "Reproduced: ZeroDivisionError in broken"), 0)


@pytest.fixture
def fault():
    with pytest.MonkeyPatch.context() as patch:
        yield patch


@pytest.fixture
def shell(home):
    shell = at_title(language="en")
    yield shell
    shell.close_game()


def test_a_fault_of_the_rules_in_the_window(shell, shelved, home, fault):
    run, _, digests = shelved
    open_game(shell, run)
    fault.setattr("engine.turns.session.Session._run_until_prompt", broken)
    shell.stage.screens[-1].controller.apply(shell.game_session.choices()[0])
    run_keeping_the_game(shell, display := Keyboard())
    assert ("nothing has changed" in display.seen[0], "A report" in display.seen[0]) == (True, True)
    assert shell.game_session.digest() == digests[-1]
    assert reproduces_until_mended(home, fault.undo)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_fault_of_a_screen_that_takes_some_keys_to_reach(shell, home, fault, is_recorded):
    fault.setattr("game.ui.window.party.journal.JournalDialog.draw", broken)
    begin_game(shell, "5", FORT, is_recorded=is_recorded)
    explore, journal = shell.keys["explore"], shell.keys["journal"]
    run_keeping_the_game(shell, display := Keyboard(explore, journal, ENTER, explore))
    assert ["Your game is kept" in frame for frame in display.seen] == [False, False, True, False, False]
    assert shell.game_session.commands == 2
    assert reproduces_until_mended(home, fault.undo)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_game_that_cannot_be_drawn_at_all_is_kept_and_the_title_is_shown(shell, home, fault, is_recorded):
    begin_game(shell, "5", FORT, is_recorded=is_recorded)
    digest = shell.game_session.digest()
    fault.setattr("game.ui.window.play.screen.Play.draw", broken)
    run_keeping_the_game(shell, display := Keyboard(ENTER))
    assert ("Your game is kept" in display.seen[0], "New game" in display.seen[1]) == (True, True)
    (kept,) = (entry.file for entry in shell.save_library.entries())
    assert GameSession.load(kept).digest() == digest
    assert reproduces_until_mended(home, fault.undo)


def test_a_fault_behind_the_title_is_reproduced_with_the_files_that_it_listed(shelved, shell, home, fault):
    fault.setattr("game.ui.window.racing.history.History._row", broken)
    run_keeping_the_game(shell, display := Keyboard(*[Press("down")] * 4, ENTER))
    assert "Your game is kept" in display.seen[-1]
    assert reproduces_until_mended(home, fault.undo)


def test_a_fault_of_the_text_mode(typed, shelved, home, fault):
    fault.setattr("game.ui.terminal.pages.journal", broken)
    said = typed("1", "journal", "1", load=shelved[0])
    assert ("Your game is kept" in said, GameSession.load(shelved[0]).commands >= 14) == (True, True)
    assert reproduces_until_mended(home, fault.undo)


def test_a_fault_of_the_rules_in_the_text_mode(typed, shelved, home, fault):
    fault.setattr("engine.turns.session.Session._run_until_prompt", broken)
    assert "A report" in typed("1", load=shelved[0])
    assert reproduces_until_mended(home, fault.undo)


def test_a_fault_of_the_rules_under_a_bot(home, fault):
    fault.setattr("engine.turns.session.Session._execute", broken)
    result = CliRunner().invoke(commands, ["sim", "--seeds", "1", "--bot", "random", "--jobs", "1"])
    assert (result.exit_code, "Its report is in" in result.stderr) == (1, True)
    assert reproduces_until_mended(home, fault.undo)


def test_any_other_command_reports_its_arguments_and_shows_no_traceback(home, fault):
    fault.setattr("game.cli.subcommands.verify.verdicts_on", broken)
    fault.setattr("sys.argv", ["enchanted-land", "verify", "a.run"])
    result = CliRunner().invoke(commands, ["verify", "a.run"])
    assert (result.exit_code, "Traceback" in result.output, "on purpose" in result.stderr) == (1, False, True)
    assert reproduce(home) == (2, "Error: it holds no game. To meet the fault again, run: enchanted-land verify a.run")


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"steps": [1]}, {"steps": []}, {"start": {"game": "../../a"}}, {"part": "other"}],
    ids=str,
)
def test_a_report_that_cannot_be_followed_is_refused(typed, shelved, home, fault, change):
    fault.setattr("engine.turns.session.Session._execute", broken)
    typed("1", load=shelved[0])
    (account,) = home.glob("reports/*/report.json")
    account.write_text(json.dumps(json.loads(account.read_bytes()) | change))
    assert reproduce(home)[0] == 2
