"""The codex, and feats and curses as they are read off a run."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine.storage.checksummed_file import write_checksummed
from engine.storage.runs.records import PERSON, Origin
from game.cli import commands
from game.session.codex import Codex, current_codex
from game.session.game_session import GameSession, rules_with
from game.session.runs.bests import personal_bests
from game.session.save_library import SaveLibrary

KEPT = Path(__file__).parents[2] / "golden" / "codex-1"


@pytest.fixture(scope="module")
def short_way(tmp_path_factory):
    """A mod whose opening wins the game at the first choice."""
    folder = tmp_path_factory.mktemp("mods") / "short_way"
    (folder / "book").mkdir(parents=True)
    (folder / "pack.toml").write_text('id = "short_way"\nversion = "1"\n')
    (folder / "book" / "door.toml").write_text(
        '[change.campaigns.main]\nopening = "short_way.door"\n'
        '[short_way.door]\nchoices = [{ en = "Go home", goto = "campaign.won" }]\n'
    )
    return folder


def win(home, mod, name="won", player=PERSON, **options):
    file, options = home / "runs" / f"{name}.run", {"preset": "quick", **options}
    with closing(GameSession.begin(rules_with([mod]), "1", options, file, Origin(player))) as game:
        while not game.outcome:
            game.apply(game.choices()[0])
    return file


def codex_of(home):
    return current_codex(home, SaveLibrary(home).entries())


def test_a_win_opens_the_next_curse_and_its_feats_outlive_its_run(home, short_way):
    assert codex_of(home) == Codex()
    file = win(home, short_way, curse="2")
    codex = codex_of(home)
    assert (codex.opened, codex.has("feat", "bloodless"), codex.has("feat", "three")) == (3, True, False)
    assert codex.met["ending"] == ["slain"]
    file.unlink()
    assert codex_of(home) == codex


@pytest.mark.parametrize("damage", [b"", b"rubbish", None])
def test_a_damaged_codex_is_set_aside_and_rebuilt_from_the_runs(home, short_way, damage):
    win(home, short_way)
    whole = codex_of(home)
    spoilt = (home / "codex").read_bytes().replace(b"slain", b"slaim") if damage is None else damage
    (home / "codex").write_bytes(spoilt)
    assert codex_of(home) == whole
    assert (home / "codex.damaged").read_bytes() == spoilt


def test_a_newer_games_codex_is_left_as_it_is(home, short_way):
    write_checksummed(home / "codex", "codex", 2, {"opened": 9})
    before = (home / "codex").read_bytes()
    win(home, short_way)
    assert (codex_of(home).opened, (home / "codex").read_bytes()) == (1, before)


def test_the_kept_codex_of_version_1_opens(home):
    shutil.copy(KEPT, home / "codex")
    assert codex_of(home) == Codex({"boon": ["ransom"], "card": ["kobold"], "feat": ["swift"]}, 2)


def test_a_bots_run_adds_nothing(home, short_way):
    win(home, short_way, player="bot:careful")
    assert codex_of(home) == Codex()


def test_verify_reads_the_curse_and_the_feats_off_the_run(home, short_way):
    file = win(home, short_way, curse="4")
    report = json.loads(CliRunner().invoke(commands, ["verify", str(file), "--mod", str(short_way), "--json"]).stdout)
    assert (report["valid"], report["curse"], report["category"]["options"]) == (True, 4, {"curse": "4"})
    assert report["feats"] == ["bloodless", "all_home", "swift", "no_magic", "no_bed", "few_battles"]


def test_a_feat_has_a_record_of_its_own(home, short_way):
    win(home, short_way)
    (game,) = SaveLibrary(home).entries()
    slow = replace(game.stats, flags=(), ms=2000, feats=("swift",))
    quick = replace(slow, ms=1000, feats=())
    assert {
        one.category.feat: best for one, best in personal_bests([slow, quick]).items() if one.measure == "time"
    } == {
        None: quick,
        "swift": slow,
    }
