"""The land and the plans: their ground, their light, what stands on them, and the panel that shows them."""
