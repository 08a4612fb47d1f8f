"""Damage, a full disk, a read-only folder, a second copy of the game, and files from a newer one."""

import errno
import json
import os
import pathlib
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from forging import forged_run, forged_save
from msgspec.structs import replace

from engine.errors import PackError, WriteError
from engine.storage.runs.reader import RunFile, read_run
from engine.storage.runs.verifying import verify_run
from engine.window.input import Press
from game import Game, LoadError
from game.cli import commands
from game.session.game_session import GameSession, rules_with
from game.ui.window.app import at_title
from game.ui.window.games import begin_game, open_game
from game.ui.window.title.saved_games import SavedGames
from scripts.kills import kill_and_resume

HOLD = "import sys; from game import Game; game = Game.load(sys.argv[1]); print('open', flush=True); input()"
PLAY_ONE = HOLD + "; game.apply(game.choices()[0]); game.close()"


def everything_in(home):
    return {file: file.read_bytes() for file in home.rglob("*") if file.is_file() and "cache" not in file.parts}


def read(shell):
    return " ".join(shell.stage.draw().text().replace("│", " ").split())


def spoil(file, at, filling=b"\0" * 64):
    data = file.read_bytes()
    file.write_bytes(data[:at] + filling + data[at + len(filling) :])


def recover(file):
    with closing(GameSession.load(file, recover=True)) as table:
        return table.digest(), [notice.id.removeprefix("files.") for notice in table.notices]


@pytest.fixture
def shell(home):
    shell = at_title(language="en")
    yield shell
    shell.close_game()


def test_a_killed_game_resumes_at_its_last_finished_command(tmp_path):
    assert sum(kill_and_resume(tmp_path, kills=2, seed=1).values()) == 2


@pytest.mark.parametrize("filling", [b"\0" * 512, bytes(range(256))], ids=["zeros", "garbage"])
@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_damaged_save_is_taken_from_its_run_and_left_as_it_is(shelved, home, filling, share):
    _, (_, save), digests = shelved
    spoil(save, int(share * save.stat().st_size), filling)
    before = everything_in(home)
    with pytest.raises(LoadError, match="damaged"):
        Game.load(save)
    assert (recover(save), everything_in(home)) == ((digests[8], ["save_from_run"]), before)


def test_without_its_run_a_damaged_save_falls_back_on_the_one_before(shelved):
    run, (earlier, save), digests = shelved
    run.unlink()
    save.write_bytes(b"")
    assert recover(save) == (digests[4], ["save_from_earlier"])
    earlier.write_bytes(b"")
    with pytest.raises(LoadError, match="damaged"):
        recover(save)


def test_a_save_of_any_name_falls_back_on_its_run_or_its_previous_one(tmp_path):
    save, digests = tmp_path / "my.save", []
    with Game.new("5", adventure="toll_fort", record=tmp_path / "my.run") as game:
        for number in range(3):
            game.apply(game.choices()[0])
            digests.append(game.digest())
            if number < 2:
                game.save(save)
    spoil(save, 5000)
    assert recover(save) == (digests[1], ["save_from_run"])
    spoil(save, 0)
    assert recover(save) == (digests[2], ["save_from_run_end"])
    (tmp_path / "my.run").unlink()
    assert recover(save) == (digests[0], ["save_from_earlier"])


def test_damage_in_the_middle_of_a_run_is_noticed_and_the_latest_whole_state_is_opened(shelved):
    run, _, digests = shelved
    ends = read_run(run).ends
    spoil(run, ends[6] + 20)
    with pytest.raises(LoadError, match="damaged before command 12"):
        Game.load(run)
    assert recover(run) == (digests[12], ["damaged_earlier"])
    spoil(run, ends[12] + 200)
    assert recover(run) == (digests[6], ["damaged_run"])
    damaged = run.read_bytes()
    with closing(GameSession.load(run, recover=True)) as table:
        table.apply(table.choices()[0])
        fork = read_run(table.run_file)
    assert (run.read_bytes(), len(fork.played), verify_run(fork, rules_with(), film=True)[1]) == (damaged, 7, None)


@pytest.mark.parametrize(("language", "words"), [("en", "This save is damaged"), ("ru", "Это сохранение повреждено")])
def test_the_window_and_the_text_mode_say_that_they_fell_back(shelved, shell, typed, language, words):
    spoil(save := shelved[1][1], 3000)
    shell.language = language
    open_game(shell, save)
    assert (words in read(shell), words in typed(load=save, language=language)) == (True, True)


def test_one_broken_file_leaves_the_title_the_other_saves_and_a_new_game(shelved, home, shell):
    for name in ("saves/broken.save", "runs/broken.run"):
        (home / name).write_bytes(b"\xc1" * 999)
    assert "Continue" in read(shell)
    shell.stage.open(SavedGames(shell))
    place = shell.phrase(GameSession.load(shelved[1][0]).view().place)
    for words in ("broken.save cannot be read", "broken.run cannot be read", f"Save: {place}, day 1"):
        assert words in read(shell)
    open_game(shell, shelved[1][0])
    assert shell.game_session.digest() == shelved[2][4]
    begin_game(shell, "6", {"preset": "quick"})
    assert shell.game_session.seed == "6"


def test_the_game_shows_where_its_files_are(home, shell, typed):
    shell.stage.open(SavedGames(shell))
    assert str(home) in read(shell).replace(" ", "")
    assert str(home) in typed("2")


