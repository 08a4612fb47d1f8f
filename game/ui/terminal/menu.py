"""The list of choices that is open, and how much of it has to be read out again."""

from game.client.choices import FIGHTING, SHOPPING, Entry, Submenu, reopened
from game.client.model import ChoiceView, View
from game.ui.terminal.line_io import LineIO, numbered, sentences
from game.ui.terminal.rows import row

LONG_NOTE = 45
"""The length above which a note is read only once: outside the story, so long a note explains a rule."""
KINDS_READ_IN_FULL = ("choosing", "learning", SHOPPING)


class TextMenu:
    def __init__(self, io: LineIO) -> None:
        self._io = io
        self._path: list[Submenu] = []
        self._kind = ""
        self._last_read: object = None
        self._heard: set[str] = set()

    @property
    def entries(self) -> list[Entry]:
        return self._path[-1].entries

    def show(self, view: View) -> None:
        """Take a new prompt. A shopper stays in the open submenu; anybody else is back at the top list."""
        assert view.prompt
        self._path = reopened(self._path if self._kind == view.prompt.kind == SHOPPING else (), view.prompt)
        self._kind = view.prompt.kind

    def open(self, submenu: Submenu) -> None:
        self._path.append(submenu)

    def back(self) -> bool:
        if is_inside := len(self._path) > 1:
            self._path.pop()
        return is_inside

    def read(self, view: View, *, in_full: bool = False) -> None:
        io, is_inside = self._io, len(self._path) > 1
        # At a shelf only the purse changes, and a barred row says so when it is taken.
        is_in_shop = is_inside and self._kind == SHOPPING
        gist = [io.say(entry.label) if is_in_shop else row(io, view, entry) for entry in self.entries]
        if gist == self._last_read and not in_full:
            io.write([sentences(self._title(view), io.word("same"))])
            return
        heard = () if in_full or self._kind in KINDS_READ_IN_FULL else self._heard
        rows = numbered(row(io, view, entry, heard) for entry in self.entries)
        io.write(["", sentences(self._title(view)), *rows, *[io.word("back")] * is_inside])
        self._last_read = gist
        notes = [entry.detail for entry in self.entries if isinstance(entry, ChoiceView) and not entry.barred]
        self._heard.update(said for note in notes if note and len(said := io.say(note)) > LONG_NOTE)

    def forget(self) -> None:
        """Have the list read in full next time, since other numbers have been read out."""
        self._last_read = None

    def _title(self, view: View) -> str:
        io = self._io
        if self._kind == SHOPPING:
            return sentences(*(io.say(menu.label) for menu in self._path))
        title = io.say(self._path[-1].label)
        if self._kind == FIGHTING and len(self._path) == 1:
            acting = [io.word("rp", rp=hero.rp, most=hero.max_rp) for hero in view.party if hero.is_acting]
            return sentences(title, *acting)
        return title
