"""Whose game this is."""

from collections.abc import Sequence

from engine.window.widgets.menu import Row
from game.ui.window.dialogs.boxes import ListDialog


class Credits(ListDialog):
    width = 84

    def title(self) -> str:
        return self.shell.word("credits")

    def paragraphs(self) -> Sequence[str]:
        word = self.shell.word
        parts = [word(f"credits.{part}") for part in ("original", "fans", "ours", "libraries")]
        return [*parts, word("title.folder", folder=str(self.shell.home))]

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("ok"), self.close)]
