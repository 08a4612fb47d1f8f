"""Battles on the field at a hosted table, with the game master bringing in the hazards."""

from contextlib import closing

import pytest
from guests import PATIENCE

from engine.errors import IllegalCommand
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Played
from engine.storage.runs.verifying import verify_run
from game.client.choices import matching, offered
from game.client.field_queries import field_of, places_of
from game.net.guest import Guest
from game.net.messages import AskPreview, Assign, BeginGame


class Table:
    """A game master, Anna, and in the second player's seat Boris or the bot. Three bandits have been brought in."""

    def __init__(self, open_table, leaving, *, with_bot=False, **options):
        hosted_game, links = open_table(adventure="toll_fort", battles="field", players="2", **options)
        people = {"gm": (links.host_url, "gm"), "player": (links.url, "player"), "player2": (links.url, "player")}
        self.guests = {
            seat: leaving.enter_context(closing(Guest(link, seat, f"the token of the {seat}", wish)))
            for seat, (link, wish) in people.items()
            if not (with_bot and seat == "player2")
        }
        self.gm = self.guests["gm"]
        if with_bot:
            self.gm.request(lambda number: Assign(number, "player2", to_bot=True))
        self.gm.request(BeginGame)
        self.game = hosted_game.game_session
        self.gm.apply({"do": "gm.bring_in", "card": "bandit", "count": 3, "aggression": 6})

    def acting(self):
        """Wait until a person is to act, and return their guest with the latest view."""
        while (guest := self.guests.get(self.gm.view().prompt.seat)) is None:
            assert self.gm.catch_up(PATIENCE)
        for one in self.guests.values():
            while one.commands < self.gm.commands:
                assert one.catch_up(PATIENCE)
        return guest

    def give(self, guest, command):
        news = guest.apply(command)
        while self.gm.commands < guest.commands:
            assert self.gm.catch_up(PATIENCE)
        return news

    def until(self, do):
        """Let everybody do the least until somebody is offered this command, and return them and the choice."""
        while not (choice := offered((guest := self.acting()).view().prompt, do=do)) or choice.barred:
            prompt = guest.view().prompt
            self.give(guest, (offered(prompt, do="wait") or prompt.choices[0]).command)
        return guest, choice

    def played(self):
        return [record for record in read_run(self.game.run_file).records if isinstance(record, Played)]

    def seat_of(self, hero):
        return next(one.seat for one in self.gm.view().party if one.id == hero)


@pytest.fixture
def table(open_table, leaving, no_rate_limit):
    return lambda **options: Table(open_table, leaving, **options)


def test_each_player_moves_their_own_heroes_and_everybody_sees_it(table):
    at = table()
    mover, move = at.until("move")
    hero, tile = move.command["hero"], (move.command["x"], move.command["y"])
    assert mover is at.guests[at.seat_of(hero)]
    for other in (guest for guest in at.guests.values() if guest is not mover):
        assert not matching(other.view().prompt, do="move")
        with pytest.raises(IllegalCommand):
            other.apply(move.command)
    at.give(mover, move.command)
    at.acting()
    assert [places_of(guest.view())[hero] for guest in at.guests.values()] == [tile] * 3


def test_letting_another_players_hero_go_first_hands_that_player_the_turn(table):
    at = table()
    first, _ = at.until("switch")
    switches = [choice.command for choice in matching(first.view().prompt, do="switch")]
    switch = next(one for one in switches if at.guests[at.seat_of(one["to"])] is not first)
    at.give(first, switch)
    assert at.acting() is at.guests[at.seat_of(switch["to"])]
    assert offered(at.acting().view().prompt, do="move").command["hero"] == switch["to"]


def test_only_the_game_master_moves_a_hazard_and_no_farther_than_it_can_go(table):
    at = table()
    gm, move = at.until("gm.move")
    field = field_of(gm.view())
    farthest = max(field.moves, key=lambda one: len(one.way)).way[-1]
    reached = {one.way[-1] for one in field.moves}
    beyond = next(tile for tile in field.tiles if tile not in reached)
    for guest, (x, y) in ((at.guests["player"], farthest), (gm, beyond)):
        with pytest.raises(IllegalCommand):
            guest.apply(move.command | {"x": x, "y": y})
    at.give(gm, move.command | {"x": farthest[0], "y": farthest[1]})
    assert at.acting() is gm, "it has moved, and can still strike"
    assert places_of(at.guests["player"].view())[field.acting] == farthest


def test_the_bot_fights_with_its_own_heroes_and_takes_a_turn_that_it_is_handed(table):
    at = table(with_bot=True)
    anna, _ = at.until("switch")
    while not (
        to_bot := [
            one.command
            for one in matching(anna.view().prompt, do="switch")
            if at.seat_of(one.command["to"]) == "player2"
        ]
    ):
        at.give(anna, offered(anna.view().prompt, do="wait").command)
        anna, _ = at.until("switch")
    before, yielding = len(at.played()), field_of(anna.view()).acting
    at.give(anna, to_bot[0])
    at.acting()
    assert at.played()[before + 1].seat == "player2"
    assert at.until("wait")[0] is anna, "the bot has left her hero's turn to her"
    assert field_of(anna.view()).acting == yielding
    heroes = [(one.seat, one.command["hero"]) for one in at.played() if "hero" in one.command]
    assert all(seat == at.seat_of(hero) for seat, hero in heroes)


def test_a_shove_is_rolled_with_its_players_own_dice_and_the_run_verifies(table):
    at = table(dice="typed")
    shover, shove = at.until("shove")
    news = at.give(shover, shove.command)
    for face in (3, 6):
        assert at.acting() is shover
        assert shover.request(lambda number: AskPreview(number, shover.commands, shove.command)).preview is None
        news += at.give(shover, offered(shover.view().prompt, face=face).command)
    assert [line.roll.total for line in news if line.roll and line.roll.purpose == "shove"] == [2 * 6 + 6]
    assert verify_run(read_run(at.game.run_file), at.game.rules)[1] is None
