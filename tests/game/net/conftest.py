from contextlib import ExitStack, closing
from functools import partial

import pytest
from guests import Wire

from engine.net import server
from engine.net.links import LOOPBACK
from game.net import host, hosting
from game.net.hosted_game import HostedGame


@pytest.fixture
def leaving():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_table(home, leaving, monkeypatch):
    """Gives the evening and its links. Nobody has to wait for a bot."""
    monkeypatch.setattr(host, "BOT_SECONDS", 0)

    def open_table(seed="7", mods=(), **options):
        hosted_game = HostedGame.new(seed, options, mods)
        return hosted_game, leaving.enter_context(closing(hosting.HostThread(hosted_game, LOOPBACK))).links

    return open_table


@pytest.fixture
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(server, "MESSAGES_A_SECOND", 10**9)


@pytest.fixture
def wire(leaving):
    return partial(Wire, leaving)
