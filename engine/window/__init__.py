"""A resizable window of text and square tiles, its input, and widgets. Importing this package does not load SDL."""

from engine.window.app import App
from engine.window.page import Page

__all__ = ["App", "Page"]
