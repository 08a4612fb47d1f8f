"""The font, with our own drawings beside it."""

import fontpkg_jetbrains_mono

from engine.window.font import Typeface
from game.ui.look.icons import ICONS
from game.ui.look.tiles import DRAWINGS

TYPEFACE = Typeface(fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf", ICONS, DRAWINGS)
