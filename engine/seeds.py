"""A seed is any short line of text."""

import secrets

from engine.errors import SetupError

LONGEST_SEED = 200


def random_seed() -> str:
    return str(secrets.randbelow(10**9))


def seed_text(seed: object) -> str:
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise SetupError(f"a seed is text or a whole number, not {type(seed).__name__}")
    is_vast = isinstance(seed, int) and abs(seed) >= 10**LONGEST_SEED
    if is_vast or not 0 < len(str(seed)) <= LONGEST_SEED or not str(seed).isprintable():
        raise SetupError(f"a seed is 1 to {LONGEST_SEED} printable characters")
    return str(seed)
