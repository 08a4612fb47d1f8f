import os
import subprocess
import sys
from contextlib import closing

import pytest

from game.session.folders import RUN
from game.session.game_session import GameSession, rules_with
from game.session.save_library import SaveLibrary

FORT = {"adventure": "toll_fort"}


@pytest.fixture
def shelved(home):
    """A closed game of 12 commands with saves after 4 and 8: its run, its saves, and its digest after each command."""
    save_library, saves = SaveLibrary(home), []
    with closing(GameSession.begin(rules_with(), "5", FORT, save_library.new_file(RUN))) as table:
        digests = [table.digest()]
        while table.commands < 12:
            table.apply(table.choices()[0])
            digests.append(table.digest())
            if table.commands in (4, 8):
                saves.append(save_library.save(table))
        return table.run_file, saves, digests


@pytest.fixture
def typed(home, capsys, monkeypatch):
    """Plays in the text mode, and gives all that was said."""
    from game.ui import terminal

    def run(*lines, load=None, seed=None, language="en"):
        left = list(lines)

        def read(_cue):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("builtins.input", read)
        terminal.play(seed=seed, options=FORT if seed else {}, mods=(), language=language, load=load)
        return capsys.readouterr().out

    return run


@pytest.fixture
def other_process(request, usual_home):
    """Starts Python on a program, and waits for its first line."""
    started = []

    def start(program, *arguments):
        command = [sys.executable, "-c", program, *map(os.fspath, arguments)]
        pipe, env = subprocess.PIPE, os.environ | {"ENCHANTED_LAND_HOME": str(usual_home)}
        started.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=request.config.rootpath, env=env))
        assert started[-1].stdout.readline()
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
