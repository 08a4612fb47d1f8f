"""A resizable window of text and square tiles, its input, and widgets. Importing this package does not load SDL."""

from engine.app.page import Page
from engine.app.program import App

__all__ = ["App", "Page"]
