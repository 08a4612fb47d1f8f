"""Keeps the game and the window when something goes wrong, and tells the player what it was."""

import contextlib

from engine.errors import EngineError, RuleError, WriteError
from engine.texts.catalogue import Text
from engine.window.display import Display
from game.client.prose import error_text
from game.session.fault_reports import report_attempt
from game.ui.window.dialogs.boxes import Message, Question
from game.ui.window.shell import Shell


def show_command_error(shell: Shell, error: EngineError) -> None:
    """Tell the player that a command has failed and changed nothing."""
    if isinstance(error, WriteError) and (game_session := shell.game_session) and game_session.run_file:
        shell.stage.open(Question(shell, [error_text(error), Text("ui.play_unrecorded")], game_session.stop_recording))
    elif isinstance(error, RuleError) and error.attempt:
        shell.stage.open(Message(shell, error_text(error), report_attempt(error.attempt)))
    else:
        shell.stage.open(Message(shell, error_text(error)))


def show_opening_message(shell: Shell, *lines: Text) -> Message:
    """Show a message at the start of the input log, which notes it, as it takes a key to close."""
    shell.input_log.greeting = lines
    shell.stage.open(message := Message(shell, *lines))
    return message


def run_keeping_the_game(shell: Shell, display: Display) -> None:
    """Run the window. After a fault, rebuild the game's screen; failing that, show the title; then give up."""
    lines: list[Text] = []
    failures, message = 0, None
    while True:
        try:
            if failures:
                message = None
                _rebuild_screens(shell, lines, can_play_on=failures == 1)
                message = show_opening_message(shell, *lines)
            return shell.stage.run(display)
        except Exception as error:
            if message and message not in shell.stage.screens:  # It has been read, so this is a new fault.
                failures = 0
            if not failures:
                lines = [Text("files.fault"), shell.input_log.report(error, "window")]
            if (failures := failures + 1) > 2:
                raise RuleError(" ".join(map(shell.say, lines))) from error


def _rebuild_screens(shell: Shell, lines: list[Text], *, can_play_on: bool) -> None:
    if shell.reopen_game and can_play_on:
        shell.reopen_game()
    else:
        if (game_session := shell.game_session) and not (game_session.run_file or game_session.outcome):
            with contextlib.suppress(EngineError):
                lines.append(Text("ui.menu.saved", {"file": str(shell.save_library.save(game_session))}))
        shell.leave_game()
