"""Content that only front ends read: art, music and the rulebook."""
