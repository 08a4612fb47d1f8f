"""Every byte that a player is sent is searched for what the book hides from them at that moment."""

import contextlib
import json
from contextlib import closing
from functools import partial

import pytest
from guests import Player, way_to_a_battle

from engine import ROOT
from engine.errors import IllegalCommand
from engine.net.client import Client
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Played
from game.client.model import FIRST_TILE, UNSEEN
from game.net.guest import Guest
from game.net.messages import AskPreview, BeginGame
from game.rules.castle.components import At, Door, Inside, Plan, Room, Seen
from game.rules.castle.content import Adventure
from game.rules.castle.plan_queries import in_sight, walkable
from game.rules.combat.closed_cards import knows
from game.rules.combat.content import Card
from game.rules.field.components import Field
from game.rules.story.components import Bestiary
from game.session.game_session import GameSession

SEED = "a seed that nobody may learn"
ADVENTURE, MOST_COMMANDS = "toll_fort", 120
KINDS = {"room", "note", "secret line", "cell", "secret door", "card", "risk points"}
FIELD_COMMANDS, PREVIEWS_A_TURN = 62, 2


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
        self.seen_in_peace, self.closed_blows = {}, 0
        self.hear()

    def hear(self):
        if (inside := self.world.find(ROOT, Inside)) and not self.world.has(ROOT, Field):
            self.seen_in_peace[inside.plan] = (self.world.get(inside.plan, Seen).tiles.cells > 0) | in_sight(self.world)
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
        for reply in update.get("replies", ()):
            found |= set(self.in_a_preview(reply["preview"])) if "preview" in reply else set()
        if view := update.get("view"):
            found |= set(self.on_the_field(view["battle"])) if view["battle"] and view["battle"]["field"] else set()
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

    def on_the_field(self, battle):
        field, intents = battle["field"], [one["intent"] for one in battle["hazards"] if one["intent"]]
        tiles = [*field["tiles"], *field["ways_out"], *field["torch_tiles"], *(one["at"] for one in field["fighters"])]
        tiles += [tile for one in field["surfaces"] for tile in one["tiles"]]
        tiles += [tile for one in (*field["moves"], *intents) for tile in one["way"]]
        yield from self.unseen_among(tiles)
        risks = {one["id"]: one["risk"] for one in field["fighters"] if one["risk"]}
        yield from self.told_by_risks(risks, {one["id"]: one["intent"] for one in battle["hazards"] if one["intent"]})

    def in_a_preview(self, preview):
        intents, risks = ({int(key): one for key, one in preview[part].items()} for part in ("intents", "risks"))
        yield from self.unseen_among([*preview["way"], *preview["tiles"]])
        yield from self.told_by_risks(risks, intents)

    def unseen_among(self, tiles):
        """The field adds to what has been seen, so it is also held to the rooms that the two sides stand in."""
        field = self.world.the(Field)
        if field.is_made:
            return
        numbers, seen = self.world.get(field.plan, Plan).room_numbers, self.world.get(field.plan, Seen).tiles
        own, ground = (0, numbers[field.home], numbers[field.lair]), walkable(self.world, field.plan)
        for x, y in tiles:
            is_elsewhere = numbers[x, y] not in own and ground[y, x] and not self.seen_in_peace[field.plan][y, x]
            if not seen[x, y] or is_elsewhere:
                yield "cell", (x, y)

    def told_by_risks(self, risks, intents):
        """A hero's risk is worked out from the blows at them, so it would give a closed card's away."""
        for hazard, intent in intents.items():
            if intent["kind"] != "shove" and not knows(self.world, hazard, "attacks"):
                self.closed_blows += len(intent["targets"])
                told = [hero for hero in intent["targets"] if hero in risks and risks[hero]["loss"] is not None]
                yield from (("blows", hazard) for _ in told)

    def on_the_plan(self, shown):
        if shown["floor"] == "field":
            return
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


def leaks_in(messages, hosted_game, adventure, check=lambda _search: None):
    commands = [record for record in read_run(hosted_game.game_session.run_file).records if isinstance(record, Played)]
    found = set()
    with closing(GameSession.begin(hosted_game.rules, SEED, hosted_game.game_session.options)) as twin:
        search = Search(twin, adventure)
        for message in messages:
            for played in commands[twin.commands : json.loads(message).get("commands", 0)]:
                search.apply(played)
            found |= search.leaks(message)
        check(search)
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


def test_no_byte_of_a_battle_on_the_field_or_of_a_preview_tells_a_closed_card_or_an_unseen_room(
    open_table, leaving, received, no_rate_limit
):
    hosted_game, links = open_table(SEED, adventure=ADVENTURE, cards="closed", battles="field")
    player = leaving.enter_context(closing(Guest(links.host_url, "player", "the token of the player")))
    spectator = leaving.enter_context(closing(Guest(links.url, "spectator", "the token of a spectator", "spectator")))
    player.request(BeginGame)
    game_session, walker, battles = hosted_game.game_session, Player(player), set()
    while not game_session.outcome and game_session.commands < FIELD_COMMANDS:
        if battle := player.view().battle:
            battles.add(battle.hazards[0].id)
            for command in walker.choices()[:PREVIEWS_A_TURN]:
                for guest in (player, spectator):
                    guest.request(partial(AskPreview, after=game_session.commands, command=command))
        if command := way_to_a_battle(player.view()):
            player.apply(command)
        else:
            walker.act()
    assert battles

    def has_met_closed_blows(search):
        assert search.closed_blows

    assert any('"preview"' in message for message in received[player.client])
    assert not any('"preview"' in message for message in received[spectator.client])
    for guest in (player, spectator):
        assert leaks_in(received[guest.client], hosted_game, ADVENTURE, has_met_closed_blows) == set()
