import pytest

from game.ui.window.app import at_title


@pytest.fixture
def shell(home):
    shell = at_title(language="en")
    yield shell
    shell.close_game()
