import shutil
import sys
import zipfile

import pytest

from engine.errors import PackError
from engine.packs.ordering import in_load_order
from game.session.mods import base_pack, find_mod, find_mods, installed_mods


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(tmp_path / "home"))
    (folder := tmp_path / "home" / "mods").mkdir(parents=True)
    return folder


def mod(parent, name, rest=""):
    (folder := parent / name).mkdir(parents=True)
    (folder / "pack.toml").write_text(f'id = "{name}"\nversion = "1.9"\n{rest}\n')
    return folder


def order(*names):
    return [pack.manifest.id for pack in in_load_order([base_pack(), *find_mods(names)])]


def test_folders_zips_and_packages_are_listed_and_no_code_runs(shelf, tmp_path, monkeypatch):
    mod(shelf, "plain")
    shutil.make_archive(shelf / "flat", "zip", mod(tmp_path, "flat"))
    shutil.make_archive(shelf / "nested-1.9", "zip", tmp_path, mod(tmp_path, "nested").name)
    package = mod(tmp_path / "site" / "outer_mod", "packaged", 'code = "outer_mod.packaged"')
    (package.parent / "__init__.py").write_text("raise SystemExit")
    (about := tmp_path / "site" / "outer_mod-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: outer-mod\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[enchanted_land.mods]\npackaged = outer_mod.packaged\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert {pack.manifest.id for pack in installed_mods()} >= {"plain", "flat", "nested", "packaged"}
    assert find_mod("packaged").folder == package
    assert find_mod(shelf / "nested-1.9.zip") == find_mod("nested")
    assert "outer_mod" not in sys.modules


def test_a_broken_mod_is_reported_and_hides_no_other(shelf):
    mod(shelf, "sound")
    mod(shelf, "typo", "neds = {}")
    (shelf / "torn.zip").write_bytes(b"PK\3\4")
    zipfile.ZipFile(shelf / "empty.zip", "w").close()
    problems = []
    assert installed_mods(problems)[0].manifest.id == "sound"
    empty, torn, typo = map(str, problems)
    assert "holds no pack.toml" in empty
    assert "cannot be unpacked" in torn
    assert typo.endswith("pack.toml:3: neds: unknown key; did you mean 'needs'?")


def test_mods_load_as_given_unless_their_manifests_say_otherwise(shelf):
    mod(shelf, "plain")
    mod(shelf, "late", 'after = ["plain", "absent"]')
    mod(shelf, "early", 'before = ["plain"]')
    mod(shelf, "needy", 'needs = { plain = "1.2", base = "" }')
    assert order("late", "early") == ["base", "late", "early"]
    assert order("late", "plain", "early") == ["base", "early", "plain", "late"]
    assert order("needy") == ["base", "plain", "needy"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('needs = { absent = "" }', "needs 'absent', which is not in play"),
        ('needs = { coded = "" }', "needs 'coded', which is not in play"),
        ('needs = { other = "1.10" }', "version 1.10 or later, and this is version 1.9"),
        ('needs = { circular = "" }', "the load order is a cycle: mine after circular after mine"),
        ('before = ["base"]', "the load order is a cycle"),
    ],
)
def test_an_order_that_cannot_be_is_told_at_its_line(shelf, line, said):
    mod(shelf, "other")
    mod(shelf, "coded", 'code = "mod.py"')
    mod(shelf, "circular", 'after = ["mine"]')
    mod(shelf, "mine", line)
    with pytest.raises(PackError, match=rf"pack.toml:3: .*{said}"):
        order("mine")
