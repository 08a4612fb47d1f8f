"""Roads, days and nights."""
