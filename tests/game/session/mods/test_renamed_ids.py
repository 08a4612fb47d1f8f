"""A save holds ids of a mod. When one changes, the save is refused by that id, or plays on if `renamed` names it."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from engine.errors import PackError
from engine.packs import loading
from game import Game, LoadError
from game.session.api import worded
from game.session.game_session import GameSession, rules_with

MOD = """
[options.weather]
name.en = "Weather"
values = { drizzly.en = "Drizzle", sunny.en = "Sun" }

[parties.pair]
heroes = [{ class = "warrior", name.en = "Foma" }]

[shops.stall]
name.en = "stall"
stock.mule = 1

[adventures.lodge]
name.en = "the lodge"
about.en = "Low."
levels = [0, 1]
seal_xp = 1
party = "pair"
entrance = "porch"
prologue = "tale.arrival"
twists.sky = ["cloudy"]

[adventures.lodge.rooms.porch]
name.en = "the front step"
text.en = "It creaks."
at = [0, 0]
doors.parlour = "barred"
things.knocker = { name.en = "brass ring", look = "person", scene = "tale.knock", unless.flag = "tale.never" }
chests.coffer = { coins = [1, 1] }

[adventures.lodge.rooms.parlour]
name.en = "the best room"
text.en = "It is warm."
at = [1, 0]
bands.sentry = { hazards.kobold = 1, name.en = "the watch", aggression = 1, as.kobold.name.en = "watchman" }

[tale.arrival]
say.en = "Here at last."
set = "tale.invited"
quest = "errand"
entry.en = "Get inside."
goto = "tale.gossip"

[tale.gossip]
do = [{ rumour.en = "The owner is out." }]
shop = "stall"
goto = "tale.waiting"

[tale.waiting]
choices = [{ en = "Go in", goto = "tale.knock" }, { en = "Look round" }]

[tale.knock]
if = [{ flag = "tale.invited" }, { flag = "lodge.sky.cloudy" }, { present = "sentry" }, { present = "coffer" }]
remove = "sentry"
open = ["porch", "parlour"]
move = "parlour"
settled = "errand"
seal = "lodge"
"""
RENAMES = [
    ("rooms", "lodge.porch", "porch"),
    ("rooms", "lodge.parlour", "parlour"),
    ("bands", "lodge.sentry", "sentry"),
    ("chests", "lodge.coffer", "coffer"),
    ("things", "lodge.knocker", "knocker"),
    ("passages", "tale.knock", "knock"),
    ("passages", "tale.waiting", "waiting"),
    ("passages", "tale.arrival", "arrival"),
    ("passages", "tale.gossip", "gossip"),
    ("flags", "tale.invited", "invited"),
    ("flags", "lodge.sky.cloudy", "cloudy"),
    ("quests", "errand", "errand"),
    ("shops", "stall", "stall"),
    ("parties", "pair", "pair"),
    ("values", "weather.drizzly", "drizzly"),
]
OF_OWNERS = [("adventures", "lodge", "lodge"), ("options", "weather", "weather")]


def write_mod(folder, words=(), manifest="", change=lambda book: book):
    """Each of the words gets a 2 at its end."""
    (folder / "book").mkdir(parents=True, exist_ok=True)
    (folder / "book" / "lodge.toml").write_text(change(with_new(MOD, words)), "utf-8")
    (folder / "pack.toml").write_text(f'id = "lodge_mod"\nversion = "1"\n{manifest}\n', "utf-8")
    return [folder]


def with_new(written, words):
    return re.sub(rf"(?<! the )\b({'|'.join(words)})\b", r"\g<0>2", written) if words else written


def line_for(kind, old, words):
    return f'renamed.{kind}."{old}" = "{with_new(old, words)}"'


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A game that has been to the stall, and waits at the choice before the knock."""
    folder = tmp_path_factory.mktemp("lodge")
    with Game.new(seed=1, adventure="lodge", mods=write_mod(folder / "mod"), record=folder / "a.run") as game:
        game.save(folder / "a@0.save")
        game.apply({"do": "done"})
        game.save(folder / "a@1.save")
    return folder


@pytest.fixture
def save(played, tmp_path):
    return shutil.copytree(played, tmp_path / "played") / "a@1.save"


@pytest.fixture(autouse=True)
def compiled_once_a_book(monkeypatch):
    """Most of these mods differ only in `renamed`, which does not go into compiling."""

    def key_of(packs, _registry):
        return "".join(file.read_text("utf-8") for pack in packs[1:] for file in pack.files(".toml"))

    monkeypatch.setattr(loading, "_cache_key", key_of)
    monkeypatch.setattr("game.session.game_session.load_rules", lambda packs, _cache: loading.load_rules(packs))


