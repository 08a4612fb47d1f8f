"""Run files: their records, writing, reading, the film and verification."""
