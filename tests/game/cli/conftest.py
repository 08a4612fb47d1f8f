import json

import pytest
from click.testing import CliRunner

from game.cli import commands


@pytest.fixture
def run():
    """Runs the command line. With `--json`, the result has the parsed `lines`."""

    def invoke(*args, typed=None):
        result = CliRunner().invoke(commands, list(map(str, args)), input=typed, catch_exceptions=False)
        if "--json" in args:
            result.lines = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return invoke
