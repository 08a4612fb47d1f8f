"""A line of typed text, or a number."""

import unicodedata

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span


class Field:
    """A line to type in. It starts with its text selected, so typing replaces a suggestion and Right keeps it."""

    def __init__(self, text: str, longest: int, *, digits_only: bool = False) -> None:
        self._longest, self._digits_only = longest, digits_only
        self.suggest(text)

    def suggest(self, text: str) -> None:
        self.text, self._caret, self._is_selected = text, len(text), True

    @property
    def is_at_word_start(self) -> bool:
        """Whether the next letter would begin one."""
        return self._is_selected or not self.text[: self._caret][-1:].isalnum()

    def type(self, typed: str) -> None:
        letters = unicodedata.normalize("NFC", typed)
        letters = "".join(c for c in letters if (c in "-0123456789" if self._digits_only else c.isprintable()))
        if not letters:
            return
        self._drop_selection()
        letters = letters[: max(0, self._longest - len(self.text))]
        self.text = self.text[: self._caret] + letters + self.text[self._caret :]
        self._caret += len(letters)

    def act(self, action: str) -> None:
        moves = {"left": self._caret - 1, "right": self._caret + 1, "first": 0, "last": len(self.text)}
        if action in moves:
            self._caret, self._is_selected = max(0, min(moves[action], len(self.text))), False
        elif action in ("erase", "erase_ahead"):
            self._drop_selection()
            if (at := self._caret - (action == "erase")) >= 0:
                self.text, self._caret = self.text[:at] + self.text[at + 1 :], at

    def draw(self, canvas: Canvas, rect: Rect, *, has_focus: bool = True) -> None:
        theme = canvas.theme
        canvas.fill(rect, theme.paper)
        room = rect.inset(1)
        start = max(0, self._caret - room.width + 1)
        shown = self.text[start : start + room.width]
        canvas.write(room, [Span(shown, theme.bright)])
        if has_focus:
            first, last = (0, len(shown)) if self._is_selected and shown else (self._caret - start,) * 2
            marked = Rect(room.x + first, room.y, max(1, last - first), 1)
            canvas.tint(marked, theme.accent)
            canvas.write(marked, [Span(shown[first : first + marked.width], theme.paper)])

    def _drop_selection(self) -> None:
        if self._is_selected:
            self.text, self._caret, self._is_selected = "", 0, False
