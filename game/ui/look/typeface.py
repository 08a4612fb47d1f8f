"""The font, with our own icons beside it."""

import fontpkg_jetbrains_mono

from engine.window.font import Typeface
from game.ui.look.icons import ICONS

TYPEFACE = Typeface(fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf", ICONS)
