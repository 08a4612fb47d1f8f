"""What `--seed` means: the same as the words typed for a seed in the window."""

import click

from game.session.game_session import rules_with
from game.session.runs.codes import is_code, read_code, typed_seed


def seed_and_options(
    typed: str | None, options: dict[str, str], mods: tuple[str, ...]
) -> tuple[str | None, dict[str, str]]:
    """Return the seed, which is None for a random one, and the options. Raises `SetupError`."""
    if not (typed and is_code(typed)):
        return typed_seed(typed), options
    if options:
        raise click.UsageError("a code holds options of its own; leave out the others")
    return read_code(rules_with(mods).content, typed)
