"""What `verify` finds in runs that were tampered with, and what it reports of honest ones."""

import json
import shutil
import zlib
from contextlib import closing
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from forging import forged_run
from msgspec.structs import replace

from engine.ecs.snapshots import pack
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Frame, Keyframe, Origin, Played
from engine.turns.news import Mark
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.session.game_session import GameSession, rules_with
from game.session.runs.stats import stats_of


@pytest.fixture(scope="module")
def won(tmp_path_factory):
    """A person's win in the Toll Fort alone."""
    rules, file = rules_with(), tmp_path_factory.mktemp("runs") / "won.run"
    for seed in "345678":
        with closing(
            GameSession.begin(rules, seed, {"adventure": "toll_fort", "cards": "open"}, file, Origin("person"))
        ) as table:
            list(play_on(table, make_bot("careful", seed, rules.content), 400))
            if table.outcome == "won":
                return file
    raise AssertionError("the careful bot never wins the Toll Fort")


def run_command(*words):
    result = CliRunner().invoke(commands, list(map(str, words)))
    return result.exit_code, result


def verify(file, *flags):
    status, result = run_command("verify", "--json", file, *flags)
    return status, json.loads(result.stdout)


def forged(won, folder, target, **changes):
    """With every checksum made good."""
    run, file = read_run(won), folder / "forged.run"
    records = [replace(record, **changes) if record == target else record for record in (run.header, *run.records)]
    file.write_bytes(forged_run(records[0], records[1:]))
    return file


def reworded(played):
    frame = Frame.inflated(played.frame)
    key = next(iter(frame.wording["en"]))
    frame.wording["en"][key] += " Indeed."
    return frame.deflated()


def test_an_honest_run_is_reported_with_its_category_splits_and_flags(won):
    status, report = verify(won, "--film")
    played = read_run(won).played
    assert (status, report["outcome"], report["commands"], report["ms"]) == (0, "won", len(played), played[-1].ms)
    assert report["category"] == {
        "goal": "toll_fort",
        "preset": "adventure",
        "party": 5,
        "seed": "set",
        "options": {"cards": "open"},
        "rules": rules_with().packs[0].version,
    }
    assert [split["id"] for split in report["splits"]] == ["toll_fort", "end"]
    assert report["days"] >= 1
    assert not any(report[flag] for flag in ("loaded", "taken_over", "practice", "modded", "bot", "human_gm"))


