"""A resizable window of text and square tiles, its input, and widgets. Importing this package does not load SDL."""

from typing import TYPE_CHECKING

from engine.app.exports import on_demand

if TYPE_CHECKING:
    from engine.app.page import Page
    from engine.app.program import App
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = ["App", "Page"]
