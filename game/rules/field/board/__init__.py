"""The field as plain values, and the geometry of it: ways, lines and shoves. Nothing here writes or rolls."""
