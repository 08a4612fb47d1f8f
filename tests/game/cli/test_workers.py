"""The same results in one process, in several, and on a real Dask cluster on the loopback address."""

import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from forging import retimed
from wins import win

from game.cli.parallel import cluster
from game.cli.parallel.jobs import Job, OtherRulesError
from game.cli.parallel.workers import for_each_seed

PROJECT = Path(__file__).parents[3]
SEARCHES = [
    "sim --seeds 1..4 --bot random --preset quick --max-commands 8",
    "solve --seeds 1..2 --adventure old_mill --max-commands 30",
    "scout --seeds 1..230 --find route<=14",
]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """Its one worker is another process, with two threads, and a folder of its own."""
    elsewhere = tmp_path_factory.mktemp("worker")
    environment = os.environ | {"PYTHONPATH": str(PROJECT)}
    with LocalCluster(n_workers=0, host="127.0.0.1", protocol="tcp", dashboard_address="127.0.0.1:0") as local:
        options = "--host 127.0.0.1 --nthreads 2 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"
        command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, *options.split()]
        with subprocess.Popen(command, cwd=elsewhere, env=environment, stderr=subprocess.DEVNULL) as worker:
            try:
                with Client(local, set_as_default=False) as client:
                    client.wait_for_workers(1, timeout=120)
                yield local.scheduler_address
            finally:
                worker.kill()


@pytest.mark.parametrize("search", SEARCHES)
def test_results_are_the_same_here_and_on_a_cluster(run, scheduler, search):
    here = run(*search.split(), "--json", "--jobs", 1).lines
    assert len(here) > 1
    assert run(*search.split(), "--json", "--scheduler", scheduler).lines == here


def test_runs_recorded_on_a_cluster_arrive_here(run, scheduler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = run(*SEARCHES[0].split(), "--json", "--scheduler", scheduler, "--record", "runs").lines
    verified = run("verify", "--json", *(f"runs/{seed}.run" for seed in range(1, 5))).lines
    assert [(line["valid"], line["digest"]) for line in verified] == [(True, line["digest"]) for line in lines]


@pytest.mark.parametrize(
    ("mods", "cause"), [((("lost", "not/here"),), "cannot load the mods: no mod 'lost'"), ((), "has other rules")]
)
def test_a_worker_without_a_mod_or_with_other_rules_is_named(scheduler, mods, cause):
    with pytest.raises(OtherRulesError, match=f"127.0.0.1.*{cause}"):
        list(cluster.on_cluster(Job(max, mods, "another fingerprint"), range(3), scheduler, 1))


def test_a_worker_with_other_code_is_status_3(run, scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_program", lambda: "another program")
    result = run("scout", "--seeds", 1, "--scheduler", scheduler)
    assert (result.exit_code, result.stdout, "another version of the game" in result.stderr) == (3, "", True)


def test_a_bad_address_or_no_dask_is_status_2(run, monkeypatch):
    result = run("scout", "--seeds", 1, "--scheduler", "pigeon://127.0.0.1:1")
    assert (result.exit_code, "cannot reach a Dask scheduler" in result.stderr) == (2, True)
    monkeypatch.delitem(sys.modules, "game.cli.parallel.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("scout", "--seeds", 1, "--scheduler", "pigeon://127.0.0.1:1")
    assert (result.exit_code, "[cluster]" in result.stderr) == (2, True)


def test_batches_on_several_cores_come_in_order_from_an_endless_range():
    assert list(islice(for_each_seed(abs, range(10**18), 2, batch=7), 300)) == list(range(300))


def test_a_search_that_is_killed_keeps_what_it_found_and_leaves_no_worker(run, tmp_path):
    search = ["sim", "--seeds", "1..999999", "--bot", "random", "--max-commands", "5", "--jobs", "2", "--json"]
    command = [sys.executable, "-m", "game", *search, "--record", tmp_path]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        first = json.loads(process.stdout.readline())
        process.kill()
        process.communicate(timeout=120)  # The output ends only when every worker has gone too.
    assert run("verify", "--json", tmp_path / "1.run").lines[0]["digest"] == first["digest"]


def test_a_win_is_shortened_to_the_same_run_on_a_cluster(run, scheduler, tmp_path):
    (file := tmp_path / "won.run").write_bytes(retimed(win(), 1))
    asked = "shorten", file, "--out", tmp_path / "short.run", "--max-commands", 1200, "--json"
    (here,) = run(*asked, "--jobs", 1).lines
    assert (here["after"] < here["before"], run(*asked, "--scheduler", scheduler).lines) == (True, [here])
