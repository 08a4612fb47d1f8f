"""Makes and validates seeds. A seed is any short line of text."""

import secrets
import unicodedata
from collections.abc import Sequence

from engine.errors import SetupError
from engine.texts.plain_text import is_plain

Seed = int | str
Seeds = Sequence[Seed]
LONGEST_SEED = 200
RANDOM_LETTERS, RANDOM_LENGTH = "23456789bcdfghjkmnpqrstvwxz", 14
"""66 bits, too many to find by trying seeds against the land. No letter looks like another, and none is a vowel."""


def random_seed() -> str:
    return "".join(secrets.choice(RANDOM_LETTERS) for _ in range(RANDOM_LENGTH))


def looks_random(seed: str) -> bool:
    """Return whether `random_seed` could have given it."""
    return len(seed) == RANDOM_LENGTH and not seed.strip(RANDOM_LETTERS)


def seed_text(seed: object) -> str:
    """Return the seed as a game holds it: trimmed, and with `й` as one letter however it was typed.

    Raises `SetupError`.
    """
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise SetupError(f"a seed is text or a whole number, not {type(seed).__name__}")
    is_vast = isinstance(seed, int) and abs(seed) >= 10**LONGEST_SEED
    words = "" if is_vast else str(seed).strip()
    if not 0 < len(words) <= LONGEST_SEED or not is_plain(words):
        raise SetupError(f"a seed is 1 to {LONGEST_SEED} printable characters")
    return unicodedata.normalize("NFC", words)
