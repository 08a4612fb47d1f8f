"""A castle that code makes from the seed takes a written one's place."""

import pytest

from engine.turns.agenda import Setup
from game.rules.castle.components import At
from game.rules.castle.content import Adventure
from game.session.game_session import GameSession, rules_with
from game.tools.gm_book.render import book_for

CODE = """
from engine.scenes.verbs import Passage, Set
from game.rules.castle.content import Adventure, WrittenRoom, WrittenThing
from game.rules.story.verbs import Coins, Seal


def barrow(content, setup):
    altar = WrittenThing("barrow.altar", "stone_statue", "barrow.take")
    words = {"name": "barrow.room", "text": "barrow.dust"}
    rooms = {
        f"mouth_{setup.seed}": WrittenRoom(**words, at=(0, 0), doors={"crypt": "open"}),
        "crypt": WrittenRoom(**words, at=(1, 0), scene="barrow.loot", things={"altar": altar}),
    }
    fort = content[Adventure]["toll_fort"]
    yield "toll_fort", Adventure("barrow.name", "barrow.dust", (0, 1), 10, fort.party, f"mouth_{setup.seed}", rooms)
    yield "barrow.loot", Passage((Coins(int(setup.seed)), Set("barrow.looted")))
    yield "barrow.take", Passage((Seal("toll_fort"),))


def setup(registry):
    registry.generators.append(barrow)
"""
WORDS = {"name": "The Barrow", "room": "a vault", "dust": "Old dust.", "altar": "an altar"}


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    folder = tmp_path_factory.mktemp("barrow")
    (folder / "pack.toml").write_text('id = "barrow"\nversion = "1"\ncode = "barrow.py"\n')
    (folder / "barrow.py").write_text(CODE)
    (folder / "texts").mkdir()
    (folder / "texts" / "en.po").write_text("".join(f'msgid "barrow.{k}"\nmsgstr "{v}"\n\n' for k, v in WORDS.items()))
    return folder


def coins(game):
    return sum(hero.coins for hero in game.view().party)


def test_it_is_entered_played_saved_loaded_and_won(mod, tmp_path):
    game = GameSession.begin(rules_with([mod]), 70, {"adventure": "toll_fort"})
    assert game.session.world.keyed("room:toll_fort/mouth_70")
    before = coins(game)
    for _ in range(5):
        if coins(game) == before:
            game.apply({"do": "explore"})
    assert coins(game) == before + 70

    game.save(tmp_path / "barrow.save")
    loaded = GameSession.load(tmp_path / "barrow.save", [mod])
    assert (loaded.session.digest(), loaded.log()) == (game.session.digest(), game.log())

    altar = loaded.session.world.get(loaded.session.world.keyed("fixture:toll_fort/altar"), At)
    loaded.apply({"do": "walk", "x": altar.x, "y": altar.y})
    assert (loaded.outcome, [seal.id for seal in loaded.view().seals]) == ("won", ["barrow.name"])


def test_each_seed_has_its_own_and_the_packs_keep_the_written_one(mod):
    rules = rules_with([mod])
    entrances = [rules.content_for(Setup(seed, ()))[Adventure]["toll_fort"].entrance for seed in "12"]
    assert entrances == ["mouth_1", "mouth_2"]
    assert rules.content[Adventure]["toll_fort"] == rules_with().content[Adventure]["toll_fort"]


def test_the_printed_book_has_it(mod):
    assert "The Barrow" in book_for(rules_with([mod]), "70", {"adventure": "toll_fort"}, "en")
