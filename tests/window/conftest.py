import pytest

from game.ui.app import at_title


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def shell(home):
    shell = at_title(language="en")
    yield shell
    shell.close_table()
