"""Fuzzers of what a host and a guest say to each other. Neither needs a socket."""

import json
import queue
from contextlib import closing
from functools import cache
from unittest import mock

from spoiling import spoilt_bytes, spoilt_tables

from engine.errors import NetworkError
from engine.net.server import Connection
from engine.window.input import Press
from game.bots.seat_filler import SeatFiller
from game.net import guest
from game.net.host import Host
from game.net.hosted_game import HostedGame
from game.net.messages import VERSION
from game.ui.window.app import at_title
from game.ui.window.net.guest_screens import GuestScreens

HELLO = {"say": "hello", "version": VERSION, "name": "Anna", "token": "the token of Anna", "wish": "player"}
REQUESTS = [
    {"say": "chat", "words": "Hello"},
    {"say": "ask", "topic": "gm_book"},
    {"say": "sit", "seat": "gm"},
    {"say": "assign", "seat": "player", "name": "Anna", "to_bot": False},
    {"say": "begin"},
    {"say": "preview", "after": 0, "command": {"do": "move", "hero": 1, "x": 1, "y": 1}},
]
KEYS = ["c", "escape", "i", "escape", "q", "escape", "m", "escape", "v", "right", "escape", "p", "escape", "down"]


def spoilt(dice, message):
    if dice.random() < 0.1:
        return spoilt_bytes(dice, json.dumps(message).encode())
    return json.dumps(spoilt_tables(dice, message, keeping_types=dice.random() < 0.8), default=str)


def seated(hosted_game, wish):
    host, line = Host(hosted_game, log_fault=no_complaint), Connection(hosted_game.table_file.host_secret)
    line.is_within_rate = lambda _messages: True
    host.receive(line, json.dumps(HELLO | {"wish": wish}))
    host.receive(line, json.dumps({"say": "assign", "number": 1, "seat": "player", "to_bot": wish == "gm"}))
    host.receive(line, json.dumps({"say": "sit", "number": 1, "seat": wish}))
    host.receive(line, json.dumps({"say": "begin", "number": 1}))
    return host, line


def no_complaint(fault):
    raise AssertionError(fault)


def requests(dice, _folder):
    with closing(HostedGame.new("1", {"adventure": "old_mill"}, ())) as hosted_game:
        host, line = seated(hosted_game, dice.choice(("gm", "player")))
        host.receive(Connection(hosted_game.table_file.secret), spoilt(dice, HELLO | {"name": "Boris"}))
        for _ in range(30):
            table = hosted_game.game_session
            commands = [command for seat in table.seats for command in table.choices(seat)]
            kind = dice.choice(sorted({command["do"] for command in commands} or {""}))
            alike = [
                {"say": "command", "after": table.commands, "command": one} for one in commands if one["do"] == kind
            ]
            request = dice.choice(alike if alike and dice.random() < 0.8 else REQUESTS) | {"number": 1}
            host.receive(line, spoilt(dice, request) if dice.random() < 0.8 else json.dumps(request))
            assert json.loads(host.next_message(line))["replies"]
            host.work()


@cache
def first_updates():
    """What a guest is sent on joining, at each kind of prompt."""
    found = {}
    for options, wish in (({"adventure": "old_mill"}, "gm"), ({"adventure": "old_mill"}, "player"), ({}, "player")):
        with closing(HostedGame.new("3", options, ())) as hosted_game:
            seated(hosted_game, wish)
            bots = SeatFiller(hosted_game.game_session, hosted_game.game_session.seats)
            while hosted_game.game_session.commands < 100 and not hosted_game.game_session.outcome:
                if (moment := (wish, hosted_game.game_session.view().prompt.kind)) not in found:
                    host, line = Host(hosted_game), Connection(hosted_game.table_file.host_secret)
                    host.receive(line, json.dumps(HELLO))
                    host.receive(line, json.dumps({"say": "ask", "number": 1, "topic": "bestiary"}))
                    found[moment] = json.loads(host.next_message(line))
                bots.act()
    return list(found.values())


def one_part_spoilt(dice, update):
    """Or the wording, being the largest part, would be all that is ever spoilt."""
    part = dice.choice([*update, *["view"] * 12])
    if part == "view":
        inner = dice.choice([None, "map", "map", "battle", "prompt", "party", "candidates"])
        if update["view"].get(inner):
            return json.dumps(update | {"view": update["view"] | json.loads(whole(dice, update["view"], inner))})
    return json.dumps(update | json.loads(whole(dice, update, part))) if dice.random() < 0.9 else spoilt(dice, update)


def whole(dice, holder, key):
    return json.dumps(spoilt_tables(dice, {key: holder[key]}, keeping_types=dice.random() < 0.9), default=str)


def updates(dice, _folder):
    client, shell = mock.Mock(inbox=queue.Queue()), at_title(language=dice.choice(("ru", "en")))
    update = dice.choice(first_updates())
    client.inbox.put(one_part_spoilt(dice, update))
    client.send.side_effect = NetworkError("lost", "the line to the host is down")
    with mock.patch.object(guest, "Client", return_value=client), shell.cleanup:
        visit = GuestScreens(shell, guest.Guest("", "Anna", ""))
        visit.open()
        for key in [*KEYS, str(dice.randrange(10)), "return"]:
            shell.stage.draw()
            shell.stage.receive(Press(key, key if len(key) == 1 else ""))
        for message in (one_part_spoilt(dice, update | {"starts_afresh": False}), json.dumps(update)):
            client.inbox.put(message)
            for chore in shell.stage.before_frame:
                chore()
            shell.stage.draw()
