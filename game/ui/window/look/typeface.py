"""The font, with our own icons beside it."""

from engine.window.drawing.font import FONT, Typeface
from game.ui.window.look.icons import ICONS

TYPEFACE = Typeface(FONT, ICONS)
