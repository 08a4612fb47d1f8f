from contextlib import ExitStack, closing
from functools import partial

import pytest
from guests import Wire

from engine.network import server
from engine.network.links import LOOPBACK
from game.net import host, hosting
from game.net.evening import Evening


@pytest.fixture
def leaving():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_table(home, leaving, monkeypatch):
    """Gives the evening and its links. Nobody has to wait for a bot."""
    monkeypatch.setattr(host, "BOT_SECONDS", 0)

    def open_table(seed="7", mods=(), **options):
        evening = Evening.new(seed, options, mods)
        return evening, leaving.enter_context(closing(hosting.HostThread(evening, LOOPBACK))).links

    return open_table


@pytest.fixture
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(server, "MESSAGES_A_SECOND", 10**9)


@pytest.fixture
def wire(leaving):
    return partial(Wire, leaving)
