"""The numbers by which the printed book and the game master's screen call a castle's rooms."""

from game.rules.castle.content import Adventure


def room_numbers(adventure: Adventure) -> dict[str, int]:
    """Return the number of each room. The entrance is 1, and the rest follow as they are written."""
    return {key: number for number, key in enumerate(dict.fromkeys([adventure.entrance, *adventure.rooms]), 1)}
