import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tabletop")


@pytest.fixture(scope="session", autouse=True)
def _no_real_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENCHANTED_LAND_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LANGUAGE", "en")
        patch.setattr("game.net.hosting.USUAL_PORT", 0)
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A folder for the player's files that no other test has used."""
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
