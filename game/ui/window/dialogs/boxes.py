"""Boxes over another screen: a list of rows, a message, a question."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, length, wrap
from game.ui.window.shell import Shell


def key_label(canvas: Canvas, key: str, label: str) -> Line:
    return [Span(key, canvas.theme.accent), Span(f" {label}", canvas.theme.ink)]


def key_row(shell: Shell, label: str, action: str) -> Row:
    """A row that does what a key does, and names the key."""
    return Row(label, partial(shell.stage.act, action), [Span(shell.key(action), shell.stage.theme.dim)])


def copy_row(shell: Shell, code: str) -> Row:
    def copy() -> None:
        shell.stage.clipboard = code
        shell.stage.open(Message(shell, Text("ui.code.copied", {"code": code})))

    return Row(shell.word("code.copy"), copy)


class Dialog(Screen):
    is_dialog = True

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def close(self) -> None:
        self.shell.stage.close(self)

    def act(self, action: str) -> None:
        if action == "back":
            self.close()

    def box(self, canvas: Canvas, title: str, width: int, height: int) -> Rect:
        """A frame with room for that much text, as far as the window allows. A click outside it closes it."""
        rect = canvas.area.inset(1).centred(width + 6, height + 4)
        canvas.spots += [Spot(canvas.area, self.close), Spot(rect, lambda: None)]
        inside = canvas.frame(rect, [Span(title, canvas.theme.accent, True)] if title else (), canvas.theme.faint)
        label = key_label(canvas, "Esc", self.shell.word("close"))
        canvas.button(rect.right - length(label) - 4, rect.bottom - 1, label, self.close)
        return inside.inset(1, 1)


def toggle(shell: Shell, dialog: type[Dialog]) -> None:
    top = shell.stage.screens[-1]
    if isinstance(top, dialog):
        top.close()
    else:
        shell.stage.open(dialog(shell))


class ListDialog(Dialog):
    width = 60

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()

    def title(self) -> str:
        return ""

    def paragraphs(self) -> Sequence[str]:
        return ()

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def act(self, action: str) -> None:
        super().act(action)
        self.menu.act(action, self.rows())

    def draw(self, canvas: Canvas) -> None:
        rows, ink = self.rows(), canvas.theme.ink
        lines = [line for text in self.paragraphs() for line in (*wrap([Span(text, ink)], self.width), ())]
        inside = self.box(
            canvas, self.title(), self.width, len(lines) + self.menu.height(rows, self.width, canvas.theme)
        )
        above, below = inside.split_rows(min(len(lines), inside.height - min(2, len(rows))))
        canvas.write_lines(above, lines)
        self.menu.draw(canvas, below, rows)


class Message(ListDialog):
    def __init__(self, shell: Shell, *told: Text) -> None:
        super().__init__(shell)
        self._told = told

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.say(text) for text in self._told]

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("ok"), self.close)]


class Question(ListDialog):
    """The cursor starts on "no", so that a second hasty Enter costs nothing."""

    def __init__(self, shell: Shell, about: Sequence[Text], agreed: Callable[[], object]) -> None:
        super().__init__(shell)
        self._about, self._agreed = about, agreed

    def title(self) -> str:
        return self.shell.word("sure")

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.say(text) for text in self._about]

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("no"), self.close), Row(self.shell.word("yes"), self._agree)]

    def _agree(self) -> None:
        self.close()
        self._agreed()
