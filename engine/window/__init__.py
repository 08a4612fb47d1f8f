"""A resizable window of text and square tiles, its input, and widgets. Importing this package does not load SDL."""

from typing import TYPE_CHECKING

from engine.exports import on_demand

if TYPE_CHECKING:
    from engine.window.app import App
    from engine.window.page import Page
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = ["App", "Page"]
