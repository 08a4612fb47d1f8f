"""The list of choices that is open, and how much of it has to be read out again."""

from collections.abc import Iterator

from game.client.choices import FIGHTING, SHOPPING, Entry, Submenu, reopened
from game.client.field_queries import field_of
from game.client.frequent import with_begin
from game.client.model import ChoiceView, View
from game.client.named_tiles import Previewer
from game.client.scene_rows import SceneRows
from game.ui.terminal.field_menu import put_the_hazard_first, shorten, tile_menu
from game.ui.terminal.field_pages import stance
from game.ui.terminal.field_rows import shares_its_note
from game.ui.terminal.line_io import LineIO, numbered, sentences
from game.ui.terminal.rows import row

RULING = "ruling"
LONG_NOTE = 45
"""The length above which a note is read only once: outside the story, so long a note explains a rule."""
KINDS_READ_IN_FULL = ("choosing", "learning", SHOPPING)


class TextMenu:
    def __init__(self, io: LineIO, preview: Previewer) -> None:
        self._io, self._preview = io, preview
        self._path: list[Submenu] = []
        self._kind = ""
        self.scene_rows = SceneRows()
        self._last_read: object = None
        self._heard: set[str] = set()

    @property
    def entries(self) -> list[Entry]:
        return self._path[-1].entries

    def show(self, view: View) -> None:
        """Take a new prompt. A shopper stays in the open submenu; anybody else is back at the top list."""
        assert view.prompt
        prompt = with_begin(view, self.scene_rows.arranged(view.prompt))
        self._path = reopened(self._path if self._kind == view.prompt.kind == SHOPPING else (), prompt)
        self._kind = view.prompt.kind
        if self._kind == FIGHTING and field_of(view):
            shorten(self._path[0])
        elif self._kind == RULING and field_of(view):
            put_the_hazard_first(self._path[0])

    def open(self, submenu: Submenu) -> None:
        self._path.append(submenu)

    def open_tiles(self, view: View, choice: ChoiceView) -> None:
        self.open(tile_menu(view, choice, self._preview))

    def back(self) -> bool:
        if is_inside := len(self._path) > 1:
            self._path.pop()
        return is_inside

    def read(self, view: View, *, in_full: bool = False) -> None:
        io, is_inside = self._io, len(self._path) > 1
        # At a shelf only the purse changes, and a barred row says so when it is taken.
        is_in_shop = is_inside and self._kind == SHOPPING
        gist = [
            io.say(entry.label) if is_in_shop else row(io, view, entry, (), self._preview) for entry in self.entries
        ]
        if gist == self._last_read and not in_full:
            io.write([sentences(self._title(view), io.word("same"))])
            return
        heard = () if in_full or self._kind in KINDS_READ_IN_FULL else self._heard
        rows = numbered(self._rows(view, set(heard), repeats_notes=in_full or not field_of(view)))
        io.write(["", sentences(self._title(view)), *rows, *[io.word("back")] * is_inside])
        self._last_read = gist
        notes = [entry.detail for entry in self.entries if isinstance(entry, ChoiceView) and not entry.barred]
        self._heard.update(said for note in notes if note and len(said := io.say(note)) > LONG_NOTE)

    def forget(self) -> None:
        """Have the list read in full next time, since other numbers have been read out."""
        self._last_read = None

    def _rows(self, view: View, heard: set[str], *, repeats_notes: bool) -> Iterator[str]:
        """Word the rows."""
        for entry in self.entries:
            is_shared = isinstance(entry, ChoiceView) and (not field_of(view) or shares_its_note(entry))
            yield row(self._io, view, entry, heard if is_shared else (), self._preview)
            if is_shared and not repeats_notes and isinstance(entry, ChoiceView) and entry.detail:
                heard.add(self._io.say(entry.detail))

    def _title(self, view: View) -> str:
        io = self._io
        if self._kind == SHOPPING:
            return sentences(*(io.say(menu.label) for menu in self._path))
        title = io.say(self._path[-1].label)
        if self._kind == FIGHTING and len(self._path) == 1:
            acting = [io.word("rp", rp=hero.rp, most=hero.max_rp) for hero in view.party if hero.is_acting]
            return sentences(title, *acting, *stance(io, view))
        return sentences(title, *stance(io, view)) if self._kind == RULING and len(self._path) == 1 else title
