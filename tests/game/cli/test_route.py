"""`route`, and a replay as a GIF."""

from contextlib import closing

import pytest
from forging import retimed
from PIL import Image, ImageChops
from wins import TOLL_FORT, win

from engine.storage.runs.records import Origin
from game.bots import make_bot
from game.bots.playing import play_on
from game.session.game_session import GameSession, rules_with


@pytest.fixture
def long(tmp_path):
    (file := tmp_path / "long.run").write_bytes(retimed(win(), 1000))
    return file


@pytest.fixture
def short(tmp_path):
    (file := tmp_path / "short.run").write_bytes(retimed(win(is_short=True), 3000))
    return file


def test_a_route_has_each_command_with_its_time(run, long):
    lines = run("route", long, "--json").lines
    assert [(line["n"], line["ms"], line["command"]) for line in lines] == [
        (n, 1000 * n, played.command) for n, played in enumerate(win().played, 1)
    ]
    assert lines[-1]["label"] == "Take the seal"


@pytest.mark.parametrize("options", [{"preset": "saga"}, {"adventure": "ogre_court", "battles": "field"}])
def test_a_label_tells_its_command_from_all_others_that_were_offered(run, tmp_path, options):
    file, rivals = tmp_path / "game.run", []
    with closing(GameSession.begin(rules_with(), "5", options, file)) as game_session:
        say = game_session.rules.catalogue.render
        plays = play_on(game_session, make_bot("careful", "5", game_session.rules.content), 120)
        while game_session.outcome is None and game_session.commands < 120:
            rivals.append([(one.command, say(one.label, "en").lower()) for one in game_session.view().prompt.choices])
            next(plays)
    for line, offered in zip(run("route", file, "--json").lines, rivals, strict=True):
        command, label = line["command"], line["label"].lower()
        assert '"do"' not in label
        if "x" in command:
            assert f"{command['x']}, {command['y']}" in label
        else:
            assert all(words in label for other, words in offered if other == command)
        if command["do"] == "buy":
            assert command["count"] == 1 or str(command["count"]) in label


def test_two_runs_show_where_they_part_and_who_gains(run, long, short):
    ours, theirs = ([one.command for one in won.played] for won in (win(), win(is_short=True)))
    shared = next(at for at, command in enumerate(theirs) if command != ours[at])
    lines = run("route", long, short, "--json").lines
    assert [line["parted"] for line in lines] == [False] * shared + [True] * (len(ours) - shared)
    assert lines[-1]["lead"] == {"ms": 3000 * len(theirs) - 1000 * len(ours), "commands": len(theirs) - len(ours)}
    told = run("route", long, short).stdout
    assert f"They part at command {shared + 1}" in told
    assert next(line for line in told.splitlines() if line.startswith("In all")).endswith(
        f"B {len(ours) - len(theirs)}"
    )
    assert "never part" in run("route", long, long).stdout


def test_a_hidden_seed_is_not_given_away(run, tmp_path):
    file = tmp_path / "game.run"
    with closing(
        GameSession.begin(rules_with(), "secret", TOLL_FORT, file, Origin("person", "random"))
    ) as game_session:
        game_session.apply({"do": "explore"})
    for command in (["route", file], ["verify", file], ["verify", file, "--json"], ["board", tmp_path, "--json"]):
        assert "secret" not in run(*command).stdout


def test_a_gif_ends_on_the_picture_of_its_last_command(run, long, tmp_path):
    gif, png = tmp_path / "a.gif", tmp_path / "a.png"
    assert run("replay", long, "--gif", gif, "--from", 8, "--to", 10).exit_code == 0
    assert run("replay", long, "--gif", png.with_suffix(".gif2"), "--from", 10, "--to", 10).exit_code == 0
    with Image.open(gif) as film, Image.open(png.with_suffix(".gif2")) as still:
        first = film.convert("RGB")
        film.seek(film.n_frames - 1)
        assert (film.n_frames >= 3, still.n_frames, film.info["loop"]) == (True, 1, 0)

        def unlike(picture):
            return sum(
                ImageChops.difference(picture.convert("RGB"), still.convert("RGB")).convert("L").histogram()[48:]
            )

        assert unlike(film) * 10 < unlike(first)


@pytest.mark.parametrize("wrong", [["--to", 9999], ["--from", 9999], ["--from", 5, "--to", 4], ["--png", "x.png"]])
def test_a_gif_of_what_is_not_there_is_refused(run, long, tmp_path, wrong):
    assert run("replay", long, "--gif", tmp_path / "a.gif", *wrong).exit_code == 2
    assert not (tmp_path / "a.gif").exists()
