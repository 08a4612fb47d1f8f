"""The hour of the day, and the light that the sky gives at each."""

from typing import Literal

from game.client.model import View
from game.ui.window.look import palette

Hour = Literal["day", "evening", "night"]
SKY_LIGHT: dict[Hour, tuple[float, float, float]] = {
    "day": palette.DAYLIGHT,
    "evening": palette.EVENING,
    "night": palette.MOONLIGHT,
}


def hour_of(view: View) -> Hour:
    """Return the hour that the sky shows. It is evening on the last move of a day."""
    return "night" if view.night else "evening" if view.moves_left <= 1 else "day"
