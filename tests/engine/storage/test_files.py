"""Saves and run files, on the toy game."""

import pytest
from forging import forged_run
from msgspec.structs import replace

from engine import LoadError
from engine.errors import WriteError
from engine.storage.checksummed_file import with_checksum
from engine.storage.opening import session_at
from engine.storage.runs.film_reader import FilmReader, last_view
from engine.storage.runs.framing import framed
from engine.storage.runs.reader import RunFile, read_run
from engine.storage.runs.recording import Recorder, keyframe_after
from engine.storage.runs.records import Forked, Frame, Keyframe, RulesChanged
from engine.storage.runs.verifying import verify_run
from engine.storage.saves import read_save, write_save
from engine.storage.writing import previous_of
from engine.turns.agenda import Setup
from engine.turns.session import Session


def bet(session, times=1):
    for _ in range(times):
        session.apply({"do": "bet", "stake": 1 + session.commands % 3}, "player")
    return session


def recorded(rules, file, commands):
    session = Session.begin(rules, Setup("seed"))
    Recorder.begin(session, file)
    return bet(session, commands)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.run"


def test_a_killed_game_goes_on_from_its_last_keyframe_and_the_tail(toy, file):
    session = recorded(toy, file, 450)
    run = read_run(file)
    assert [record.unpacked().commands for record in run.records if isinstance(record, Keyframe)] == [0, 200, 400]
    assert session_at(RunFile(file), toy, 450).moment() == session.moment()
    assert verify_run(run, toy, film=True)[1] is None


def test_the_film_shows_the_game_without_its_rules(toy, file):
    for commands in (0, 5, 205):
        assert recorded(toy, file, commands).view("player") == last_view(RunFile(file))


def test_a_run_cut_off_anywhere_keeps_every_whole_command_and_can_be_continued(toy, file):
    recorded(toy, file, 3)
    data, ends = file.read_bytes(), read_run(file).ends
    for length in range(ends[0], len(data)):
        file.write_bytes(data[:length])
        run = read_run(file)
        assert (len(run.played), run.is_damaged) == (sum(end <= length for end in ends) - 1, False)
        session = session_at(RunFile(file), toy, 3)
        assert Recorder.rejoin(session, RunFile(file)).file == file
        bet(session)
        assert verify_run(read_run(file), toy, film=True)[1] is None


def test_damage_to_any_byte_of_a_run_is_noticed(toy, file):
    recorded(toy, file, 2)
    data = file.read_bytes()
    for at in range(len(data)):
        file.write_bytes(data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :])
        try:
            assert read_run(file).is_damaged
        except LoadError:
            assert at < data.index(b"keyframe")


@pytest.mark.parametrize(
    "change",
    [
        {"command": {"do": "bet", "stake": 5}},
        {"hash": b"12345678"},
        {"seat": "gm"},
        {"frame": Frame([]).deflated()},
        {"frame": b"junk"},
    ],
)
def test_verifying_names_the_first_command_that_differs(toy, file, change):
    recorded(toy, file, 5)
    run = read_run(file)
    third = run.played[2]
    records = [replace(record, **change) if record is third else record for record in run.records]
    file.write_bytes(forged_run(run.header, records))
    assert verify_run(read_run(file), toy, film=True)[1].command == 3


def test_going_on_from_an_earlier_moment_forks_the_run_and_leaves_it_whole(toy, file):
    session = recorded(toy, file, 2)
    earlier = session.moment()
    bet(session, 2)
    whole, loaded = file.read_bytes(), Session.resume(toy, earlier)
    recorder = Recorder.rejoin(loaded, RunFile(file))
    bet(loaded)
    fork = read_run(recorder.file)
    assert (file.read_bytes(), len(fork.played), Forked() in fork.records) == (whole, 3, True)
    assert verify_run(fork, toy)[1] is None


def test_under_newer_rules_a_run_goes_on_as_a_marked_part(make_rules, file):
    moment = recorded(make_rules(), file, 2).moment()
    session = Session.resume(make_rules(version="2"), moment)
    Recorder.rejoin(session, RunFile(file))
    bet(session)
    assert isinstance(latest := read_run(file).outline.latest_rules, RulesChanged)
    assert latest.packs[0].version == "2"


