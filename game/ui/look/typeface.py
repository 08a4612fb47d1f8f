"""The font, with our own icons beside it."""

from engine.window.font import FONT, Typeface
from game.ui.look.icons import ICONS

TYPEFACE = Typeface(FONT, ICONS)
