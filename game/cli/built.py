"""Whether this is the folder that `scripts.build` makes, which has no `python` to start and no `pip` to add to it."""

import sys

from engine.errors import EngineError

IS_BUILT: bool = getattr(sys, "frozen", False)


class NeedsPythonError(EngineError):
    """A command or flag that the built folder cannot serve."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} works only in a game installed with Python, and not in this ready-made folder")
