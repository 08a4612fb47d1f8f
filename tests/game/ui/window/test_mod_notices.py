"""Of a mod that is installed twice, the window and the terminal say which copy they use."""

import pytest
from click.testing import CliRunner
from small_game import write_pack

from game.cli import commands
from game.ui.window.app import at_title


@pytest.fixture(autouse=True)
def two_versions(home):
    for version in ("1.0", "1.1"):
        write_pack(home / "mods" / f"imps-{version}", {"pack.toml": f'id = "imps"\nversion = "{version}"'})
    (home / "settings.json").write_text('{"mods": ["imps"]}')


def test_the_window():
    shell = at_title(language="ru")
    assert shell.rules.packs[1].version == "1.1"
    assert "imps-1.0" in shell.stage.draw().text()


def test_the_terminal():
    assert "imps-1.0" in CliRunner().invoke(commands, ["play", "--text"], input="").stdout
