"""The saves and runs of every released format open and play on, today and in a release that has changed much.

If one of these fails, a change has broken players' files: add a migration, a default, or an entry under `renamed`.
"""

import json
import re
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from forging import forged_save

from engine.ecs.store import Key
from engine.errors import PackError
from engine.net.server import Connection
from engine.packs.manifest import open_pack
from engine.storage.runs.reader import RunFile, read_run
from engine.storage.runs.verifying import verify_run
from game import Game, LoadError
from game.bots.playing import play_on
from game.bots.random_bot import RandomBot
from game.cli import commands
from game.client.settings import read_settings
from game.net.host import Host
from game.net.hosted_game import HostedGame
from game.net.messages import VERSION
from game.session.folders import data_folder
from game.session.game_session import GameSession, rules_with
from game.ui.window.app import at_title
from game.ui.window.games import replay_of
from scripts.keep_formats import GAMES, KEPT, SETTINGS, SITTERS, facts_of


@pytest.fixture(params=sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def kept(request, tmp_path):
    """A copy, as playing on writes to the run."""
    folder = shutil.copytree(request.param, tmp_path / "kept")
    return folder, json.loads((folder / "kept.json").read_bytes())


def play_more(table, commands=20):
    list(play_on(table, RandomBot("on"), goal := table.commands + commands))
    return table.commands == goal or table.outcome is not None


@pytest.mark.parametrize("suffix", [".save", ".run"])
@pytest.mark.parametrize("name", GAMES)
def test_it_opens_where_it_was_and_plays_on_in_its_run(kept, name, suffix):
    folder, promised = kept
    with closing(GameSession.load(folder / (name + suffix), GAMES[name][1])) as table:
        assert (facts_of(table), table.run_file) == (promised["games"][name], folder / f"{name}.run")
        assert play_more(table)
        digest, rules = table.digest(), table.rules
    with Game.load(folder / f"{name}.run", GAMES[name][1]) as game:
        assert game.digest() == digest
    if suffix == ".save" and (run := read_run(folder / f"{name}.run")).header.fingerprint == rules.fingerprint:
        assert verify_run(run, rules)[1] is None


def test_its_settings_hold_and_its_table_is_resumed_with_everybody_in_their_seats(kept, monkeypatch):
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(home := kept[0] / "home"))
    assert {name: getattr(read_settings(home, pytest.fail), name) for name in SETTINGS} == SETTINGS
    with closing(HostedGame.latest(None, {}, ())) as hosted_game:
        host, line = Host(hosted_game), Connection(hosted_game.table_file.secret)
        host.receive(
            line, json.dumps({"say": "hello", "version": VERSION, "name": "Boris", "token": "the token of Boris"})
        )
        update = json.loads(host.next_message(line))
        assert {seat["seat"]: seat["name"] for seat in update["company"]["seats"]} == SITTERS
        assert (update["view"]["seat"], update["view"]["prompt"]["kind"]) == ("player2", "rolling")
        assert play_more(hosted_game.game_session)


@pytest.mark.parametrize("name", GAMES)
def test_it_is_watched_without_its_mods(kept, name):
    folder, promised = kept
    shell, facts = at_title(language="ru"), promised["games"][name]
    shell.stage.open(replay := replay_of(shell, folder / f"{name}.run"))
    replay.jump(facts["commands"])
    assert (replay.view.day, len(replay.view.panels)) == (facts["day"], facts["panels"])
    assert not re.search(r"[a-z]+\.[a-z_]+", shell.stage.draw().text())


def test_every_component_and_id_that_an_old_save_may_hold_is_still_known(kept):
    rules, (_, promised) = rules_with(), kept
    assert set(promised["components"]) <= {layout.label.name for layout in rules.registry.layouts.values()}
    for collection, ids in promised["ids"].items():
        assert set(ids) <= {*rules.content.checked[collection], *rules.renamed.get(collection, ())}


def edit(file, *pairs):
    words = file.read_text("utf-8")
    for pattern, new in pairs:
        words = re.sub(pattern, new, words, flags=re.M)
    file.write_text(words, "utf-8")


