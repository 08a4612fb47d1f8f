import gc
import os
import pickle
import tomllib
from functools import lru_cache

import pytest
from hypothesis import settings

from engine.packs import loading
from game.session.game_session import rules_with

# Compiling a pack makes a million objects, and the usual threshold has them all looked through again and again.
gc.set_threshold(20_000, 20, 50)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tabletop", "drawn_field")


def parsing_once(loads):
    """Every test of a mod compiles the game's own hundred files with it."""
    pickled = lru_cache(maxsize=256)(lambda text: pickle.dumps(loads(text)))
    return lambda text, **options: (
        loads(text, **options) if options or len(text) < 2000 else pickle.loads(pickled(text))
    )


@pytest.fixture(scope="session", autouse=True)
def usual_home(tmp_path_factory):
    """In place of the real one. The game's own pack is compiled into it once."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENCHANTED_LAND_HOME", str(folder))
        patch.setenv("LANGUAGE", "en")
        patch.setattr("game.net.hosting.USUAL_PORT", 0)
        patch.setattr(tomllib, "loads", parsing_once(tomllib.loads))
        loading._last_compiled.clear()
        rules_with()
        yield folder


@pytest.fixture
def home(tmp_path, monkeypatch, usual_home):
    """A folder for the player's files that no other test has used. It has only the compiled packs."""
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(folder := tmp_path / "home"))
    (folder / "cache").mkdir(parents=True)
    for file in usual_home.glob("cache/packs-*"):
        os.link(file, folder / "cache" / file.name)
    return folder
