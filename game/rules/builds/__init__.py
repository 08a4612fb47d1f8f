"""What makes one party unlike another: quirks, boons, finds and bottles, and what weighs on it."""