def test_any_one_command_that_is_altered_is_named(won, tmp_path):
    played = read_run(won).played
    for number in (1, 2, len(played) // 2, len(played)):
        other = next(one.command for one in played if one.command != played[number - 1].command)
        status, report = verify(forged(won, tmp_path, played[number - 1], command=other))
        assert (status, report["first_difference"]) == (1, number)


@pytest.mark.parametrize(
    "change", [{"marks": [Mark("seal", "dragon_peak")]}, {"outcome": "won"}, {"ms": -1}, {"seat": "gm"}], ids=str
)
def test_a_split_an_outcome_or_a_time_that_cannot_be_is_named(won, tmp_path, change):
    status, report = verify(forged(won, tmp_path, read_run(won).played[4], **change))
    assert (status, report["first_difference"]) == (1, 5)


def test_a_keyframe_with_one_more_coin_is_found(won, tmp_path):
    keyframe = [record for record in read_run(won).records if isinstance(record, Keyframe)][-1]
    moment = keyframe.unpacked()
    next(parts for _, parts in moment.world.entities if "base.Purse" in parts)["base.Purse"]["coins"] += 1
    status, report = verify(forged(won, tmp_path, keyframe, moment=zlib.compress(pack(moment))))
    assert (status, report["first_difference"]) == (1, moment.commands)


@pytest.mark.parametrize("part", ["changes", "news", "wording", "no wording"])
def test_an_altered_frame_fails_with_film_and_only_then(won, tmp_path, part):
    number, played = next(
        pair for pair in enumerate(read_run(won).played, 1) if Frame.inflated(pair[1].frame).wording.get("en")
    )
    frame = Frame.inflated(played.frame)
    changes = {
        "changes": {"changes": [*frame.changes, (["day"], 9)]},
        "news": {"news": []},
        "no wording": {"wording": {}},
    }
    file = forged(
        won, tmp_path, played, frame=replace(frame, **changes[part]).deflated() if part in changes else reworded(played)
    )
    status, report = verify(file, "--film")
    assert (status, report["first_difference"], verify(file)[0]) == (1, number, 0)


def test_a_film_from_another_edition_of_the_texts_is_neither_valid_nor_a_forgery(won, tmp_path):
    played = next(one for one in read_run(won).played if Frame.inflated(one.frame).wording.get("en"))
    file = forged(won, tmp_path, played, frame=reworded(played))
    status, report = verify(forged(file, tmp_path, read_run(file).header, wording="older"), "--film")
    assert (status, report["valid"]) == (3, None)


def test_under_other_rules_a_run_exits_3_and_is_still_watched(won, tmp_path):
    header = read_run(won).header
    file = forged(
        won, tmp_path, header, fingerprint="other", packs=(*header.packs, replace(header.packs[0], id="gone"))
    )
    status, report = verify(file)
    assert (status, "gone" in report["error"]) == (3, True)
    for name, run in (("ours", won), ("theirs", file)):
        assert run_command("replay", run, "--at", 9, "--png", tmp_path / name, "--lang", "ru")[0] == 0
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


@pytest.mark.parametrize(("words", "cause"), [(["--at", 99_999], "no frame after command"), (["--at", -1], "--at")])
def test_a_frame_that_is_not_there_is_refused(won, tmp_path, words, cause):
    status, result = run_command("replay", won, "--png", tmp_path / "frame.png", *words)
    assert (status, cause in result.stderr, (tmp_path / "frame.png").exists()) == (2, True, False)


def test_taking_over_makes_a_practice_run_and_leaves_the_old_one(won, tmp_path):
    before, taken = won.read_bytes(), tmp_path / "taken.run"
    with closing(GameSession.from_moment_of(won, 7, record=taken)) as table:
        table.apply(table.choices()[-1])
    status, report = verify(taken, "--film")
    assert (status, report["commands"], report["taken_over"], report["practice"]) == (0, 8, True, True)
    assert won.read_bytes() == before


def test_an_earlier_save_is_reported_and_the_latest_is_not(won, tmp_path):
    with closing(GameSession.from_moment_of(won, 0)) as table:
        setup = table.seed, table.options
    with closing(GameSession.begin(rules_with(), *setup, tmp_path / "game.run", Origin("person"))) as table:
        table.save(tmp_path / "game.save")
    for name, is_loaded in (("game.run", False), ("game-2.run", True)):
        with closing(GameSession.load(tmp_path / "game.save")) as table:
            table.apply(table.choices()[0])
        assert verify(tmp_path / name)[1]["loaded"] == is_loaded


def test_a_bots_run_says_so(tmp_path):
    run_command("sim", "--seeds", "1", "--bot", "random", "--max-commands", 3, "--record", tmp_path)
    assert verify(tmp_path / "1.run")[1]["bot"]


def test_splits_are_written_as_livesplit_reads_them(won, tmp_path):
    run = read_run(won)
    slow = [replace(one, ms=3_723_004) if isinstance(one, Played) else one for one in run.records]
    (tmp_path / "slow.run").write_bytes(forged_run(run.header, slow))
    assert run_command("splits", tmp_path / "slow.run", tmp_path / "out.lss", "--lang", "en")[0] == 0
    segments = ElementTree.parse(tmp_path / "out.lss").findall("Segments/Segment")
    read = [
        [one.findtext(path) for path in ("Name", "SplitTimes/SplitTime/RealTime", "BestSegmentTime/RealTime")]
        for one in segments
    ]
    rooms = [row for row in read if row[0].startswith("-")]
    assert rooms[0][2] == rooms[0][1] == "01:02:03.0040000"
    assert read[len(rooms) :] == [
        ["The Toll Fort", "01:02:03.0040000", "00:00:00.0000000"],
        ["Victory", "01:02:03.0040000", "00:00:00.0000000"],
    ]


def test_a_run_can_be_read_by_the_docs_alone(won, tmp_path, monkeypatch, capsys, request):
    page = (request.config.rootpath / "docs" / "files.md").read_text("utf-8")
    shutil.copy(won, tmp_path / "game.run")
    monkeypatch.chdir(tmp_path)
    exec(page.split("```python\n")[1].split("```")[0], {})
    with closing(GameSession.load(won)) as table:
        assert capsys.readouterr().out.split() == [
            str(stats_of(read_run(won).outline).commands),
            "won",
            str(table.view().day),
        ]
