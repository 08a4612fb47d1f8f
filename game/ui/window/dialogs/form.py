"""Asks for the free fields of a command: a name, a count, a stake."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.texts.catalogue import Text
from engine.turns.commands import Bounds
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.prose import Span, wrap
from game.client.model import FieldView
from game.ui.window.dialogs.boxes import Dialog, key_label
from game.ui.window.look.palette import BAD
from game.ui.window.shell import Shell

WIDTH = 60
NUMBER_WIDTH = 12
MOST_SPACED_FIELDS = 4
PREVIEW_ROWS = 6
"""The rows of the preview under a text that has outgrown its line."""
ALPHABETS = {"en": "abcdefghijklmnopqrstuvwxyz-'0123456789", "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя-0123456789"}
IN_A_ROW = 19
KEYBOARD_HEIGHT = 4
NUDGES = {"up": 1, "down": -1, "page_up": 10, "page_down": -10}


class Form(Dialog):
    def __init__(
        self,
        shell: Shell,
        about: Sequence[Text],
        fields: Sequence[FieldView],
        values: Mapping[str, Any],
        filled: Callable[[dict[str, int | str]], object],
    ) -> None:
        super().__init__(shell)
        self._about, self._fields, self._filled = about, fields, filled
        self._entries = [
            Field(str(values.get(field.name, field.low)), 24, digits_only=True)
            if field.type == "number"
            else Field(str(values.get(field.name, "")), field.high)
            for field in fields
        ]
        self._focus = 0
        names = [field.name for field in fields if field.type == "text"]
        self._keyboard = OnScreenKeyboard(shell, capitals="name" in names) if names else None

    def type(self, text: str) -> bool:
        self._entries[self._focus].type(text)
        return True

    def act(self, action: str) -> None:
        super().act(action)
        self._entries[self._focus].act(action)
        if action == "switch":
            self._focus_on((self._focus + 1) % len(self._fields))
        elif action == "confirm":
            self._submit()
        elif action in NUDGES:
            self._nudge(self._focus, NUDGES[action])

    def draw(self, canvas: Canvas) -> None:
        shell, theme = self.shell, canvas.theme
        lines = [line for text in self._about for line in wrap([Span(shell.say(text), theme.ink)], WIDTH)]
        pitch = 3 if len(self._fields) <= MOST_SPACED_FIELDS else 2
        height = len(lines) + pitch * len(self._fields) + 1 + (3 - pitch)
        if (field := self._fields[-1]).type == "text" and field.high > WIDTH:
            height += PREVIEW_ROWS
        inside = self.box(canvas, "", WIDTH, height + 1 + (KEYBOARD_HEIGHT + 1) * bool(self._keyboard))
        if self._keyboard:
            self._keyboard.draw(canvas, inside.split_rows(height)[1], self._entries[self._focus])
        canvas.write_lines(inside, lines)
        for index, field in enumerate(self._fields):
            label, area = (inside.row(len(lines) + pitch * index + row) for row in (1, 2))
            is_fit = self._value(index) is not None
            kind = "optional" if field.type == "text" and not field.low else field.type
            bounds = shell.word(f"form.{kind}", low=field.low, high=field.high)
            hint = Span(f"  {bounds}", theme.dim) if is_fit else Span(f"  ! {bounds}", BAD)
            canvas.write(label, [Span(shell.say(field.label), theme.bright, True), hint])
            if field.type == "number":
                area, beside = area.split_columns(NUMBER_WIDTH)
                self._draw_nudges(canvas, beside, index)
            self._entries[index].draw(canvas, area, has_focus=index == self._focus)
            if len(typed := self._entries[index].text) > WIDTH - 3:
                whole = wrap([Span(typed, theme.dim)], WIDTH)[-PREVIEW_ROWS:]
                canvas.write_lines(area._replace(y=area.y + 1, height=PREVIEW_ROWS), whole)
            canvas.spots.append(Spot(area, partial(self._focus_on, index), wheel=partial(self._wheel, index)))
        canvas.button(inside.x - 1, inside.bottom - 1, key_label(canvas, "Enter", shell.word("done")), self._submit)

    def _draw_nudges(self, canvas: Canvas, rect: Rect, index: int) -> None:
        span, x = self._fields[index].high - self._fields[index].low, rect.x + 1
        steps = [step for step in (-100, -10, -1, 1, 10, 100) if abs(step) <= span]
        buttons = [(f"{step:+}".replace("-", "−"), step) for step in steps]
        for label, step in [(self.shell.word("form.least"), -span), *buttons, (self.shell.word("form.most"), span)]:
            x = canvas.button(x, rect.y, [Span(label, canvas.theme.accent)], partial(self._nudge, index, step)).right

    def _focus_on(self, index: int) -> None:
        self._focus = index

    def _wheel(self, index: int, turns: int) -> None:
        self._nudge(index, -turns)

    def _nudge(self, index: int, step: int) -> None:
        field, value = self._fields[index], self._value(index)
        if field.type == "number":
            moved = (value if isinstance(value, int) else field.low) + step
            self._entries[index].suggest(str(max(field.low, min(moved, field.high))))

    def _value(self, index: int) -> int | str | None:
        """Return what a field holds, or None if that is out of bounds."""
        field, text = self._fields[index], self._entries[index].text.strip()
        try:
            value = int(text) if field.type == "number" else text
        except ValueError:
            return None
        return value if Bounds(field.low, field.high).admit(value) else None

    def _submit(self) -> None:
        values = {}
        for index, field in enumerate(self._fields):
            if (value := self._value(index)) is None:
                self._focus = index
                return
            values[field.name] = value
        self.close()
        self._filled(values)


class OnScreenKeyboard:
    """Letters to click on, for a player who has only a mouse. With `capitals`, words begin with one."""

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
            x = canvas.button(x, rect.y + KEYBOARD_HEIGHT - 1, [Span(label, theme.accent)], click).right + 1

    def _switch_alphabet(self) -> None:
        self._alphabet = "ru" if self._alphabet == "en" else "en"
