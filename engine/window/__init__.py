"""A resizable window of text and square tiles, its input, and widgets. Importing this package does not load SDL."""

from engine.errors import EngineError


class NoDisplayError(EngineError):
    """There is no screen to open a window on."""
