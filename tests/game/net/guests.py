"""Ways to sit at a hosted table. As a program, `guests.py LINK NAME WISH` plays a seat until the game is over."""

import contextlib
import itertools
import json
import sys

from msgspec.structs import replace
from websockets.sync.client import connect

from engine.errors import IllegalCommand, NetworkError
from game.bots import HABITS
from game.bots.careful import CarefulBot
from game.bots.careful.habits import RulebookTables
from game.bots.playing import BY_THE_BOOK
from game.bots.random_bot import RandomBot
from game.net.guest import Guest, token_for
from game.net.messages import VERSION, AskPreview
from game.session.folders import home_folder
from game.session.game_session import rules_with

PATIENCE = 20


class Wire:
    """A client that is not the game's own, and so can send anything."""

    def __init__(self, leaving, link, name=None, wish="player", **connecting):
        self.socket = leaving.enter_context(connect(link, proxy=None, max_size=None, close_timeout=0.1, **connecting))
        self.numbers, self.update, self.view, self.lines = itertools.count(1), None, None, []
        if name:
            self.send(say="hello", version=VERSION, name=name, token=f"the token of {name:.<8}", wish=wish)
            self.hear()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self):
        self.update = json.loads(self.socket.recv(PATIENCE))
        self.view = self.update.get("view", self.view)
        self.lines += self.update.get("news", []) + self.update.get("talk", [])
        return self.update

    def reply(self, number):
        while True:
            for reply in self.hear().get("replies", ()):
                if reply["number"] == number:
                    return reply

    def ask(self, say, **fields):
        """The code of the refusal, or None."""
        self.send(say=say, number=(number := next(self.numbers)), **fields)
        return self.reply(number).get("refused")

    def catch_up(self):
        self.ask("ask", topic="bestiary")
        return self.update.get("commands", 0)

    def give(self, command):
        return self.ask("command", after=self.catch_up(), command=command)

    def legal(self):
        self.catch_up()
        return [choice["command"] for choice in self.view["prompt"]["choices"] if not choice["barred"]]


class Player:
    """Decides for a guest's seat from what the guest has been sent."""

    def __init__(self, guest):
        self.guest, self._news = guest, []
        self._careful = CarefulBot("guest", RulebookTables.of(rules_with().content), HABITS["reckless"])
        self._random = RandomBot("guest")

    @property
    def is_to_act(self):
        view = self.guest.seen
        return bool(view and view.prompt and view.prompt.seat in self.guest.roster.own_seats)

    def act(self):
        self._news += self.guest.log()
        if self.guest.view().prompt.seat == "gm":
            self.guest.apply(BY_THE_BOOK)
            return
        try:
            command = self._careful.decide(self)
        except (LookupError, ValueError, StopIteration):
            command = None
        self._news = self.guest.apply(command or self._random.decide(self))

    def lazy_view(self):
        view, own = self.guest.view(), self.guest.roster.own_seats
        return view if view.battle else replace(view, party=[hero for hero in view.party if hero.seat in own])

    def choices(self):
        return [choice.command for choice in self.guest.view().prompt.choices if not choice.barred]

    def preview(self, command):
        return self.guest.request(lambda number: AskPreview(number, self.guest.commands, command)).preview

    def latest_news(self):
        return self._news


def way_to_a_battle(view):
    """The command that picks a fight with a band in sight or lets a volley go by, if there is one."""
    bands = [token.command for token in view.map.tokens if token.kind == "hazards"] if view.map else []
    for choice in (choice for choice in view.prompt.choices if not choice.barred):
        is_volley = view.battle and not view.battle.round and choice.command["do"] == "wait"
        is_fight = choice.detail and choice.detail.id == "detail.leads_to.fight"
        if is_volley or is_fight or choice.command["do"] == "attack" or choice.command in bands:
            return choice.command
    return None


def play(link, name, wish):
    guest = Guest(link, name, token_for(home_folder(), link, name), wish)
    print(json.dumps(guest.roster.own_seats), flush=True)
    player = Player(guest)
    while not (guest.seen and guest.seen.outcome):
        guest.catch_up(0 if player.is_to_act and not guest.error else 0.5)
        if player.is_to_act and not guest.error:
            with contextlib.suppress(IllegalCommand, NetworkError):
                player.act()
    print(json.dumps([guest.roster.own_seats, guest.commands, guest.seen.outcome]), flush=True)
    guest.close()


if __name__ == "__main__":
    play(*sys.argv[1:])
