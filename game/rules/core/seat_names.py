"""The seats at the table, and the limits of what its game master may do at once."""

from collections.abc import Mapping

from engine.turns.news import GM
from engine.turns.seats import PLAYER

PLAYER_SEATS = (PLAYER, "player2", "player3", "player4", "player5")
SEATS = (*PLAYER_SEATS, GM)
SPECTATOR = "spectator"
"""It has a view and no command."""

LONGEST_WORDS = 500
MOST_COINS = MOST_XP = 10_000
MOST_RP = MOST_TAKEN_BACK = 100
MOST_OF_A_STACK = 100
MOST_HAZARDS_AT_ONCE, MOST_HAZARDS_IN_A_BAND = 20, 30


def player_seats(options: Mapping[str, str]) -> tuple[str, ...]:
    """Return the players' seats in a game with these options.

    >>> player_seats({"players": "2"})
    ('player', 'player2')
    """
    players = options.get("players", "")
    return PLAYER_SEATS[: max(1, int(players) if players.isdecimal() else 1)]


def seats_of(options: Mapping[str, str]) -> tuple[str, ...]:
    """Return every seat that can give a command in a game with these options."""
    return player_seats(options) + (GM,) * (options.get("gm") == "person")
