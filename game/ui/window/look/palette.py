"""The colours of the interface: candlelight on dark paper."""

from engine.window.drawing.colours import Theme, colour

THEME = Theme(
    paper=colour("#100f14"),
    panel=colour("#1b1920"),
    selected=colour("#3d3326"),
    rule=colour("#45404a"),
    faint=colour("#7d7772"),
    dim=colour("#a39b8d"),
    ink=colour("#d9cfba"),
    bright=colour("#fff6e0"),
    accent=colour("#f0bd5a"),
)
GOOD = colour("#93d67f")
BAD = colour("#ff8672")
COOL = colour("#8fc7ee")
HINT = colour("#1a2a3a")
HEALTHY_BAR, WOUNDED_BAR, EMPTY_BAR = colour("#35602f"), colour("#8a2f26"), colour("#2b2830")

NEWS = {
    "heading": THEME.accent,
    "story": THEME.bright,
    "speech": colour("#ffe3a3"),
    "choice": COOL,
    "gain": GOOD,
    "harm": BAD,
    "perk": THEME.accent,
    "journal": colour("#bdb0dd"),
    "note": colour("#bdb0dd"),
    "chat": colour("#8fe0d0"),
    "presence": THEME.faint,
}
SEAT_COLOURS = tuple(map(colour, ("#f0bd5a", "#8fc7ee", "#93d67f", "#ff9fb8", "#8fe0d0", "#bdb0dd")))
"""The colours of the five players' seats, and of the game master's."""

# What a tile's colours are multiplied by.
GLOOM = (0.66, 0.66, 0.76)
REMEMBERED = (0.50, 0.56, 0.78)
REMEMBERED_IN_THE_OPEN = 0.72
"""The share of the sky's light that is left to a tile out of sight."""
MOONLIT_PLATE = (0.54, 0.62, 0.88)
DAYLIGHT = (1.10, 1.08, 1.0)
EVENING = (1.08, 0.86, 0.76)
MOONLIGHT = (0.36, 0.46, 0.80)
TORCH_STRENGTH, GLOW_STRENGTH, BRIGHTEST = 1.65, 0.7, 1.8

BOON_THEMES = {
    "fire": colour("#f4775a"),
    "shoving": colour("#e0b673"),
    "missiles": colour("#bcdc6e"),
    "guarding": COOL,
    "beasts": colour("#4cc2a0"),
    "luck": colour("#f7c43c"),
    "mercy": colour("#ec7fae"),
}
"""A mod's theme has the accent."""
