"""Whatever one guest sends, it is refused and the others play on."""

import json
import socket
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import pytest
from guests import PATIENCE
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import CloseCode

from engine.errors import NetworkError
from engine.net import server
from engine.net.server import LARGEST_MESSAGE, MESSAGES_AT_ONCE, MOST_CONNECTIONS, MOST_OVERDRAWN, REJECTED
from game.net.guest import Guest
from game.net.messages import VERSION


class Trio:
    """A game master who is the host, and two players, in a castle."""

    def __init__(self, open_table, wire):
        self.hosted_game, self.links = open_table(adventure="old_mill", players="2", gm="person")
        self.gm = wire(self.links.host_url, "Master", "gm")
        self.first, self.second = wire(self.links.url, "First"), wire(self.links.url, "Second")
        assert self.gm.ask("begin") is None
        self.game_session = self.hosted_game.game_session
        while self.game_session.view().prompt.kind != "exploring":
            acting = self.gm if self.game_session.acting == "gm" else self.first
            assert acting.give(acting.legal()[0]) is None

    def step(self):
        return next(command for command in self.first.legal() if command["do"] == "step")

    def plays_on(self):
        before = self.game_session.commands
        return self.gm.give({"do": "gm.narrate", "words": "On."}) is None and self.first.catch_up() == before + 1


@pytest.fixture
def trio(open_table, wire, no_rate_limit):
    return Trio(open_table, wire)


def closed_with(wire):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            wire.hear()
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.mark.parametrize("spoil", [lambda url: url[:-1], lambda url: url + "0", lambda url: url.rpartition("/")[0]])
def test_a_wrong_secret_is_not_let_in(trio, wire, spoil):
    with pytest.raises(InvalidStatus) as refusal:
        wire(spoil(trio.links.url))
    assert refusal.value.response.status_code == HTTPStatus.FORBIDDEN
    assert trio.plays_on()


def test_a_guest_is_told_that_the_secret_is_wrong(trio):
    with pytest.raises(NetworkError, match="the secret in the link is not this table's"):
        Guest(trio.links.url + "0", "Third", "the token of a third")


def test_a_web_page_is_not_let_in_even_with_the_secret(trio, wire):
    with pytest.raises(InvalidStatus):
        wire(trio.links.url, origin="http://127.0.0.1")


def test_nobody_acts_out_of_turn_for_another_s_hero_or_as_game_master(trio, wire):
    watcher, digest = wire(trio.links.url, "Watcher", "spectator"), trio.game_session.digest()
    for_own_hero = next(command for command in trio.first.legal() if command["do"] in ("unequip", "pass"))
    for guest, command in [
        (trio.second, trio.step()),
        (trio.second, for_own_hero),
        (trio.second, {"do": "gm.narrate", "words": "I win."}),
        (trio.first, {"do": "gm.end", "outcome": "won"}),
        (trio.gm, for_own_hero),
        (watcher, trio.step()),
    ]:
        assert guest.give(command) == "illegal", command
    assert trio.game_session.digest() == digest
    assert trio.first.give(for_own_hero) is None


def test_a_repeated_a_stale_and_a_premature_command_are_refused(trio):
    words, seen = {"do": "gm.narrate", "words": "Once."}, trio.gm.catch_up()
    assert [trio.gm.ask("command", after=seen, command=words) for _ in range(2)] == [None, "stale"]
    assert [trio.first.ask("command", after=after, command=trio.step()) for after in (seen, seen + 2)] == ["stale"] * 2
    assert trio.game_session.commands == seen + 1
    assert trio.plays_on()


def test_an_oversized_message_ends_that_line_alone(trio):
    trio.second.send(say="chat", number=1, words="a" * LARGEST_MESSAGE)
    assert closed_with(trio.second)[0] == CloseCode.MESSAGE_TOO_BIG
    assert trio.plays_on()


def test_malformed_messages_are_refused_and_the_line_stays(trio):
    commands = [{}, {"do": 5}, {"do": "step"}, {"do": "step", "dx": "\ud800"}, {"do": "walk", "x": 2**70, "y": 1e308}]
    for message in ["", "{", "[]", "[" * 4000, b"\xff\x00", '{"say": "dance", "number": 1}', '{"say": "chat"}']:
        trio.first.socket.send(message)
        assert trio.first.reply(0)["refused"] == "malformed"
    for command in commands:
        trio.first.send(say="command", number=0, after=trio.game_session.commands, command=command)
        assert trio.first.reply(0)["refused"] in ("malformed", "illegal")
    assert trio.plays_on()


@pytest.mark.parametrize(
    ("hello", "why"),
    [
        ({"say": "chat"}, "malformed"),
        ({"token": "short"}, "malformed"),
        ({"version": VERSION + 1}, "other_version"),
        ({"name": "first"}, "name_taken"),
        ({"name": "First"}, "name_taken"),
        *(({"name": name}, "bad_name") for name in ("", " a", "a" * 17, "a\nb", "\x1b[2J", "\u202eabc")),
    ],
)
def test_a_bad_greeting_is_turned_away_with_its_reason(open_table, wire, hello, why):
    _, links = open_table()
    first, stranger = wire(links.url, "First"), wire(links.url)
    stranger.send(**{"say": "hello", "version": VERSION, "name": "Third", "token": "t" * 16, **hello})
    assert closed_with(stranger) == (REJECTED, why)
    assert first.ask("chat", words="Still here.") is None


def test_too_frequent_messages_are_refused_and_a_flood_ends_the_line(trio, wire, monkeypatch):
    chatter = wire(trio.links.url, "Chatter", "spectator")
    monkeypatch.setattr(server, "MESSAGES_A_SECOND", 0)
    stale = {"after": 10**6, "command": {}}
    refusals = [chatter.ask("command", **stale) for _ in range(MESSAGES_AT_ONCE + MOST_OVERDRAWN)]
    assert refusals == ["stale"] * MESSAGES_AT_ONCE + ["too_fast"] * MOST_OVERDRAWN
    chatter.send(say="command", number=1, **stale)
    assert closed_with(chatter) == (REJECTED, "too_fast")
    assert trio.plays_on()


def test_a_full_table_says_so(open_table, wire):
    _, links = open_table()
    seated = [wire(links.url, f"Guest {number}") for number in range(MOST_CONNECTIONS)]
    with pytest.raises(NetworkError, match="the table is full"):
        Guest(links.url, "One more", "the token of one more")
    assert seated[0].ask("chat", words="Cosy.") is None


def test_a_client_that_stops_reading_holds_nobody_up(trio, wire, monkeypatch):
    """It asks for long answers through a narrow socket, until the host has no room to send more."""
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", 3)
    address = urlsplit(trio.links.url)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect((address.hostname, address.port))
    sleeper = wire(trio.links.url, "Sleeper", "spectator", sock=narrow, compression=None, max_queue=1)
    assert trio.gm.ask("assign", seat="gm", name="Sleeper") is None
    for number in range(200):
        with suppress(ConnectionClosed):
            sleeper.send(say="ask", number=number, topic="gm_book")
        assert trio.second.ask("chat", words=f"Awake? {number}") is None
    assert trio.first.give(trio.step()) is None
    while "Sleeper" in trio.first.update["company"]["present"]:
        trio.first.update = json.loads(trio.first.socket.recv(PATIENCE))
    assert trio.gm.ask("assign", seat="gm", name="Master") is None
    assert trio.plays_on()
