"""The list of choices that is open, and how much of it has to be read out again."""

from game.client.choices import Entry, Submenu, menu_of
from game.client.model import ChoiceView, View
from game.ui.terminal.rows import row
from game.ui.terminal.voice import Voice, numbered, sentences

SHOPPING, FIGHTING = "shopping", "hero_turn"
LONG_NOTE = 45
"""In letters. Outside the story a note so long explains a rule, and once is enough."""
KINDS_READ_IN_FULL = ("choosing", "learning", SHOPPING)


class SpokenMenu:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._path: list[Submenu] = []
        self._kind = ""
        self._last_read: object = None
        self._heard: set[str] = set()

    @property
    def entries(self) -> list[Entry]:
        return self._path[-1].entries

    def show(self, view: View) -> None:
        """A shopper stays at the same shelf. Anybody else is back at the top, where the numbers are known."""
        assert view.prompt
        old = self._path[1:] if self._kind == view.prompt.kind == SHOPPING else []
        self._path, self._kind = [menu_of(view.prompt)], view.prompt.kind
        for submenu in old:
            if not (same := self._path[-1].submenu(submenu.label)):
                break
            self._path.append(same)

    def open(self, submenu: Submenu) -> None:
        self._path.append(submenu)

    def back(self) -> bool:
        if is_inside := len(self._path) > 1:
            self._path.pop()
        return is_inside

    def read(self, view: View, *, in_full: bool = False) -> None:
        voice, is_inside = self._voice, len(self._path) > 1
        # At a shelf only the purse changes, and a barred row says so when it is taken.
        is_shelf = is_inside and self._kind == SHOPPING
        gist = [voice.say(entry.label) if is_shelf else row(voice, view, entry) for entry in self.entries]
        if gist == self._last_read and not in_full:
            voice.tell([sentences(self._title(view), voice.own("same"))])
            return
        heard = () if in_full or self._kind in KINDS_READ_IN_FULL else self._heard
        rows = numbered(row(voice, view, entry, heard) for entry in self.entries)
        voice.tell(["", sentences(self._title(view)), *rows, *[voice.own("back")] * is_inside])
        self._last_read = gist
        notes = [entry.detail for entry in self.entries if isinstance(entry, ChoiceView) and not entry.barred]
        self._heard.update(said for note in notes if note and len(said := voice.say(note)) > LONG_NOTE)

    def forget(self) -> None:
        """Other numbers have been read out since."""
        self._last_read = None

    def _title(self, view: View) -> str:
        voice = self._voice
        if self._kind == SHOPPING:
            return sentences(*(voice.say(menu.label) for menu in self._path))
        title = voice.say(self._path[-1].label)
        if self._kind == FIGHTING and len(self._path) == 1:
            acting = [voice.own("rp", rp=hero.rp, most=hero.max_rp) for hero in view.party if hero.is_acting]
            return sentences(title, *acting)
        return title