def test_a_command_that_cannot_be_recorded_is_undone(toy, file, monkeypatch):
    session = recorded(toy, file, 1)
    before = session.moment()
    monkeypatch.setattr("engine.storage.runs.writer.LARGEST_RUN", file.stat().st_size)
    with pytest.raises(WriteError):
        bet(session)
    assert session.moment() == before


def test_a_run_that_is_deleted_in_play_is_written_again(toy, file):
    session = recorded(toy, file, 2)
    file.unlink()
    bet(session)
    run = read_run(file)
    assert (len(run.played), verify_run(run, toy, film=True)[1]) == (3, None)


def test_the_names_of_forks_do_not_grow(toy, file):
    start = recorded(toy, file, 1).moment()
    for number in (2, 3, 4):
        recorder = Recorder.rejoin(again := Session.resume(toy, start), RunFile(file))
        file.write_bytes(file.read_bytes() + b"more")
        bet(again)
        file = recorder.file
        assert file.name == f"game-{number}.run"


def test_any_point_is_reached_by_reading_one_stretch(toy, file):
    session = Session.begin(toy, Setup("seed"))
    Recorder.begin(session, file)
    moments = [(session.digest(), session.view("player"))]
    moments += [(bet(session).digest(), session.view("player")) for _ in range(650)]
    run, data = RunFile(file), file.read_bytes()
    first, second, third, _ = (stop.at for stop in run.outline.summary.stops)
    file.write_bytes(data[:first] + bytes(second - first) + data[second:])
    reel = FilmReader(RunFile(file))
    for at in (650, 201, 400, 401, 399, 600, 601):
        assert (session_at(run, toy, at).digest(), reel.view_at(at)) == moments[at]
    assert (third > second, RunFile(file).is_whole_before_tail()) == (True, False)
    with pytest.raises(LoadError, match="damaged after command 0"):
        reel.view_at(7)


def test_a_keyframe_that_sums_up_another_run_is_damage(toy, file):
    recorded(toy, file, 200)
    *records, last = (run := read_run(file)).records
    lie = replace(last.summed_up(), outcome="won", stops=last.summed_up().stops[:-1])
    file.write_bytes(forged_run(run.header, records) + framed(keyframe_after(lie, last.at, last.frame, last.moment)))
    assert (RunFile(file).outline.summary.outcome, read_run(file).is_damaged) == ("won", True)


def test_a_damaged_save_does_not_take_the_place_of_the_good_one_before_it(toy, file):
    session = Session.begin(toy, Setup("seed"))
    for _ in range(2):
        write_save(file, bet(session), None)
    file.write_bytes(file.read_bytes()[:-1])
    write_save(file, bet(session), None)
    assert [read_save(one).moment.commands for one in (previous_of(file), file)] == [1, 3]


def test_a_save_keeps_the_one_before_it(toy, file):
    session = bet(Session.begin(toy, Setup("seed")))
    write_save(file, session, None)
    write_save(file, bet(session), None)
    assert [read_save(one).moment.commands for one in (previous_of(file), file)] == [1, 2]
    assert Session.resume(toy, read_save(file).moment).moment() == session.moment()


def test_a_crash_while_saving_leaves_the_last_save_whole(toy, file, monkeypatch):
    session = bet(Session.begin(toy, Setup("seed")))
    write_save(file, session, None)

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(WriteError, match="No space"):
        write_save(file, bet(session), None)
    assert read_save(file).moment.commands == 1


def test_damage_to_any_byte_of_a_save_is_noticed(toy, file):
    write_save(file, bet(Session.begin(toy, Setup("seed"))), None)
    data = file.read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]):
            file.write_bytes(damaged)
            with pytest.raises(LoadError):
                read_save(file)


def test_a_save_from_a_newer_game_is_refused_by_name(file):
    file.write_bytes(with_checksum("save", 99, {}))
    with pytest.raises(LoadError, match="version 99, from a newer game"):
        read_save(file)
