import threading
from contextlib import closing

import pytest
from guests import PATIENCE, Player, way_to_a_battle
from msgspec.structs import replace

from game.net.guest import Guest
from game.net.messages import BeginGame
from game.session.seat_client import SeatClient


@pytest.fixture
def in_battle(open_table, leaving, no_rate_limit):
    """The game, its links, and a guest whose hero may move."""
    hosted_game, links = open_table(adventure="toll_fort", battles="field")
    guest = leaving.enter_context(closing(Guest(links.host_url, "Anna", "the token of Anna")))
    guest.request(BeginGame)
    player = Player(guest)
    while not (guest.view().battle and guest.view().battle.field and guest.view().battle.field.moves):
        guest.apply(command) if (command := way_to_a_battle(guest.view())) else player.act()
    return hosted_game.game_session, links, guest


def moves_of(guest):
    field = guest.view().battle.field
    return [{"do": "move", "hero": field.acting, "x": move.way[-1][0], "y": move.way[-1][1]} for move in field.moves]


def awaited(guest, command):
    """Wait as a window does: asleep until it is woken."""
    woken = threading.Semaphore(0)
    guest.client.wake = woken.release
    guest.catch_up()
    while guest.preview(command) is None and not guest.previews.has(command):
        assert woken.acquire(timeout=PATIENCE)
        guest.catch_up()
    return guest.preview(command)


def test_a_preview_is_not_waited_for_and_is_the_hosts_own(in_battle):
    game_session, _, guest = in_battle
    move, before = moves_of(guest)[0], game_session.digest()
    assert guest.preview(move) is None
    assert awaited(guest, move) == game_session.preview(move)
    assert (guest.preview(move).way[-1], game_session.digest()) == ((move["x"], move["y"]), before)


def test_of_the_tiles_that_a_pointer_crosses_only_the_first_and_the_last_are_asked_for(in_battle):
    guest = in_battle[2]
    moves = moves_of(guest)
    for move in moves:
        guest.preview(move)
    assert awaited(guest, moves[-1])
    assert [move for move in moves if guest.previews.has(move)] == [moves[0], moves[-1]]


def test_an_answer_about_an_earlier_view_is_dropped(in_battle):
    guest = in_battle[2]
    move = moves_of(guest)[0]
    guest.preview(move)
    guest.apply(move)
    assert not guest.previews.has(move)
    assert awaited(guest, move) is None, "the hero stands there now"


def test_only_the_seat_whose_command_it_is_gets_a_preview(in_battle, wire):
    game_session, links, guest = in_battle
    spectator, move = wire(links.url, "Boris", "spectator"), moves_of(guest)[0]
    spectator.send(say="preview", number=1, after=game_session.commands, command=move)
    assert spectator.reply(1) == {"number": 1}
    assert spectator.ask("preview", after=game_session.commands - 1, command=move) == "stale"
    assert spectator.ask("preview", after=game_session.commands, command={"do": "move"}) == "illegal"
    assert awaited(guest, move | {"x": -1}) is None


@pytest.mark.parametrize("spoilt", [{"way": ((-1, 0),)}, {"free_blows": (10**6,)}])
def test_a_preview_that_does_not_fit_the_view_is_not_shown(in_battle, monkeypatch, spoilt):
    guest, preview = in_battle[2], SeatClient.preview
    monkeypatch.setattr(SeatClient, "preview", lambda *given: replace(preview(*given), **spoilt))
    assert awaited(guest, moves_of(guest)[0]) is None
