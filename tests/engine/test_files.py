"""Saves and run files, on the toy game."""

import pytest
from msgspec.structs import replace

from engine import LoadError
from engine.errors import WriteError
from engine.files.film import last_view
from engine.files.recording import Recorder, session_at_end
from engine.files.records import Forked, Frame, Keyframe, RulesChanged, framed, read_run
from engine.files.saves import read_save, write_save
from engine.files.sealing import previous_of, write_sealed
from engine.files.verifying import verify_run
from engine.session import Session
from engine.steps import Setup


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
    assert session_at_end(run, toy).moment() == session.moment()
    assert verify_run(run, toy, film=True)[1] is None


def test_the_film_shows_the_game_without_its_rules(toy, file):
    for commands in (0, 5, 205):
        assert recorded(toy, file, commands).view("player") == last_view(read_run(file))


def test_a_run_cut_off_anywhere_keeps_every_whole_command_and_can_be_continued(toy, file):
    recorded(toy, file, 3)
    data, ends = file.read_bytes(), read_run(file).ends[1:]
    for length in range(ends[0], len(data)):
        file.write_bytes(data[:length])
        run = read_run(file)
        assert (len(run.played), run.is_damaged) == (sum(end <= length for end in ends) - 1, False)
        session = session_at_end(run, toy)
        assert Recorder.rejoin(session, file, run).file == file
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
            assert at < data.index(b"opening")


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
    file.write_bytes(b"".join(map(framed, [run.header, *records])))
    assert verify_run(read_run(file), toy, film=True)[1].command == 3


def test_going_on_from_an_earlier_moment_forks_the_run_and_leaves_it_whole(toy, file):
    session = recorded(toy, file, 2)
    earlier = session.moment()
    bet(session, 2)
    whole, loaded = file.read_bytes(), Session.resume(toy, earlier)
    recorder = Recorder.rejoin(loaded, file, read_run(file))
    bet(loaded)
    fork = read_run(recorder.file)
    assert (file.read_bytes(), len(fork.played), Forked() in fork.records) == (whole, 3, True)
    assert verify_run(fork, toy)[1] is None


def test_under_newer_rules_a_run_goes_on_as_a_marked_part(make_rules, file):
    moment = recorded(make_rules(), file, 2).moment()
    session = Session.resume(make_rules(version="2"), moment)
    Recorder.rejoin(session, file, read_run(file))
    bet(session)
    assert isinstance(latest := read_run(file).latest_rules, RulesChanged)
    assert latest.packs[0].version == "2"


def test_a_command_that_cannot_be_recorded_is_undone(toy, file):
    session = recorded(toy, file, 1)
    before = session.moment()
    file.unlink()
    with pytest.raises(WriteError):
        bet(session)
    assert session.moment() == before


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
    write_sealed(file, "save", 99, {})
    with pytest.raises(LoadError, match="version 99, from a newer game"):
        read_save(file)
