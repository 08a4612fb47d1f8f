"""The lobby, seats, chat, and tables that are opened again."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from guests import Player

from engine.errors import LoadError
from engine.net.links import LOOPBACK
from engine.texts.catalogue import Catalogue
from game.net.guest import Guest, token_for
from game.net.hosted_game import HostedGame
from game.net.hosting import HostThread
from game.net.messages import BeginGame
from game.session.folders import data_folder

pytestmark = pytest.mark.usefixtures("no_rate_limit")


def sitters(wire):
    wire.catch_up()
    seats = wire.update["company"]["seats"]
    return {seat["seat"]: "bot" if seat["is_bot"] else seat["name"] for seat in seats if seat["name"] or seat["is_bot"]}


def test_a_table_listens_on_loopback_with_secrets_of_its_own(open_table):
    links = [link for _ in range(2) for both in [open_table()[1]] for link in (both.url, both.host_url)]
    assert {urlsplit(link).hostname for link in links} == {"127.0.0.1"}
    assert [len(path) for path in {urlsplit(link).path for link in links}] == [1 + 128 // 4] * 4


def test_the_game_begins_with_those_who_have_sat_down(open_table, wire):
    hosted_game, links = open_table()
    host, anna, boris = wire(links.host_url, "Host", "gm"), wire(links.url, "Anna"), wire(links.url, "Boris")
    assert [anna.ask("sit", seat="player2"), anna.ask("sit", seat="player5")] == ["seat_taken", None]
    assert [anna.ask("begin"), anna.give({"do": "done"})] == ["cannot_begin", "not_begun"]
    assert host.ask("begin") is None
    assert sitters(boris) == {"player": "Boris", "player2": "Anna", "gm": "Host"}
    assert hosted_game.game_session.seats == ("player", "player2", "gm")
    assert wire(links.url, "Late").view["seat"] == "spectator"


def test_chat_reaches_everybody_and_is_no_part_of_the_game(open_table, wire):
    hosted_game, links = open_table()
    host, watcher = wire(links.host_url, "Host"), wire(links.url, "Watcher", "spectator")
    host.ask("begin")
    assert [watcher.ask("chat", words=words) for words in ("Hello", "a\nb", "a" * 301)] == [None, *["bad_words"] * 2]
    host.catch_up()
    for guest in (host, watcher, wire(links.url, "Late")):
        assert [line["text"]["args"] for line in guest.lines if line["kind"] == "chat"][-1:] == [
            {"name": "Watcher", "words": "Hello"}
        ]
    assert hosted_game.game_session.commands == 0


def test_a_dropped_player_s_seat_waits_until_the_host_gives_it_away(open_table, wire):
    _, links = open_table(adventure="old_mill", players="1")
    host, anna = wire(links.host_url, "Host", "spectator"), wire(links.url, "Anna")
    host.ask("begin")
    anna.socket.close()
    boris = wire(links.url, "Boris")
    assert [boris.ask("sit", seat="player"), boris.ask("assign", seat="player")] == ["seat_taken", "host_only"]
    anna = wire(links.url, "Anna", "spectator")
    assert anna.give(anna.legal()[0]) is None

    assert host.ask("assign", seat="player", name="Nobody") == "no_such"
    assert host.ask("assign", seat="player", name="Boris") is None
    assert [anna.give(boris.legal()[0]), boris.give(boris.legal()[0])] == ["illegal", None]

    assert host.ask("assign", seat="player", to_bot=True) is None
    while boris.hear()["commands"] < 20:
        pass
    assert sitters(boris) == {"player": "bot"}


def test_a_second_window_of_the_same_person_takes_over(open_table, leaving, home):
    _, links = open_table()
    earlier, later = (
        leaving.enter_context(closing(Guest(links.url, "Anna", token_for(home, links.url, "Anna")))) for _ in range(2)
    )
    while not earlier.error:
        earlier.catch_up(1)
    assert (earlier.error.code, later.roster.own_seats) == ("replaced", ["player"])


def test_a_guest_reads_the_words_of_a_mod_that_only_the_host_has(open_table, leaving):
    hosted_game, links = open_table(mods=(str(data_folder() / "mods" / "hunger"),), adventure="old_mill")
    guest = leaving.enter_context(closing(Guest(links.host_url, "Anna", "the token of Anna")))
    guest.request(BeginGame)
    Player(guest).act()
    (panel,) = guest.view().panels
    for language in ("ru", "en"):
        assert Catalogue(guest.wording).render(panel.title, language) == hosted_game.rules.catalogue.render(
            panel.title, language
        )
        assert panel.title.id in guest.wording[language]


def test_a_table_is_resumed_by_the_same_arguments_or_none_until_it_is_over(home, wire):
    options = {"adventure": "old_mill"}
    with closing(HostThread(HostedGame.new("7", options, ()), LOOPBACK)) as first:
        gm, _ = wire(first.links.host_url, "Master", "gm"), wire(first.links.url, "Anna")
        gm.ask("begin")
        assert gm.give({"do": "gm.narrate", "words": "Once."}) is None
    assert HostedGame.latest("8", options, ()) is None
    with closing(HostThread(HostedGame.latest(None, {}, ()), LOOPBACK)) as second:
        assert second.links == first.links
        gm = wire(first.links.host_url, "Master", "spectator")
        assert (gm.catch_up(), sitters(gm)) == (1, {"player": "Anna", "gm": "Master"})
        assert gm.give({"do": "gm.end", "outcome": "won"}) is None
    assert HostedGame.latest("7", options, ()) is None


def test_a_damaged_table_file_is_refused_with_a_way_on(home):
    (hosted_game := HostedGame.new("7", {}, ())).keep()
    hosted_game.file.write_bytes(hosted_game.file.read_bytes()[:-3])
    with pytest.raises(LoadError, match="--new opens a new table"):
        HostedGame.latest(None, {}, ())


def test_windows_that_start_at_once_agree_on_the_token_of_their_machine(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        tokens = set(pool.map(lambda _: token_for(tmp_path / "new", "ws://127.0.0.1/secret", "Anna"), range(8)))
    assert tokens == {token_for(tmp_path / "new", "ws://127.0.0.1/secret", "Anna")}
