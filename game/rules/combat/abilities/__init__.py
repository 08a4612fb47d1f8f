"""The abilities of hazard cards.

Whatever makes the hazards' blows worse takes hold only after those blows, so that the risk shown for a round
is never too low.
"""
