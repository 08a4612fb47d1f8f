"""What a title offers a newcomer."""

from engine.packs.content import Content
from game.rules.castle.content import Adventure, easiest_first
from game.rules.core.options import Preset

FIRST_PRESET, FIRST_CASTLE = "saga", "toll_fort"


def quick_start_options(content: Content) -> dict[str, str]:
    """Return the options of the Toll Fort on the field with open cards, or of the easiest castle if a mod took it."""
    castle = FIRST_CASTLE if FIRST_CASTLE in content[Adventure] else easiest_first(content)[0]
    return {"adventure": castle, "battles": "field", "cards": "open"}


def daily_options(content: Content) -> dict[str, str]:
    """Return the options of the seed of the day: a Saga, unless a mod took that away."""
    return {"preset": FIRST_PRESET} if FIRST_PRESET in content[Preset] else {}
