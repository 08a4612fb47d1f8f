"""A whole adventure, with the host, a game master and five players each in a process of their own."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import guests
import pytest

from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Played
from engine.storage.runs.verifying import verify_run
from game.rules.core.seat_names import SEATS
from game.session.game_session import rules_with

ROOT = Path(__file__).parents[3]
NAMES = ("Аня", "Boris", "Вера", "Gleb", "Даша")
HOST = ["-m", "game", "host", "--json", "--port", "0", "--seed", "3", "--adventure", "old_mill"]


@pytest.fixture
def start(tmp_path, leaving, usual_home):
    shutil.copytree(usual_home / "cache", tmp_path / "host" / "cache")

    def start(machine, *arguments):
        variables = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
        if machine:
            variables["ENCHANTED_LAND_HOME"] = str(tmp_path / machine)
        process = subprocess.Popen([sys.executable, *arguments], env=variables, stdout=subprocess.PIPE)
        leaving.enter_context(process)
        leaving.callback(process.kill)
        return process

    return start


def said(process):
    return json.loads(process.stdout.readline())


def wait_until(spectator, commands):
    while spectator.hear().get("commands", 0) < commands:
        pass


def test_an_adventure_outlives_a_killed_player_and_a_killed_host_and_its_run_verifies(start, wire, tmp_path):
    host = start("host", *HOST)
    links = said(host)
    seated = [(name, "player") for name in NAMES] + [("Master", "gm")]
    clients = {name: start(None, guests.__file__, links["url"], name, wish) for name, wish in seated}
    seats = {name: said(client) for name, client in clients.items()}
    assert sorted(seat for own in seats.values() for seat in own) == sorted(SEATS)
    watcher = wire(links["host_url"], "Host", "spectator")
    assert watcher.ask("begin") is None

    wait_until(watcher, 30)
    leader = next(name for name in NAMES if seats[name] == ["player"])
    clients[leader].kill()
    clients[leader] = start(None, guests.__file__, links["url"], leader, "spectator")
    assert said(clients[leader]) == ["player"]

    wait_until(watcher, watcher.update["commands"] + 60)
    host.kill()
    host.wait()
    host = start("host", *HOST)
    again = said(host)
    assert (again["url"], again["resumed"]) == (links["url"], True)
    assert again["commands"] >= watcher.update["commands"]

    deadline = time.monotonic() + 240
    endings = {
        name: json.loads(one.communicate(timeout=deadline - time.monotonic())[0]) for name, one in clients.items()
    }
    (file,) = (tmp_path / "host" / "runs").glob("*.run")
    run = read_run(file)
    session, difference = verify_run(run, rules_with(), film=True)
    assert (difference, session.commands > again["commands"]) == (None, True)
    assert endings == {name: [seats[name], session.commands, session.outcome] for name in clients}
    assert {record.seat for record in run.records if isinstance(record, Played)} == set(SEATS)
