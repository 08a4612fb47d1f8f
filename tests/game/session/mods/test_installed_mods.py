"""Mods as people download, unpack and keep them, and the cache that they are unpacked into."""

import shutil
import zipfile

import pytest
from click.testing import CliRunner
from small_game import examined, po, write_pack

from engine.packs import loading
from game import Game
from game.cli import commands
from game.rules.combat.content import Card
from game.session import mods
from game.session.game_session import rules_with
from game.session.mods import find_mod, installed_mods, with_enabled

PATCH = "[change.hazards.kobold]\nac = 2\n[append.hazards.kobold]\nflight = [6]\n"


@pytest.fixture
def shelf(home):
    (folder := home / "mods").mkdir()
    return folder


def manifest(version, name="imps"):
    return f'id = "{name}"\nversion = "{version}"\n'


def zipped(file, files):
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize(("older", "newer"), [("1.0", "1.1"), ("1.10", "2"), ("1.9", "1.10"), ("1.1-beta2", "1.1")])
def test_of_two_versions_the_newer_is_used_with_a_notice(shelf, older, newer):
    for version in (older, newer):
        zipped(shelf / f"imps-{version}.zip", {"pack.toml": manifest(version)})
    assert find_mod("imps").manifest.version == newer
    assert with_enabled((), ["imps"]) == (str(shelf / f"imps-{newer}.zip"),)
    (notice,) = mods.mod_notices(["imps"])
    for language in ("en", "ru"):
        said = rules_with().catalogue.render(notice, language)
        assert said.index(f"imps-{newer}.zip") < said.index(f"imps-{older}.zip")
    assert mods.mod_notices([shelf / f"imps-{older}.zip"]) == mods.mod_notices(["skomorokh"]) == []


def test_a_zip_beside_its_unpacked_folder_is_told_of_only_once_they_differ(shelf):
    zipped(shelf / "imps.zip", files := {"pack.toml": manifest(1), "a.toml": PATCH})
    write_pack(shelf / "imps", files)
    assert mods.mod_notices() == []
    (shelf / "imps" / "a.toml").write_text("")
    assert [(notice.id, notice.args["file"]) for notice in mods.mod_notices()] == [("mods.two_copies", "imps")]


def test_the_player_s_own_mod_comes_before_a_sample_of_any_version(shelf):
    write_pack(shelf / "mine", {"pack.toml": manifest("0.1", "hunger")})
    assert find_mod("hunger").folder == shelf / "mine"


@pytest.mark.parametrize("inner", ["imps-main", "imps-main/src/imps"])
def test_a_pack_is_found_in_the_folders_that_unpacking_wraps_round_it(shelf, tmp_path, inner):
    write_pack(folder := shelf / "imps-main" / inner, {"pack.toml": manifest(1)})
    write_pack(shelf / "imps-main" / "__MACOSX", {"pack.toml": manifest(9)})
    assert [find_mod(name).folder for name in ("imps", "imps-main", shelf / "imps-main")] == [folder] * 3
    assert find_mod(folder / "pack.toml").folder == folder
    assert find_mod(zipped(tmp_path / "a.zip", {f"outer/{inner}/pack.toml": manifest(2)})).manifest.version == "2"


def test_each_mod_of_an_unpacked_bundle_is_listed(shelf):
    for name in ("first", "second"):
        write_pack(shelf / "bundle" / name, {})
    assert [pack.manifest.id for pack in installed_mods()][:2] == ["first", "second"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("imps.rar", "unpack it"), ("imps/pack.toml.txt", "must be named pack.toml"), ("pack.toml", "of their own")],
)
def test_what_was_meant_as_a_mod_is_told_of(shelf, name, advice):
    (shelf / name).parent.mkdir(exist_ok=True)
    (shelf / name).write_text(manifest(1))
    (shelf / "readme.txt").touch()
    installed_mods(problems := [])
    assert [advice in problem.message for problem in problems] == [True]


