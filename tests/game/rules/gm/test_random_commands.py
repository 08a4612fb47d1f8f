"""Everybody at the table does anything that they may, in turn or out of it."""

import random
from contextlib import closing

import pytest

from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from engine.turns.session import Session
from game.bots.seat_filler import SeatFiller
from game.session.game_session import GameSession, rules_with

GAMES = [{"adventure": "old_mill"}, {"preset": "quick", "dice": "typed"}, {"preset": "book", "dice": "typed"}]


def wild_command(table, seat, dice):
    kinds = {}
    for choice in table.view(seat).prompt.choices:
        if not choice.barred and choice.command["do"] != "gm.end":
            kinds.setdefault(choice.command["do"], []).append(choice)
    if not kinds:
        return None
    choice = dice.choice(dice.choice(list(kinds.values())))
    numbers = [field for field in choice.fields if field.type == "number" and choice.command["do"] != "walk"]
    return choice.command | {field.name: dice.randint(field.low, min(field.high, 30)) for field in numbers}


def play_wildly(seed, commands, file):
    options, dice = GAMES[seed % len(GAMES)] | {"players": "3", "gm": "person"}, random.Random(seed)
    with closing(GameSession.begin(rules_with(), seed, options, file)) as table:
        bots = SeatFiller(table, table.seats)
        while not table.outcome and table.commands < commands:
            assert table.choices(), "whoever is to act has a legal command"
            seat = dice.choice([table.acting, "gm", dice.choice(table.seats), None, None])
            if seat is None:
                assert bots.act()
            elif command := wild_command(table, seat, dice):
                table.apply(command, seat)
            if table.commands % 25 == 0:
                with closing(GameSession(Session.resume(table.rules, table.session.moment()))) as loaded:
                    assert loaded.view("gm") == table.view("gm")
        return table.digest()


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_a_wild_table_never_sticks_and_its_run_verifies(seed, tmp_path):
    digest = play_wildly(seed, 80, tmp_path / "wild.run")
    session, difference = verify_run(read_run(tmp_path / "wild.run"), rules_with(), film=True)
    assert (difference, session.digest()) == (None, digest)
