"""The colours of the interface: candlelight on dark paper."""

from engine.window.colours import Theme, colour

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
HEALTHY_BAR, WOUNDED_BAR, EMPTY_BAR = colour("#35602f"), colour("#8a2f26"), colour("#2b2830")

NEWS = {
    "heading": THEME.accent,
    "story": THEME.bright,
    "speech": colour("#ffe3a3"),
    "choice": COOL,
    "gain": GOOD,
    "harm": BAD,
    "journal": colour("#bdb0dd"),
    "note": colour("#bdb0dd"),
}

# What a tile's colours are multiplied by.
TORCHLIGHT = (1.45, 1.25, 0.98)
EDGE_OF_SIGHT = (0.80, 0.76, 0.74)
REMEMBERED = (0.46, 0.50, 0.66)
DAYLIGHT = (1.15, 1.12, 1.02)
FAR_DAYLIGHT = (0.92, 0.92, 0.92)
HAZE = (0.74, 0.74, 0.78)
MOONLIGHT = (0.48, 0.58, 0.92)