@pytest.mark.parametrize(
    "leftovers",
    [
        {"a - Copy.toml": PATCH.replace("2", "3"), "pack - Copy.toml": manifest(0)},
        {"a copy 2.toml": PATCH, "a (1).toml": PATCH, "a — копия (2).toml": PATCH, "a 2.toml": PATCH},
        {"a (Ivan's conflicted copy 2020-01-02).toml": PATCH, "a.sync-conflict-20200102-030405-ABCDEFG.toml": PATCH},
        {"a_BACKUP_123.toml": PATCH, "a.bak.toml": PATCH, "Copy of a.toml": PATCH},
        {"texts/en (1).po": po(hello="Stale"), "texts - Copy/en.po": po(hello="Stale")},
        {"ground - Copy.toml": 'tiles.moss.name.en = "old moss"'},
        {"cards (1).csv": "id;XP\nkobold;1\n"},
        {"ruff.toml": "line-length = 100", "docs/pyproject.toml": "[project]\nname = 'docs'"},
        {"build/lib/imps/pack.toml": manifest(0), "build/lib/imps/a.toml": PATCH},
        {"@eaDir/a.toml": "\0", "$RECYCLE.BIN/a.toml": "\0", "._a.toml": "\0", "~$cards.csv": "\0", "a.toml~": "\0"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_leftovers_are_passed_over(tmp_path, leftovers):
    own = {"a.toml": PATCH, "texts/en.po": po(hello="Hi"), "cards.csv": "id;XP\nkobold;5\n"}
    own["ground.toml"] = 'tiles.moss.name.en = "moss"'
    found = examined(tmp_path, write_pack(tmp_path / "imps", own | leftovers))
    kobold = found.content[Card]["kobold"]
    assert (found.problems, kobold.ac, kobold.xp, kobold.flight.count(6)) == ([], 2, 5, 1)
    assert found.wording["en"]["hello"] == "Hi"


@pytest.mark.parametrize("name", ["a 2.toml", "a - Copy.toml", "ruff.toml", "wolves/pack.toml"])
def test_content_that_is_only_named_like_a_leftover_is_read(tmp_path, name):
    found = examined(tmp_path, write_pack(tmp_path / "imps", {"a.toml": PATCH, name: "change.hazards.kobold.xp = 5"}))
    assert (found.problems, found.content[Card]["kobold"].xp) == ([], 5)


def test_files_with_entries_of_their_own_may_share_a_patch(tmp_path):
    patch = "change.hazards.kobold.ac = 2\n"
    files = {"a.toml": patch + 'tiles.moss.name.en = "moss"', "a 2.toml": patch + 'tiles.mud.name.en = "mud"'}
    found = examined(tmp_path, write_pack(tmp_path / "imps", files))
    assert (found.problems, {"moss", "mud"} <= found.content.checked["tiles"].keys()) == ([], True)


def test_a_zip_may_hold_litter_with_names_that_windows_cannot_have(shelf):
    litter = dict.fromkeys(("imps/Icon\r", "imps/pack.toml:Zone.Identifier", "imps/.git/refs/aux"), "")
    assert find_mod(zipped(shelf / "a.zip", {"imps/pack.toml": manifest(1), **litter})).manifest.id == "imps"


def replace_with_a_file(folder):
    shutil.rmtree(folder)
    folder.write_text("")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / "rules" / "a.toml").unlink(),
        lambda folder: (folder / "pack.toml").unlink(),
        lambda folder: (folder / "rules" / "a.toml").write_text(PATCH[:24]),
        lambda folder: (folder / "rules" / "a.toml").write_text(PATCH.replace("2", "3")),
        lambda folder: (folder / "extra.toml").write_text("change.hazards.kobold.xp = 5"),
        replace_with_a_file,
        lambda folder: replace_with_a_file(folder.parents[2]),
    ],
    ids=["missing", "no manifest", "cut short", "stale", "added to", "in the way", "unwritable"],
)
def test_a_zip_loads_whole_whatever_befalls_the_cache(shelf, tmp_path, spoil):
    file = zipped(shelf / "imps.zip", {"pack.toml": manifest(1), "rules/a.toml": PATCH})
    spoil(find_mod(file).folder)
    kobold = examined(tmp_path, find_mod(file)).content[Card]["kobold"]
    assert (kobold.ac, kobold.xp, kobold.flight[-1]) == (2, 70, 6)


def test_an_enabled_zip_outlasts_the_cache_and_a_compiled_file_that_is_cut_short(shelf, home):
    zipped(shelf / "imps.zip", {"pack.toml": manifest(1), "a.toml": PATCH})
    enabled = with_enabled((), ["imps"])
    with Game.new(seed=1, preset="quick", mods=enabled) as game:
        game.save(home / "a.save")
    shutil.rmtree(home / "cache" / "unpacked")
    for file in (home / "cache").glob("packs-*"):
        start = file.read_bytes()[:5000]
        file.unlink()  # It may be a link to the cache of all tests.
        file.write_bytes(start)
    loading._last_compiled.clear()
    assert rules_with(enabled).content[Card]["kobold"].ac == 2
    Game.load(home / "a.save").close()


def test_a_command_tells_of_two_versions_beside_its_output(shelf):
    for version in ("1.0", "1.1"):
        zipped(shelf / f"imps-{version}.zip", {"pack.toml": manifest(version)})
    printed = CliRunner().invoke(commands, ["rules", "--mod", "imps"])
    assert (printed.exit_code, "imps-1.0.zip" in printed.stderr, "imps" in printed.stdout) == (0, True, False)


def test_check_tells_of_every_file_that_is_not_read(tmp_path):
    files = {"a.toml": PATCH, "a (1).toml": PATCH, "b.toml.txt": "", "box.xlsx": "", "notes.txt": ""}
    printed = CliRunner().invoke(commands, ["check", str(write_pack(tmp_path / "imps", files).folder)])
    assert [line.partition(" ")[2] for line in printed.stdout.splitlines()] == [
        "is not read; rename it b.toml",
        "is not read; put a .csv file of it beside it",
    ]
    assert "a (1).toml is not read" in printed.stderr
