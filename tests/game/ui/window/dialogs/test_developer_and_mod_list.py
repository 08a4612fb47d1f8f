"""The list of mods, and the developer mode."""

from functools import reduce

import pytest
from click.testing import CliRunner
from staged import click, press, shown

from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from game.cli import commands
from game.session import developer_tools as workshop
from game.tools.new_mods import starters
from game.ui.window.app import at_title
from game.ui.window.games import begin_game


def install(home, name, *, code=None, tile=None):
    (folder := home / "mods" / name / "book").mkdir(parents=True, exist_ok=True)
    (folder.parent / "pack.toml").write_text(f'id = "{name}"\nversion = "1"\n' + 'code = "mod.py"\n' * bool(code))
    if code:
        (folder.parent / "mod.py").write_text(code)
    if tile:
        (folder / "tent.toml").write_text(f'[tiles.tent]\nname.en = "{tile}"\n')


def open_mods(shell):
    press(shell, "f10")
    click(shell, "Mods")


@pytest.fixture
def developer(home):
    shell = at_title((), "en", is_developer=True)
    begin_game(shell, "1", {"adventure": "toll_fort"})
    yield shell
    shell.close_game()


def test_a_mod_with_code_runs_only_after_a_yes_and_then_verify_loads_it_too(shell, home):
    ran = home / "ran"
    install(home, "a_program", code=f"def setup(registry):\n    open({str(ran)!r}, 'w').close()\n")
    open_mods(shell)
    click(shell, "a_program")
    press(shell, "return")
    assert not ran.exists()
    click(shell, "a_program")
    click(shell, "Yes")
    again = at_title()
    begin_game(again, "1", {})
    assert ([pack.id for pack in again.game_session.rules.packs[1:]], ran.exists()) == (["a_program"], True)
    assert CliRunner().invoke(commands, ["verify", str(again.game_session.run_file)]).exit_code == 0
    again.close_game()


def test_a_mod_that_cannot_be_loaded_is_not_turned_on_and_never_stops_the_start(shell, home):
    install(home, "a_program", code="def setup(registry):\n    pass\n")
    shell.enable(["a_program"])
    install(home, "a_program", code="raise ValueError('spanner')\n")
    again = at_title(language="en")
    assert ("spanner" in shown(again), again.mods) == (True, ())
    press(again, "return")
    again.enable([])
    open_mods(again)
    click(again, "a_program")
    click(again, "Yes")
    assert ("spanner" in shown(again), again.settings.mods) == (True, [])


def test_a_language_that_a_mod_brings_has_the_latin_letters_to_click_on(shell, home):
    install(home, "german")
    (texts := home / "mods" / "german" / "texts").mkdir()
    (texts / "de.po").write_text('msgid "hello"\nmsgstr "Hallo"\n')
    shell.enable(["german"])
    press(shell, "f2", "f2")
    for words in ("New game", "Letters", "z  -", "Done", "Begin the game"):
        click(shell, words)
    assert (shell.language, shell.game_session.seed) == ("de", "z")


def test_without_the_flag_there_is_no_developer_mode(shell):
    press(shell, "f12")
    assert len(shell.stage.screens) == 1


def test_the_inspector_finds_an_entity_by_a_component_and_shows_its_fields(developer):
    press(developer, "f12", "1", *"hero_class dwarf")
    assert "1 of" in shown(developer)
    assert "hero_class 'dwarf'" in shown(developer)


def test_systems_are_listed_in_order_and_timing_them_changes_nothing(developer):
    timings = workshop.timings(developer.game_session)
    press(developer, "x")
    registry = developer.game_session.rules.registry
    assert [one.name for one in timings] == [registry.names[type(system)] for system in registry.systems]
    assert next(one for one in timings if one.name == "base.Walking").events > 1
    assert verify_run(read_run(developer.game_session.run_file), at_title().rules)[1] is None


def test_a_jump_leads_to_a_room_of_another_castle_and_ends_the_recording_whole(developer):
    file = developer.game_session.run_file
    site, room, name = [one for one in workshop.rooms(developer.game_session) if one[0] == "dragon_peak"][5]
    press(developer, "f12", "3", *f"{site}/{room}", "return", "2")
    assert developer.game_session.view().place.args["room"] == name
    assert developer.game_session.run_file not in (file, None)
    assert verify_run(read_run(file), developer.rules)[1] is None


def test_a_reload_brings_new_words_and_a_broken_pack_leaves_the_game_as_it_was(home):
    install(home, "tented", tile="Tent")
    developer = at_title(("tented",), "en", is_developer=True)
    begin_game(developer, "1", {"adventure": "toll_fort"})
    digest, file = developer.game_session.digest(), developer.game_session.run_file
    install(home, "tented", tile="Marquee")
    press(developer, "f12", "4")
    assert developer.catalogue.wording["en"]["tiles.tent.name"] == "Marquee"
    install(home, "tented", tile='"')
    press(developer, "f12", "4")
    assert "cannot be read" in shown(developer)
    press(developer, "return", "escape", "x")
    assert (developer.game_session.run_file, len(read_run(file).played)) == (file, 1)
    assert developer.game_session.digest() != digest
    developer.close_game()


def test_a_saved_file_rebuilds_the_castle_about_the_party_and_a_mistake_waits_to_be_mended(home, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.window.dialogs.developer.WATCH_SECONDS", 0)
    starters.write_mod(tmp_path / "hut", starters.castle("hut", "en", None, {}))
    shell, book = at_title((str(tmp_path / "hut"),), "en", is_developer=True), tmp_path / "hut" / "book" / "hut.toml"
    begin_game(shell, "1", {"adventure": "hut"})
    first_run, written = shell.game_session.run_file, book.read_text("utf-8")

    def saved(*changes):
        book.write_text(reduce(lambda words, change: words.replace(*change), changes, written), "utf-8")
        for chore in shell.stage.before_frame:
            chore()
        return shell.game_session.view()

    before = shell.game_session.view()
    assert saved(("size = [9, 7]", "size = [9, 77]")).map == before.map
    assert "expected 3 to 21, found 77" in shown(shell)
    after = saved(("size = [9, 7]", "size = [15, 15]"), ("attic]", "loft]"), ("doors.attic", "doors.loft"))
    assert ("found 77" in shown(shell), "read again" in shown(shell)) == (False, True)
    assert (after.place, after.party) == (before.place, before.party)
    assert sum(row.count("1") for row in after.map.lit) > 1.5 * sum(row.count("1") for row in before.map.lit)
    press(shell, "x")
    assert shell.game_session.run_file != first_run
    assert verify_run(read_run(shell.game_session.run_file), shell.game_session.rules)[1] is None
    shell.close_game()
