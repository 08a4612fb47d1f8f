"""Puts the messages about mistakes in packs into their author's language.

They cannot be in a pack's `.po` files, as they are needed when the packs do not load. Each `LANGUAGE.toml` in a folder
of messages gives the translation of each English one.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

OWN_FOLDER = Path(__file__).with_name("translations")
_spoken: list[tuple[Path, ...]] = [()]


def tr(message: str, *arguments: object) -> str:
    """Translate a message, and put the arguments in its `{}`. One with no translation stays in English."""
    message = _translations(_spoken[-1]).get(message, message)
    return message.format(*arguments) if arguments else message


@contextmanager
def speaking(language: str, *folders: Path) -> Iterator[None]:
    """Translate within a `with` block, by the engine's own folder and by these.

    >>> with speaking("ru"):
    ...     tr("{} is missing", "name")
    'не хватает name'
    """
    _spoken.append(tuple(folder / f"{language}.toml" for folder in (OWN_FOLDER, *folders)))
    try:
        yield
    finally:
        _spoken.pop()


@cache
def _translations(files: tuple[Path, ...]) -> dict[str, str]:
    tables = [tomllib.loads(file.read_text("utf-8")) for file in files if file.is_file()]
    return {english: translated for table in tables for english, translated in table.items()}
