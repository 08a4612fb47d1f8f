"""Whatever a person's file holds, it is read or clearly refused."""

import json
import os
import subprocess
import sys
from pathlib import Path

import fuzzers
import pytest

from engine.errors import PackError
from engine.texts.catalogue import Catalogue, Text, text
from game.session.game_session import rules_with
from scripts import fuzz_files

CASES = {
    fuzzers.play: 2,
    fuzzers.content: 15,
    fuzzers.arenas: 10,
    fuzzers.cache_file: 10,
    fuzzers.requests: 3,
    fuzzers.updates: 12,
}


@pytest.mark.parametrize("fuzzer", fuzzers.FUZZERS, ids=lambda fuzzer: fuzzer.__name__)
def test_a_spoilt_file_is_read_or_refused(fuzzer, tmp_path):
    accepted = [fuzzers.is_accepted(fuzzer, seed, tmp_path / "case") for seed in range(CASES.get(fuzzer, 40))]
    # Any change to the game's data deals other cases, and all of a few may be refused.
    more = (fuzzers.is_accepted(fuzzer, seed, tmp_path / "case") for seed in range(100, 120))
    assert any(accepted) or any(more), "none got past the first guard"


@pytest.mark.skipif(sys.platform != "linux", reason="it needs caps on memory and time")
def test_past_a_limit_the_refusal_is_quick_and_takes_little_memory(tmp_path):
    import excesses

    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, excesses.__file__, tmp_path]
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8", timeout=300, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
    for (name, (cause, _)), line in zip(excesses.EXCESSES.items(), done.stdout.splitlines(), strict=True):
        assert (cause in json.loads(line), bool(json.loads(line))) == (True, bool(cause)), (name, line[:300])
    assert not list(tmp_path.rglob("*out"))


def test_a_pack_with_no_code_runs_none_whatever_lies_in_it(tmp_path, monkeypatch):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    python = dict.fromkeys(("__init__.py", "setup.py", "conftest.py", "sitecustomize.py", "tomllib.py", "a.pth"), trap)
    files = {**python, "en.po": b'msgid "a"\nmsgstr "{n.__class__.__init__.__globals__} {n[0]}"', "ru.po": b""}
    _, catalogue = fuzzers.compiled(tmp_path, files)
    assert catalogue.render(text("a", n=1), "en") == "N.__class__.__init__.__globals__ n[0]"
    with pytest.raises(PackError, match="unknown key"):
        fuzzers.compiled(tmp_path, {"book/a.toml": b'a.b = { "$" = "os.system" }'})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "grammar",
    [
        {"#the": "{name:the}"},
        {"#the": "{name:a}", "#a": "{name:the}"},
        {"#the": "x {name}", "#the_unless": "("},
        {"#plural": "n / 0"},
        {"#plural": "0 - 9"},
        {"#plural": "n +"},
    ],
)
def test_no_grammar_can_stop_a_text_from_being_said(grammar):
    """A run brings its own wording, which no loader has checked."""
    catalogue = Catalogue({"en": {"a": "{who:the} {n:howls|howl}", "wolf": "wolf", **grammar}})
    assert catalogue.render(text("a", who=Text("wolf"), n=1), "en").lower().endswith("wolf howls")


def test_what_the_rules_could_not_play_is_refused_at_its_line(tmp_path):
    causes = {
        "remove.tiles.wall = true": "cannot do without",
        "remove.campaigns.main = true": "cannot do without",
        "change.toll_fort.girl.hurt = [3, 1]": "low to high",
        "change.items.wine.damage = [2, 1]": "low to high",
    }
    fuzzers.pack_in(tmp_path, {"a.toml": "\n".join(causes).encode()})
    with pytest.raises(PackError) as refusal:
        rules_with([tmp_path])
    said = {problem.line: problem.message for problem in refusal.value.problems if problem.file.endswith("a.toml")}
    assert [cause in said[line] for line, cause in enumerate(causes.values(), 1)] == [True] * len(causes)


@pytest.mark.parametrize("suffix", fuzz_files.READERS)
def test_a_spoilt_save_or_run_is_opened_or_refused(suffix, tmp_path, home):
    results, faults = fuzz_files.fuzz(fuzz_files.specimens(tmp_path, 1, 30), suffix, range(12), tmp_path)
    assert faults == {}
    assert (results.total(), results["play succeeded"] > 0) == (12 * len(fuzz_files.READERS[suffix]), True)
