"""Segments, the file for LiveSplit as its own parser reads it, and driving its server."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from forging import retimed
from wins import TOLL_FORT, win

from engine.errors import SetupError
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import Text
from game.cli import commands
from game.session.game_session import GameSession, rules_with
from game.session.runs.livesplit_server import LiveSplit
from game.session.runs.segments import Attempt, Segments, segments_of, times_at
from game.session.runs.stats import Split, checkpoints_of

MODULES = Path(os.environ.get("NODE_PATH") or Path(sys.prefix, "node_modules"))
HAS_PARSER = shutil.which("node") and (MODULES / "livesplit-core").is_dir()


def splits(*written):
    return [Split(name, Text(name), 0, ms, is_room="/" in name) for name, ms in written]


def test_seals_are_matched_by_number_and_rooms_by_name_and_order():
    ours = splits(("a/1", 0), ("a/2", 0), ("a/3", 0), ("a", 0), ("b/1", 0), ("b", 0), ("end", 0))
    theirs = splits(("a/2", 10), ("a/1", 20), ("a/3", 30), ("a", 40), ("c/1", 50), ("c", 60), ("d", 65), ("end", 70))
    assert times_at(ours, theirs) == (20, None, 30, 40, None, 60, 70)


def test_the_sum_of_best_may_skip_a_room():
    ends = splits(("a/1", 10), ("a/2", 30), ("a", 60))
    times = [(10, 30, 60), (8, 40, 65), (12, None, 50), (9, None, None)]
    segments = Segments(ends, [Attempt(None, one) for one in times])
    assert (segments.bests(), segments.sum_of_best()) == ([8, 20, 25], 8 + 38)


@pytest.fixture
def folder(tmp_path):
    runs = {
        "best": retimed(win(), 1000, runner_key="me", time=3),
        "slow": retimed(win(), 2000, runner_key="me", time=1),
        "short": retimed(win(is_short=True), 3000, runner_key="me", time=2),
        "friend": retimed(win(), 10, runner_key="you", time=4),
        "practice": retimed(win(), 10, runner_key="me", is_practice=True, time=5),
        "other seed": retimed(win("13"), 10, runner_key="me", time=6),
        "damaged": b"nonsense",
    }
    for name, data in runs.items():
        (tmp_path / f"{name}.run").write_bytes(data)
    return tmp_path


def test_attempts_are_ones_own_tries_at_the_same_thing(folder):
    segments = segments_of(RunFile(folder / "best.run"), folder.iterdir())
    assert [attempt.stats.began for attempt in segments.attempts] == [1, 2, 3]


@pytest.mark.skipif(not HAS_PARSER and not os.environ.get("CI"), reason="needs Node.js and livesplit-core")
def test_livesplit_core_reads_the_rooms_the_attempts_and_the_same_sum_of_best(folder):
    out, run = folder / "out.lss", RunFile(folder / "best.run")
    assert CliRunner().invoke(commands, ["splits", str(run.file), str(out), "--lang", "ru"]).exit_code == 0
    command = ["node", Path(__file__).with_name("read_splits.js"), out]
    read = json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(MODULES)}))
    segments, long, short = segments_of(run, folder.glob("*.run")), len(win().played), len(win(is_short=True).played)
    assert (read["kind"], read["attempts"], read["finishes"]) == (
        "LiveSplit",
        3,
        [2000 * long, 3000 * short, 1000 * long],
    )
    assert read["best"] == [1000 * split.command for split in checkpoints_of(run.outline)]
    assert ({name[0] for name in read["names"][:-2]}, read["names"][-2]) == ({"-"}, "Мытная застава")
    assert read["golds"] == segments.bests()
    assert read["sumOfBest"] == segments.sum_of_best() < 1000 * long


class Timer(threading.Thread):
    """Answers as LiveSplit's server does, and notes what happens to its segments."""

    def __init__(self, names):
        super().__init__(daemon=True)
        self.listener, self.names, self.heard, self.at = socket.create_server(("127.0.0.1", 0)), names, [], 0
        self.start()

    def run(self):
        with self.listener, self.listener.accept()[0] as link, link.makefile("rb") as lines:
            for line in lines:
                assert line.endswith(b"\r\n")
                name, word = [*self.names, "-"][min(self.at, len(self.names))], line.decode().split()[0]
                if word == "getcurrentsplitname":
                    link.sendall(f"{name}\r\n".encode())
                elif word in ("split", "skipsplit"):
                    self.heard.append((word, name))
                    self.at += 1
                elif "gametime" not in word:
                    self.heard.append(word)


def drive(names, file, commands):
    timer, rules = Timer(names), rules_with()
    livesplit = LiveSplit(timer.listener.getsockname()[1])
    with closing(livesplit), closing(GameSession.begin(rules, "12", TOLL_FORT, file)) as game_session:
        for command in [None, *commands]:
            if command:
                game_session.apply(command)
            livesplit.follow(game_session.outline, game_session.ms, lambda words: rules.catalogue.render(words, "en"))
    timer.join(10)
    return timer.heard


def test_the_server_is_split_at_the_rooms_it_has_and_at_the_seal(tmp_path):
    names = ["-The kitchen", "-No such room", "The fort", "Done"]
    assert drive(names, tmp_path / "game.run", [one.command for one in win().played]) == [
        "reset",
        "starttimer",
        ("split", "-The kitchen"),
        ("skipsplit", "-No such room"),
        ("split", "The fort"),
        ("split", "Done"),
        "pause",
    ]


def test_leaving_a_game_pauses_the_timer(tmp_path):
    assert drive(["The fort"], tmp_path / "game.run", [win().played[0].command]) == ["reset", "starttimer", "pause"]


def test_no_server_is_a_clear_error():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(SetupError, match="Start TCP Server"):
            LiveSplit(unheard.getsockname()[1])
