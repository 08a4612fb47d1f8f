"""Boxes over another screen: a list of rows, a message, a question."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine.errors import EngineError
from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, length, wrap
from engine.window.widgets.scroll import Scroll
from game.client.model import LookView
from game.client.prose import error_text
from game.ui.window.look import pictures
from game.ui.window.shell import Shell


def key_label(canvas: Canvas, key: str, label: str) -> Line:
    return [Span(key, canvas.theme.accent), Span(f" {label}", canvas.theme.ink)]


def key_row(shell: Shell, label: str, action: str) -> Row:
    """Return a row that does what a key does, and names the key."""
    return Row(label, partial(shell.stage.act, action), [Span(shell.key(action), shell.stage.theme.dim)])


def draw_more_button(shell: Shell, canvas: Canvas, x: int, y: int, scroll: Scroll) -> None:
    """Draw a button that counts the lines below, if there are any, and scrolls to them."""
    if scroll.lines_below:
        label = key_label(canvas, f"▼ {shell.key('page_down')}", shell.word("log.more", n=scroll.lines_below))
        canvas.button(x, y, label, partial(scroll.act, "page_down"))


def token_icon(shell: Shell, look: LookView | None) -> Callable[[Canvas, Rect], object]:
    """Return the `icon` of a row that stands for a token or a card. With no look it is blank, and keeps the margin."""
    return lambda canvas, rect: canvas.picture(rect, pictures.token, shell.gallery, look) if look else None


def copy_row(shell: Shell, code: str) -> Row:
    def copy() -> None:
        shell.stage.clipboard = code
        shell.stage.open(Message(shell, Text("ui.code.copied", {"code": code})))

    return Row(shell.word("code.copy"), copy)


class Dialog(Screen):
    is_dialog = True
    action = ""
    """The action that opens it, and so closes it too."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def close(self) -> None:
        self.shell.stage.close(self)

    def act(self, action: str) -> None:
        if action in ("back", self.action):
            self.close()

    def box(self, canvas: Canvas, title: str, width: int, height: int) -> Rect:
        """Draw a frame for that much text, if the window allows, and return its inside. A click outside closes it."""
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
    title_id = about_id = ""
    """The window's own texts for its title and for a paragraph over the rows, if they are fixed."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()

    def title(self) -> str:
        return self.shell.word(self.title_id) if self.title_id else ""

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.word(self.about_id)] if self.about_id else []

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def footnotes(self) -> Sequence[str]:
        """Return for each row what is said under the list while the cursor is on it."""
        return []

    def act(self, action: str) -> None:
        super().act(action)
        self.menu.act(action, self.rows())

    def draw(self, canvas: Canvas) -> None:
        rows, ink = self.rows(), canvas.theme.ink
        lines = [line for text in self.paragraphs() for line in (*wrap([Span(text, ink)], self.width), ())]
        notes = [[(), *wrap([Span(text, canvas.theme.dim)], self.width)] for text in self.footnotes()]
        foot_height = max(map(len, notes), default=0)
        height = len(lines) + self.menu.height(rows, self.width, canvas.theme) + foot_height
        inside = self.box(canvas, self.title(), self.width, height)
        above, below = inside.split_rows(min(len(lines), inside.height - min(2, len(rows))))
        canvas.write_lines(above, lines)
        listed, foot = below.split_rows(below.height - foot_height)
        self.menu.draw(canvas, listed, rows)
        canvas.write_lines(foot, notes[self.menu.cursor] if notes else [])


class Browser(Dialog):
    """A list with the details of its highlighted row, which the page keys scroll. Typing goes to its `search`."""

    def __init__(self, shell: Shell, search: Field | None = None, *, is_numbered: bool = False) -> None:
        super().__init__(shell)
        self.search, self.scroll = search, Scroll()
        self.menu = Menu() if is_numbered else Menu(digits="")

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def type(self, text: str) -> bool:
        if self.search:
            self.search.type(text)
            self.menu.point_at(0)
        return self.search is not None

    def act(self, action: str) -> None:
        super().act(action)
        if action in ("page_up", "page_down"):
            self.scroll.act(action)
        elif self.search and action in ("erase", "erase_ahead", "left", "right"):
            self.search.act(action)
        else:
            self.menu.act(action, self.rows())


class Message(ListDialog):
    def __init__(self, shell: Shell, *told: Text) -> None:
        super().__init__(shell)
        self._told = told

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.say(text) for text in self._told]

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("ok"), self.close)]


class Question(Message):
    """A yes-or-no box. The cursor starts on "no", so that a second hasty Enter costs nothing."""

    title_id = "sure"

    def __init__(self, shell: Shell, about: Sequence[Text], agreed: Callable[[], object]) -> None:
        super().__init__(shell, *about)
        self._agreed = agreed

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("no"), self.close), Row(self.shell.word("yes"), self._agree)]

    def _agree(self) -> None:
        self.close()
        self._agreed()


@contextlib.contextmanager
def showing_errors(shell: Shell) -> Iterator[None]:
    """Catch an `EngineError`, and show it in a message."""
    try:
        yield
    except EngineError as error:
        shell.stage.open(Message(shell, error_text(error)))
