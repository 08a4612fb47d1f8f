"""A party in the castle of `packs/farm`, which has rooms both outdoors and under a roof."""

from functools import cache
from pathlib import Path
from unittest.mock import patch

from tabletop import TRIAL_PACK, Tabletop

from game.rules.castle.entering import enter_castle
from game.session.game_session import rules_with


@cache
def farm_rules():
    return rules_with([TRIAL_PACK, Path(__file__).parent / "packs" / "farm"])


def at_the_farm(*heroes):
    """The party stands in the yard."""
    with patch("tabletop.rules", farm_rules):
        return Tabletop(*heroes).arrange(lambda world: enter_castle(world, "farm"))
