"""Every byte that a player is sent is searched for what the book hides from them at that moment."""

import contextlib
import json
from contextlib import closing

import pytest
from guests import Player

from engine import ROOT
from engine.errors import IllegalCommand
from engine.net.client import Client
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Played
from game.client.model import FIRST_TILE, UNSEEN
from game.net.guest import Guest
from game.net.messages import BeginGame
from game.rules.castle.components import At, Door, Inside, Plan, Room, Seen
from game.rules.castle.content import Adventure
from game.rules.castle.plan_queries import in_sight
from game.rules.combat.content import Card
from game.rules.story.components import Bestiary
from game.session.game_session import GameSession

SEED = "a seed that nobody may learn"
ADVENTURE, MOST_COMMANDS = "toll_fort", 120
KINDS = {"room", "note", "secret line", "cell", "secret door", "card", "risk points"}


@pytest.fixture
def received(monkeypatch):
    """What comes off each guest's socket, before the guest has read it."""
    by_client, hear = {}, Client._deliver

    def noting(client, message):
        if isinstance(message, str):
            by_client.setdefault(client, []).append(message)
        hear(client, message)

    monkeypatch.setattr(Client, "_deliver", noting)
    return by_client


class Search:
    """Follows the game with the whole world in hand, and names the kinds of secret that a message gives away."""

    def __init__(self, twin, adventure):
        self.twin, self.world, self.adventure = twin, twin.session.world, adventure
        content = self.world.content
        self.rooms = content[Adventure][adventure].rooms
        self.notes = [text_id for text_id in twin.rules.catalogue.wording["en"] if text_id.endswith(".note")]
        self.secret_lines, self.open_lines = set(), set()
        self.hear()

    def hear(self):
        for line in self.world.news:
            (self.secret_lines if line.secret else self.open_lines).add(line.text.id)

    def apply(self, played):
        self.twin.apply(played.command, played.seat)
        self.hear()

    def leaks(self, message):
        hidden = {"room": self.unseen_rooms(), "note": self.notes, "secret line": self.secret_lines - self.open_lines}
        hidden["card"] = self.closed_cards()
        found = {(kind, one) for kind, ids in hidden.items() for one in ids if self.is_told(one, message)}
        update = json.loads(message)
        found |= {("secret line", line["text"]["id"]) for line in update.get("news", ()) if line.get("secret")}
        if view := update.get("view"):
            found |= set(self.on_the_plan(view["map"])) if view["map"] and view["map"]["kind"] == "plan" else set()
            hazards = view["battle"]["hazards"] if view["battle"] else ()
            found |= {("risk points", one["card"]) for one in hazards if (one["rp"], one["max_rp"]) != (None, None)}
        return found

    def is_told(self, text_id, message):
        """By its id, or by its words in either language where they are too long to be anything else's."""
        words = [table.get(text_id, "") for table in self.twin.rules.catalogue.wording.values()]
        return f'"{text_id}"' in message or any(
            json.dumps(one, ensure_ascii=False) in message for one in words if len(one) > 60
        )

    def unseen_rooms(self):
        for key, written in self.rooms.items():
            room = self.world.keyed(f"room:{self.adventure}/{key}")
            if not (room and self.world.get(room, Room).is_visited):
                yield from (written.name, written.text)

    def closed_cards(self):
        met = self.world.the(Bestiary).cards
        return [card.about for name, card in self.world.content[Card].items() if name not in met]

    def on_the_plan(self, shown):
        plan = self.world.get(ROOT, Inside).plan
        seen = (self.world.get(plan, Seen).tiles.cells > 0) | in_sight(self.world)
        drawn = [(x, y) for y, row in enumerate(shown["rows"]) for x, cell in enumerate(row) if cell != UNSEEN]
        yield from (("cell", at) for at in drawn if not seen[at[1], at[0]])
        tokens = {(token["x"], token["y"]) for token in shown["tokens"]}
        yield from (("cell", at) for at in tokens if not seen[at[1], at[0]])
        for room in self.world.get(plan, Plan).rooms:
            for door in self.world.get(room, Room).doors:
                at = self.world.get(door, At)
                if self.world.get(door, Door).kind == "secret" and at.plan == plan:
                    cell = shown["rows"][at.y][at.x]
                    is_drawn = cell != UNSEEN and shown["legend"][ord(cell) - FIRST_TILE]["id"] != "wall"
                    if is_drawn or (at.x, at.y) in tokens:
                        yield "secret door", (at.x, at.y)


def leaks_in(messages, hosted_game, adventure):
    commands = [record for record in read_run(hosted_game.game_session.run_file).records if isinstance(record, Played)]
    found = set()
    with closing(GameSession.begin(hosted_game.rules, SEED, hosted_game.game_session.options)) as twin:
        search = Search(twin, adventure)
        for message in messages:
            for played in commands[twin.commands : json.loads(message).get("commands", 0)]:
                search.apply(played)
            found |= search.leaks(message)
    return found


def play_and_overhear(open_table, leaving, received, adventure):
    hosted_game, links = open_table(SEED, adventure=adventure, cards="closed")
    guests = {
        wish: leaving.enter_context(closing(Guest(link, wish, f"the token of the {wish}", wish)))
        for wish, link in {"gm": links.host_url, "player": links.url, "spectator": links.url}.items()
    }
    guests["gm"].request(BeginGame)
    players = [Player(guests["gm"]), Player(guests["player"])]
    while not hosted_game.game_session.outcome and hosted_game.game_session.commands < MOST_COMMANDS:
        for guest in guests.values():
            while not guest.seen or guest.commands < hosted_game.game_session.commands:
                guest.catch_up(1)
            if guest.commands % 25 == 0:
                guest.bestiary(), guest.gm_book(), guest.chronicle()
        with contextlib.suppress(IllegalCommand):
            next(player for player in players if player.is_to_act).act()
    latecomer = leaving.enter_context(closing(Guest(links.url, "late", "the token of a latecomer", "spectator")))
    return hosted_game, {name: list(received[guest.client]) for name, guest in (guests | {"late": latecomer}).items()}


def test_no_byte_tells_a_player_or_a_spectator_what_the_game_master_knows(
    open_table, leaving, received, no_rate_limit, home
):
    hosted_game, sent = play_and_overhear(open_table, leaving, received, ADVENTURE)
    table_file = hosted_game.table_file
    private = [
        SEED,
        table_file.host_secret,
        "the token of",
        str(home),
        *(one.mark for one in table_file.sitters.values()),
    ]
    assert [one for one in private for messages in sent.values() if any(one in message for message in messages)] == []
    assert {kind for kind, _ in leaks_in(sent.pop("gm"), hosted_game, ADVENTURE)} == KINDS, "the search can find each"
    assert {name: leaks_in(messages, hosted_game, ADVENTURE) for name, messages in sent.items()} == {
        name: set() for name in sent
    }