@pytest.fixture(params=["full disk", "read-only folder"])
def no_writing(request):
    """Gives a function that stops all writing. A full disk takes the first bytes, so that there is some to undo."""
    real_open = pathlib.Path.open

    class Full:
        def __init__(self, stream):
            self.stream = stream

        def __enter__(self):
            return self

        def __exit__(self, *_error):
            self.stream.close()

        def __getattr__(self, name):
            return getattr(self.stream, name)

        def write(self, data):
            self.stream.write(data[:10])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def opened(file, mode="r", *arguments, **named):
        if mode in ("r", "rb"):
            return real_open(file, mode, *arguments, **named)
        if request.param == "full disk":
            return Full(real_open(file, mode, *arguments, **named))
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    with pytest.MonkeyPatch.context() as patch:
        yield lambda: patch.setattr(pathlib.Path, "open", opened) or patch


def test_when_nothing_can_be_written_nothing_is_harmed_and_the_game_goes_on_later(shelved, home, no_writing):
    run, saves, digests = shelved
    before = everything_in(home)
    with Game.load(run) as game, Game.load(saves[0]) as earlier:
        patch = no_writing()
        for write in (
            lambda: game.save(saves[1]),
            *(lambda one=one: one.apply(one.choices()[0]) for one in (game, earlier)),
        ):
            with pytest.raises(WriteError, match=r"No space left|Read-only"):
                write()
        assert (game.digest(), earlier.digest(), everything_in(home)) == (digests[12], digests[4], before)
        patch.undo()
        game.apply(game.choices()[0])
    assert (len(read_run(run).played), verify_run(read_run(run), rules_with(), film=True)[1]) == (13, None)


def test_when_nothing_can_be_written_the_player_may_go_on_unrecorded(shelved, shell, typed, no_writing):
    open_game(shell, shelved[0])
    no_writing()
    controller, command = shell.stage.screens[-1].controller, shell.game_session.choices()[0]
    controller.apply(command)
    assert ("could not be written" in read(shell), shell.game_session.commands) == (True, 12)
    for key in ("down", "return"):
        shell.stage.receive(Press(key))
    controller.apply(command)
    assert (shell.game_session.commands, shell.game_session.run_file) == (13, None)
    assert "could not be written" in typed("1", "0", "save", load=shelved[0])


def test_a_second_copy_is_told_and_goes_on_in_a_file_of_its_own(shelved, shell, typed, other_process):
    run = shelved[0]
    with closing(GameSession.load(run)) as table:
        save = shell.save_library.save(table)
    first = other_process(PLAY_ONE, save)
    assert "open in another copy" in typed(load=save)
    with pytest.warns(UserWarning, match="another copy"):
        Game.load(run).close()
    with pytest.raises(WriteError, match="another copy of the game is recording"):
        Game.new("1", record=run)
    open_game(shell, save)
    assert "open in another copy" in read(shell)
    before = run.read_bytes()
    shell.game_session.apply(shell.game_session.choices()[-1])
    assert run.read_bytes() == before
    first.communicate(b"\n")
    for file, forks in ((run, ()), (shell.game_session.run_file, ("loaded",))):
        summary = (whole := read_run(file)).outline.summary
        assert (summary.commands, summary.forks, verify_run(whole, shell.rules)[1]) == (13, forks, None)


def test_a_killed_copy_leaves_no_lock(shelved, other_process):
    first = other_process(HOLD, shelved[0])
    assert recover(shelved[0])[1] == ["in_use"]
    first.kill()
    first.wait()
    assert recover(shelved[0])[1] == []


def newer_rules(stored):
    stored["packs"][0]["version"] = "99"


@pytest.mark.parametrize("change", [lambda stored: stored.update(version=99, other=[1]), newer_rules])
def test_a_newer_save_is_refused_by_name_with_no_falling_back(shelved, home, shell, change):
    save = shelved[1][1]
    save.write_bytes(forged_save(save.read_bytes(), change))
    before = everything_in(home)
    open_game(shell, save)
    assert (shell.game_session, "version 99, from a newer game" in read(shell)) == (None, True)
    result = CliRunner().invoke(commands, ["play", "--text", "--load", str(save)])
    assert (result.exit_code, save.name in result.stderr, "version 99" in result.stderr) == (2, True, True)
    assert everything_in(home) == before


def test_a_newer_run_is_refused_by_name_and_neither_it_nor_a_newer_save_is_written_over(shelved, home):
    run, (whole_save, save), _ = shelved
    old = read_run(run)
    run.write_bytes(forged_run(replace(old.header, version=99), old.records))
    save.write_bytes(forged_save(save.read_bytes(), lambda stored: stored.update(version=99)))
    before = everything_in(home)
    for words in (["verify"], ["replay", "--png", str(home / "a.png")], ["play", "--text", "--load"]):
        result = CliRunner().invoke(commands, [*words, str(run)])
        assert (result.exit_code, "version 99, from a newer game" in result.stderr) == (2, True)
    with Game.load(whole_save) as game:
        game.apply(game.choices()[0])
        for write in (lambda: game.save(save), lambda: Game.new("1", record=run)):
            with pytest.raises(WriteError, match="version 99"):
                write()
    assert everything_in(home) == before


def test_newer_settings_are_named_and_never_written_over(home):
    (file := home / "settings.json").write_text(written := json.dumps({"version": 2, "music": {"volume": 3}}))
    shell = at_title(language="en")
    assert "format version 2, from a newer game" in read(shell)
    shell.switch("music")
    assert (shell.settings.music, file.read_text()) == (False, written)


def test_a_newer_pack_is_refused_by_name(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "later"\nversion = "1"\nformat = 2\nsomething = "new"')
    with pytest.raises(
        PackError, match=r"pack.toml:3: format: this pack is of format version 2, for a newer game; [^\n]*$"
    ):
        rules_with([tmp_path])


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes among its files")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.save")
    for open_it in (Game.load, RunFile):
        with pytest.raises(LoadError, match="not a file"):
            open_it(tmp_path / "a.save")
