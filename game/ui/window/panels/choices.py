"""The list of what may be done now, with a note on the highlighted row."""

from collections.abc import Callable
from functools import partial

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap, wrap_all
from game.client.choices import (
    Entry,
    Submenu,
    asked_fields,
    is_barred,
    is_flight,
    is_same_entry,
    is_spent,
    menu_of,
    offered,
    reopened,
    subject_of,
)
from game.client.model import ChoiceView, Command, PromptView
from game.client.prose import percent
from game.ui.window.battle.odds import odds_in_full
from game.ui.window.dialogs.boxes import key_label
from game.ui.window.look.icons import CROSS, SWORD
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.shell import Shell

MOST_NOTE_LINES, MOST_OF_THEIRS = 11, 8
VOTERS = "voters:"
"""What begins the tag that has the names of those who wish for a choice."""


class ChoicePanel:
    def __init__(self, shell: Shell, choose: Callable[[ChoiceView], object]) -> None:
        self._shell, self._choose = shell, choose
        self._kind = ""
        self._theirs: list[Text] = []
        self._path = [Submenu(Text(""))]
        self._menu = Menu()
        self._measured: tuple[Submenu, tuple[int, str], int] | None = None
        self.has_notes = True
        """Whether the highlighted row's note is drawn under the list."""

    @property
    def is_in_submenu(self) -> bool:
        return len(self._path) > 1

    @property
    def highlighted(self) -> Entry | None:
        entries = self._path[-1].entries
        return entries[self._menu.cursor] if self._menu.cursor < len(entries) else None

    def show(self, prompt: PromptView) -> None:
        """Take a new prompt. It stays in the same submenu and row, if the prompt has them and is the same hero's."""
        if subject_of(prompt.title) != subject_of(self._path[0].label):
            self.close_submenus()
        old, was_on = self._path, self.highlighted
        is_same_kind, self._kind, self._theirs = prompt.kind == self._kind, prompt.kind, prompt.theirs
        self._path = reopened(old if is_same_kind else (), prompt)
        stayed = is_same_kind and len(self._path) == len(old)
        entries = self._path[-1].entries
        same = [index for index, entry in enumerate(entries) if stayed and is_same_entry(entry, was_on)]
        if same:
            self._menu.point_at(same[0])
        elif stayed and self.is_in_submenu:
            self._menu.point_at(min(self._menu.cursor, len(entries) - 1))
        else:
            self._point_at_first_legal()

    def reveal(self, prompt: PromptView, command: Command) -> None:
        """Show a prompt with the submenu of this command open, and the cursor on it."""
        self._kind, self._path = prompt.kind, [menu_of(prompt)]
        self._point_at_first_legal()
        choice = offered(prompt, **command) if command else None
        for label in choice.menu if choice else ():
            self._path += filter(None, [self._path[-1].submenu(label)])
        self.point_at(choice)

    def point_at(self, choice: ChoiceView | None) -> None:
        if choice in (entries := self._path[-1].entries):
            self._menu.point_at(entries.index(choice))

    def point_toward(self, choice: ChoiceView | None) -> None:
        """Put the cursor on a choice, or on the submenu that leads to it."""
        depth = len(self._path) - 1
        if choice and choice.menu[depth:] and (menu := self._path[-1].submenu(choice.menu[depth])):
            self._menu.point_at(self._path[-1].entries.index(menu))
        self.point_at(choice)

    def back(self) -> None:
        left = self._path.pop()
        self._menu.point_at(self._path[-1].entries.index(left))

    def close_submenus(self) -> None:
        """Go back to the top list, and to its first legal row if the cursor was in a submenu or on flight."""
        if self.is_in_submenu or is_flight(self.highlighted):
            del self._path[1:]
            self._point_at_first_legal()

    def leave_submenus(self) -> None:
        while self.is_in_submenu:
            self.back()

    def act(self, action: str) -> None:
        if action in ("left", "erase") and self.is_in_submenu:
            self.back()
        elif action == "right" and isinstance(entry := self.highlighted, Submenu):
            self._take(entry)
        else:
            self._menu.act(action, self._rows())

    def is_about(self, name: Text) -> bool:
        """Return whether an open submenu or the highlighted row has this name in its label."""
        return any(entry and _names(entry, name) for entry in (*self._path[1:], self.highlighted))

    def open_about(self, name: Text) -> None:
        if entry := next((entry for entry in self._path[0].entries if _names(entry, name)), None):
            del self._path[1:]
            self._take(entry)

    def height(self, width: int) -> int:
        """Return the rows needed, with room for the longest note, so that the list stays put as the cursor moves."""
        return len(self._heading(width)) + self._menu.height(self._rows(), width, THEME) + self._note_height(width)

    def draw(self, canvas: Canvas, rect: Rect, *, has_focus: bool) -> None:
        heading, note_height = self._heading(rect.width), self._note_height(rect.width)
        top, rest = rect.split_rows(len(heading))
        listed, note = rest.split_rows(rest.height - note_height)
        canvas.write_lines(top.inset(1), heading)
        if self.is_in_submenu:
            canvas.spots.append(Spot(top, self.back))
            canvas.button(rect.x + 1, rect.y - 1, key_label(canvas, "‹ Esc", self._shell.word("back")), self.back)
        self._menu.draw(canvas, listed, self._rows(), has_focus=has_focus)
        if note_height:
            canvas.rule(note.row(0).inset(1))
        if note_height and (entry := self.highlighted) and (has_focus or canvas.is_pointed_at(listed)):
            canvas.write_lines(note.split_rows(1)[1].inset(1), self._note(entry, rect.width))

    def _heading(self, width: int) -> list[Line]:
        title, *opened = (self._shell.say(menu.label) for menu in self._path)
        trail = wrap([Span(" › ".join(opened), THEME.bright)], width - 2) if opened else []
        theirs = [Span(f"· {self._shell.say(label)}", THEME.dim) for label in self._theirs[:MOST_OF_THEIRS]]
        others = [line for label in theirs for line in wrap([label], width - 2, hang=2)]
        return wrap([Span(title, THEME.accent, True)], width - 2) + (trail or others)

    def _rows(self) -> list[Row]:
        return [
            Row(self._label(entry), partial(self._take, entry), margin_note(entry), is_barred(entry) or is_spent(entry))
            for entry in self._path[-1].entries
        ]

    def _label(self, entry: Entry) -> str:
        asks = isinstance(entry, ChoiceView) and asked_fields(entry)
        return self._shell.say(entry.label) + ("…" if asks else "")

    def _take(self, entry: Entry) -> None:
        if isinstance(entry, Submenu):
            self._path.append(entry)
            self._point_at_first_legal()
        else:
            self._choose(entry)

    def _point_at_first_legal(self) -> None:
        entries = self._path[-1].entries
        self._menu = Menu()
        self._menu.point_at(next((index for index, entry in enumerate(entries) if not is_barred(entry)), 0))

    def _note_height(self, width: int) -> int:
        if not self.has_notes:
            return 0
        menu, setting = self._path[-1], (width, self._shell.language)
        if not (self._measured and self._measured[0] is menu and self._measured[1] == setting):
            longest = max((len(self._note(entry, width)) for entry in menu.entries), default=0)
            self._measured = menu, setting, min(longest, MOST_NOTE_LINES) + 1 if longest else 0
        return self._measured[2]

    def _note(self, entry: Entry, width: int) -> list[Line]:
        return [] if isinstance(entry, Submenu) else note_on(self._shell, entry, width)


def note_on(shell: Shell, choice: ChoiceView, width: int) -> list[Line]:
    paragraphs: list[Line | None] = [
        [Span(f"{CROSS} {shell.say(choice.barred)}", BAD)] if choice.barred else None,
        odds_in_full(shell, choice.odds) if choice.odds else None,
        [Span(shell.say(choice.detail), THEME.dim)] if choice.detail else None,
        [Span(f"! {shell.say(choice.warning)}", BAD)] if choice.warning else None,
    ]
    return wrap_all(filter(None, paragraphs), width - 2)


def margin_note(entry: Entry) -> Line:
    if isinstance(entry, Submenu):
        return [Span("›", THEME.accent)]
    if entry.barred:
        return [Span(CROSS, THEME.faint)]
    warning = [Span(f"● {tag.removeprefix(VOTERS)} ", GOOD) for tag in entry.tags if tag.startswith(VOTERS)]
    warning += [Span("!", BAD, True)] if entry.warning else []
    warning += [Span(SWORD, BAD)] * ("perilous" in entry.tags)
    return [*warning, Span(percent(entry.odds.chance).rjust(4), THEME.accent)] if entry.odds else warning


def _names(entry: Entry, name: Text) -> bool:
    return entry.label == name or name in entry.label.args.values()
