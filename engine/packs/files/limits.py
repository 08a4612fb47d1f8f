"""How much a file that a person wrote may hold. Each is far above real use; docs/packs.md states them."""

from collections.abc import Iterable
from typing import Self

from engine.errors import PackError, Problem
from engine.texts.messages import tr

KB, MB = 2**10, 2**20
LARGEST_PACK = 100 * MB
MOST_FILES = 5000
DEEPEST_FOLDER = 16
LARGEST_FILE = 8 * MB
LARGEST_SMALL_FILE = 256 * KB
"""A manifest, the settings or an arena."""
LARGEST_GALLERY = 256 * MB
DEEPEST_NESTING = 40
LONGEST_KEY = 200
LONGEST_LIST = 2000
MOST_ENTRIES = 100_000
MOST_PATCHES_AN_ENTRY = 2000
MOST_PROBLEMS = 100


def size_in_words(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"


class Problems(list[Problem]):
    """A list of problems that raises `PackError` at too many, as finding the line and advice for each takes time."""

    def append(self, problem: Problem) -> None:
        if len(self) >= MOST_PROBLEMS:
            last = Problem(problem.file, problem.line, tr("there are more mistakes; mend these {} first", len(self)))
            raise PackError([*dict.fromkeys(self), last])
        super().append(problem)

    def __iadd__(self, more: Iterable[Problem]) -> Self:  # type: ignore[override, misc]
        for problem in more:
            self.append(problem)
        return self