def test_a_later_release_with_new_rules_renamed_content_and_a_migrated_component(kept, tmp_path, monkeypatch):
    folder, promised = kept
    with closing(GameSession.load(folder / "mod.save", GAMES["mod"][1])) as table:
        view = table.view()
        days_fed = [row.gauge[0] for row in view.panels[0].rows]
    card, item = view.battle.hazards[0].look.ids[0], next(one.kind for one in view.party[0].items if one.worn)
    base = shutil.copytree(data_folder() / "base", tmp_path / "base")
    for file in (*base.rglob("*.toml"), *base.rglob("*.po")):
        edit(file, (rf"(?<![\w ])({card}|{item})\b|\b({card}|{item})(?= = )", r"\g<0>_anew"))
    renamed = f'renamed = {{ hazards.{card} = "{card}_anew", items.{item} = "{item}_anew" }}'
    edit(base / "pack.toml", (r'^version = ".*"', f'version = "1000"\n{renamed}'))
    hunger = shutil.copytree(data_folder() / "mods" / "hunger", tmp_path / "hunger")
    edit(hunger / "pack.toml", (r'^version = ".*"', 'version = "1000"'))
    edit(
        hunger / "hunger.py",
        (r'"hunger.Fed"', '"hunger.Fed", version=2, migrations={1: lambda old: {"left": old["days"]}}'),
        (r"    days: int", "    left: int\n    meals: int = 0"),
        (r"fed\.days", "fed.left"),
    )
    monkeypatch.setattr("game.session.game_session.base_pack", lambda: open_pack(base))
    monkeypatch.setattr("game.session.game_session.installed_without_code", lambda name: open_pack(tmp_path / name))
    for file in shutil.copytree(data_folder() / "mods" / "skomorokh", tmp_path / "skomorokh").glob("*.toml"):
        edit(file, (f'"{item}"', f'"{item}_anew"'))

    with closing(GameSession.load(folder / "mod.save", [hunger])) as table:
        view = table.view()
        assert (facts_of(table), [row.gauge[0] for row in view.panels[0].rows]) == (promised["games"]["mod"], days_fed)
        assert view.battle.hazards[0].look.ids[0] == f"{card}_anew"
        assert f"{item}_anew" in [one.kind for one in view.party[0].items]
        assert not table.session.world.having(Key(f"hazards:{card}"))
        assert play_more(table)
        digest = table.digest()
        shutil.copy(folder / "mod.run", folder / "killed.run")
    assert [part.packs[0].version for part in RunFile(folder / "mod.run").outline.summary.changes] == ["1000"]
    for name in ("mod.run", "killed.run"):
        with Game.load(folder / name, [hunger]) as game:
            assert game.digest() == digest
    assert CliRunner().invoke(commands, ["verify", str(folder / "mod.run"), "--mod", str(hunger)]).exit_code == 3


def components(stored, name):
    return [parts[name] for _, parts in stored["moment"]["world"]["entities"] if name in parts]


def changed_since(kept, name, change):
    save = kept[0] / f"{name}.save"
    save.write_bytes(forged_save(save.read_bytes(), lambda stored: (change(stored), stored.update(fingerprint="old"))))
    return closing(GameSession.load(save))


def test_a_field_that_a_component_has_gained_takes_its_default(kept):
    with changed_since(kept, "battle", lambda stored: components(stored, "base.Party")[0].pop("buried")) as table:
        assert facts_of(table) == kept[1]["games"]["battle"]


def test_a_save_from_before_the_game_had_its_options_plays_on(kept):
    with changed_since(kept, "scene", lambda stored: components(stored, "engine.Setup")[0].update(options=[])) as table:
        assert play_more(table, 60)


def test_a_scene_whose_choices_have_left_the_book_reads_on(kept):
    change = {"cursor": [99]}
    with changed_since(kept, "scene", lambda stored: components(stored, "engine.Scene")[-1].update(change)) as table:
        assert (table.run_file, play_more(table)) == (kept[0] / "scene.run", True)


def test_a_scene_whose_passage_has_left_the_book_is_named(kept):
    with pytest.raises(LoadError, match=r"'torn\.out', which is not among the passages.*renamed"):
        changed_since(kept, "scene", lambda stored: components(stored, "engine.Scene")[-1].update(passage="torn.out"))


def test_an_id_that_is_gone_with_nothing_in_its_place_is_named(kept):
    with pytest.raises(LoadError, match="'gone', which is not among the items"):
        changed_since(kept, "battle", lambda stored: components(stored, "base.Item")[0].update(kind="gone"))


@pytest.mark.parametrize(
    ("renamed", "mistake"),
    [
        ("items.old = 'none'", "there is no 'none'"),
        ("items.dagger = 'dagger'", "still there"),
        ("tunes.a = 'b'", "only"),
    ],
)
def test_a_renaming_that_cannot_be_is_a_mistake_in_the_pack(tmp_path, renamed, mistake):
    (tmp_path / "pack.toml").write_text(f"id = 'renamer'\nversion = '1'\nrenamed.{renamed}")
    with pytest.raises(PackError, match=mistake):
        rules_with([tmp_path])
