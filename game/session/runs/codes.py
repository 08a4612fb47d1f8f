"""A seed and its options as one word to paste, such as `EL:42:book:cards=open`, and the seed of the day."""

from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import quote, unquote

from engine.errors import SetupError
from engine.packs.content import Content
from engine.turns.seeds import seed_text
from game.rules.core.options import DEFAULT_PRESET, settled_options
from game.session.seen_seeds import DAILY_PREFIX

PREFIX = "EL:"
LONGEST_CODE = 4000


def daily_seed(now: datetime | None = None) -> str:
    return f"{DAILY_PREFIX}{(now or datetime.now(UTC)).astimezone(UTC):%Y-%m-%d}"


def is_code(written: str) -> bool:
    return written.strip().upper().startswith(PREFIX)


def changed_options(content: Content, options: Mapping[str, str]) -> dict[str, str]:
    """Return the options that differ from what their preset sets."""
    preset = options.get("preset", DEFAULT_PRESET)
    try:
        usual = dict(settled_options(content, {"preset": preset}))
    except SetupError:
        usual = {"preset": preset}
    return {name: value for name, value in options.items() if usual.get(name) != value}


def code_of(content: Content, seed: str, options: Mapping[str, str]) -> str:
    escaped = "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in seed)
    changed = [f"{name}={value}" for name, value in sorted(changed_options(content, options).items())]
    return ":".join([PREFIX + escaped, options.get("preset", DEFAULT_PRESET), *changed])


def read_code(content: Content, code: str) -> tuple[str, dict[str, str]]:
    """Return a code's seed and options. Raises `SetupError`."""
    if len(code) > LONGEST_CODE:
        raise SetupError(f"a code has at most {LONGEST_CODE} characters")
    seed, *parts = code.strip()[len(PREFIX) :].split(":")
    if not is_code(code) or not parts or not all("=" in part for part in parts[1:]):
        raise SetupError(f"{code!r} is not a code such as {PREFIX}42:book:cards=open")
    pairs = (part.partition("=") for part in parts[1:])
    options = {"preset": parts[0].strip()} | {name.strip(): value.strip() for name, _, value in pairs}
    settled_options(content, options)
    return seed_text(unquote(seed)), options


def typed_seed(typed: str | None) -> str | None:
    """Return the seed that was typed, or None for a random one if nothing was. Raises `SetupError`."""
    return seed_text(typed) if typed and typed.strip() else None