def assert_it_plays_to_the_seal(save, mods):
    with Game.load(shutil.copy(save, save.parent.parent), mods) as game:
        game.apply({"do": "choose", "option": 1})
        assert "Brass ring" in [token["name"]["en"] for token in game.view()["map"]["tokens"]]
    with closing(GameSession.load(save, mods)) as table:
        view, log = worded(table.view(), table.rules.catalogue), worded(table.log(), table.rules.catalogue)
        shown = re.findall(r"'en': ['\"](.*?)['\"][,}]", repr([view, log]))
        assert not [words for words in shown if re.search(r"\w\.[a-z]\w*\.\w", words)]
        assert {"Get inside.", "The owner is out.", "Here at last.", "It creaks."} <= {*shown}
        assert table.options.keys() - {"adventure", "preset"} == table.rules.content.checked["options"].keys()
        told = [table.rules.catalogue.render(line.text, "en") for line in table.apply({"do": "choose", "option": 0})]
        assert "It is warm." in told
        assert len(table.view().seals) == 1
        assert sorted(entry.kind for entry in table.view().journal) == ["rumour", "settled"]
        table.save(again := save.with_name("again.save"))
        digest = table.digest()
    with Game.load(again, mods) as game:
        assert game.digest() == digest


@pytest.mark.parametrize(("kind", "forgotten"), [rename[:2] for rename in RENAMES])
def test_one_id_that_is_left_out_of_renamed_is_named(save, tmp_path, kind, forgotten):
    words = [word for _, _, word in RENAMES]
    lines = [line_for(its_kind, old, words) for its_kind, old, _ in RENAMES if old != forgotten]
    with pytest.raises(LoadError, match=rf"'{forgotten}'.*renamed\.{kind}\."):
        Game.load(save, write_mod(tmp_path / "mod", words, "\n".join(lines)))


@pytest.mark.parametrize(("kind", "old", "word"), [RENAMES[0], RENAMES[2], RENAMES[5], *OF_OWNERS])
def test_an_id_that_is_gone_is_refused_by_name_and_plays_on_once_renamed(save, tmp_path, kind, old, word):
    before = {file: file.read_bytes() for file in save.parent.glob("a*")}
    with pytest.raises(LoadError, match=rf"'{old}'.*renamed\.{kind}\."):
        GameSession.load(save, write_mod(tmp_path / "mod", [word]), recover=True)
    assert before == {file: file.read_bytes() for file in save.parent.glob("a*")}
    assert_it_plays_to_the_seal(save, write_mod(tmp_path / "mod", [word], line_for(kind, old, [word])))


def test_all_are_renamed_at_once_and_an_id_with_a_dot_needs_no_quotes(save, tmp_path):
    words = [word for _, _, word in RENAMES + OF_OWNERS]
    lines = [line_for(kind, old, words).replace('"', "", 2) for kind, old, _ in RENAMES + OF_OWNERS]
    assert_it_plays_to_the_seal(save, write_mod(tmp_path / "mod", words, "\n".join(lines)))


def test_a_rumour_keeps_its_words_when_something_is_put_before_it(save, tmp_path):
    def change(book):
        return book.replace("do = [{ rumour", "do = [{ coins = 1 }, { rumour")

    assert_it_plays_to_the_seal(save, write_mod(tmp_path / "mod", change=change))


def test_a_thing_that_has_moved_to_another_room_stays_where_the_save_has_it(save, tmp_path):
    def change(book):
        thing = re.search(r"things\.knocker.*\n", book)[0]
        return book.replace(thing, "").replace("bands.sentry", thing + "bands.sentry")

    assert_it_plays_to_the_seal(save, write_mod(tmp_path / "mod", change=change))


def test_a_flag_and_a_quest_can_be_dropped(save, tmp_path):
    def change(book):
        return re.sub(r'\{ flag = "tale.invited" \}, |(set|quest|entry.en|settled) = .*', "", book)

    dropped = 'renamed = { flags."tale.invited" = "", quests.errand = "" }'
    with closing(GameSession.load(save, write_mod(tmp_path / "mod", manifest=dropped, change=change))) as table:
        table.apply({"do": "choose", "option": 0})
        assert ([entry.kind for entry in table.view().journal], len(table.view().seals)) == (["rumour"], 1)


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ('rooms."lodge.porch" = "lodge.parlour"', "still there"),
        ('rooms."lodge.attic" = "lodge.loft"', "there is no 'lodge.loft'"),
        ('bands."lodge.guard" = "lodge.coffer"', "there is no 'lodge.coffer'"),
        ('rooms."lodge.attic" = ""', "there is no ''"),
        ('rooms.attic = "lodge.porch"', "ADVENTURE.attic"),
    ],
)
def test_a_renaming_that_cannot_be_is_told_at_its_line(tmp_path, line, mistake):
    with pytest.raises(PackError, match=rf"pack.toml:3: .*{mistake}"):
        rules_with(write_mod(tmp_path / "mod", manifest=f"renamed.{line}"))


def test_every_id_that_a_save_of_the_first_release_may_hold_is_still_known():
    """If this fails, the game's own book has dropped an id: name what stands for it under `renamed`."""
    held = json.loads((Path(__file__).parents[3] / "golden" / "ids-of-rules-1.json").read_bytes())
    renamed, refusals = rules_with(["dead_letters", "skomorokh"]).renamed, []
    for kind, old in ((kind, old) for kind, ids in held.items() for old in ids):
        try:
            renamed.current(kind, old)
        except LoadError as error:
            refusals.append(str(error))
    assert refusals == []
