"""The plain values that views are made of."""

from typing import Any

Command = dict[str, Any]
Number = int | float
Spot = tuple[int, int]
UNSEEN = " "
FIRST_TILE = ord("0")
