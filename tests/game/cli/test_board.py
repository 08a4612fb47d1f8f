"""`board` and `verify` on a folder of runs from several people."""

from html.parser import HTMLParser

import pytest
from forging import forged_run, retimed
from msgspec.structs import replace
from wins import TOLL_FORT, record, win

from engine.storage.runs.records import Played

HOSTILE = '<script>alert("&")</script>\x1b[31m'


@pytest.fixture
def folder(tmp_path):
    folder, long, short = tmp_path / "runs", win(), win(is_short=True)
    (folder / "club").mkdir(parents=True)
    lied = [replace(one, hash=b"12345678") if isinstance(one, Played) else one for one in long.records]
    files = {
        "anna.run": retimed(long, 1000, runner="Anna", runner_key="a"),
        "club/boris.run": retimed(short, 4000, runner=HOSTILE, runner_key="b"),
        "vera.run": retimed(win("13"), 10, runner="Vera", runner_key="c"),
        "vera2.run": retimed(win("13"), 10, runner="Vera", runner_key="c"),
        "practice.run": retimed(long, 1, is_practice=True),
        "bot.run": forged_run(long.header, long.records),
        "lie.run": forged_run(long.header, lied),
        "notes.txt": b"not a run",
        "other_rules.run": forged_run(replace(long.header, fingerprint="0"), long.records),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    record(folder / "unfinished.run", "12", TOLL_FORT, [long.played[0].command])
    return folder


def by_name(lines):
    return {line["file"].replace("\\", "/").rpartition("/")[2]: line for line in lines}


@pytest.mark.parametrize("jobs", [1, 2])
def test_wins_are_ranked_by_time_by_commands_and_on_their_seed(run, folder, jobs):
    assert 1000 * len(win().played) < 4000 * len(win(is_short=True).played)
    result = run("board", folder, "--json", "--jobs", jobs)
    ranked = [(name, line["rank"], line["seed_rank"]) for name, line in by_name(result.lines).items() if line["rank"]]
    assert (result.exit_code, ranked) == (0, [("vera.run", 1, 1), ("anna.run", 2, 1), ("boris.run", 3, 2)])
    anna, boris = (by_name(result.lines)[name] for name in ("anna.run", "boris.run"))
    assert (anna["ms"], anna["category"]["goal"]) == (1000 * anna["commands"], "toll_fort")
    assert boris["commands_rank"] == 1


def test_every_other_file_is_a_row_with_its_cause(run, folder):
    lines = by_name(run("board", folder, "--json", "--jobs", 1).lines)
    causes = {
        "vera2.run": "the same game as vera.run",
        "practice.run": "seen before",
        "bot.run": "played by a program",
        "lie.run": "not valid at command 1",
        "notes.txt": "cannot be verified",
        "other_rules.run": "rule data",
        "unfinished.run": "unfinished",
    }
    assert {name for name, line in lines.items() if line["rank"] is None} == causes.keys()
    assert [name for name, cause in causes.items() if cause not in lines[name]["reason"]] == []


def test_times_in_the_same_tenth_share_a_rank(run, tmp_path):
    long = win()
    for name, ms in (("a", 50_010), ("b", 50_090), ("c", 50_100)):
        records = [replace(one, ms=ms) if isinstance(one, Played) else one for one in long.records]
        header = replace(long.header, origin=replace(long.header.origin, player="person"))
        (tmp_path / f"{name}.run").write_bytes(forged_run(header, records))
    assert [line["rank"] for line in run("board", tmp_path, "--json", "--jobs", 1).lines] == [1, 1, 3]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_stay_text_on_the_page_and_in_the_terminal(run, folder, language):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.add(tag)
            assert {name for name, _ in attrs}.isdisjoint({"src", "href"})

        def handle_data(self, data):
            words.append(data)

    tags, words, page = set(), [], folder / "board.html"
    for _ in range(2):
        result = run("board", folder, "--html", page, "--lang", language, "--jobs", 1)
    Page().feed(written := page.read_text("utf-8"))
    assert "script" not in tags
    assert HOSTILE.replace("\x1b", "?") in words
    assert "club/boris.run" in words
    assert not [leak for leak in (str(folder.parent), "board.html", "\x1b") if leak in written + result.stdout]


def test_verify_takes_a_folder_and_says_whose_each_run_is(run, folder):
    (folder / "anna.run").write_bytes(retimed(win(), 1000, runner="Anna", runner_key="a", time=86_400_000 + 61_000))
    result = run("verify", folder, "--json", "--jobs", 1)
    lines = by_name(result.lines)
    assert (result.exit_code, "notes.txt" in lines, len(lines)) == (3, False, 9)
    told = [lines["anna.run"][key] for key in ("seed", "code", "runner", "began", "resumed", "ranked")]
    assert told == ["12", "EL:12:adventure:adventure=toll_fort", "Anna", "1970-01-02T00:01:01Z", 0, True]
    assert [lines[name]["ranked"] for name in ("bot.run", "lie.run", "practice.run")] == [False] * 3


def test_a_folder_with_no_run_is_refused_by_verify(run, tmp_path):
    result = run("verify", tmp_path)
    assert (result.exit_code, "holds no .run file" in result.stderr) == (2, True)
