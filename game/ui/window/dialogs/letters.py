"""Letters to click on, for a player who has only a mouse."""

from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.prose import Span
from game.ui.window.shell import Shell

ALPHABETS = {"en": "abcdefghijklmnopqrstuvwxyz-'0123456789", "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя-0123456789"}
IN_A_ROW = 19
HEIGHT = 4


class Letters:
    """The first letter of each word comes out as a capital, if `capitals` is on."""

    def __init__(self, shell: Shell, *, capitals: bool) -> None:
        self._shell, self._capitals = shell, capitals
        self._alphabet = shell.language if shell.language in ALPHABETS else "en"

    def draw(self, canvas: Canvas, rect: Rect, field: Field) -> None:
        theme, word = canvas.theme, self._shell.word
        for index, letter in enumerate(ALPHABETS[self._alphabet]):
            shown = letter.upper() if self._capitals and field.is_at_word_start else letter
            x, y = rect.x + 3 * (index % IN_A_ROW), rect.y + index // IN_A_ROW
            canvas.button(x, y, [Span(shown, theme.dim)], partial(field.type, shown))
        x = rect.x
        for label, click in (
            ("АБВ" if self._alphabet == "en" else "ABC", self._switch_alphabet),
            (word("key.space"), partial(field.type, " ")),
            (word("form.erase"), partial(field.act, "erase")),
        ):
            x = canvas.button(x, rect.y + HEIGHT - 1, [Span(label, theme.accent)], click).right + 1

    def _switch_alphabet(self) -> None:
        self._alphabet = "ru" if self._alphabet == "en" else "en"
