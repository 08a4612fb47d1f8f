"""The codex as pages of entries, for the window and the text mode."""

from typing import NamedTuple

from engine.packs.content import Content
from engine.texts.catalogue import Text
from game.client.model import LookView
from game.rules.builds.content import Boon, Curse
from game.rules.castle.content import Adventure
from game.rules.combat.content import Card
from game.rules.core.options import Option, curse_of
from game.rules.land.content import Appearance
from game.rules.story.content import Ending, Feat
from game.rules.wild.holds.content import Theme
from game.session.codex import Codex

WITH_MARKS = ("feats", "curses")
"""The pages whose entries can all be read, and are marked when they are had."""
UNLOOKED = Appearance("?", "#e0e0e0")


class CodexEntry(NamedTuple):
    """Its `picture` is a card's look, or the id of an icon or of a castle's plate."""

    name: Text
    about: Text | None
    is_met: bool
    picture: str | LookView


UNMET = CodexEntry(Text("ui.codex.unmet"), None, False, "")


class CodexPage(NamedTuple):
    id: str
    entries: list[CodexEntry]

    @property
    def met(self) -> int:
        return sum(entry.is_met for entry in self.entries)


def codex_pages(content: Content, codex: Codex) -> list[CodexPage]:
    """Return the pages. Feats and curses can be read before they are had; the rest have no name until they are met."""

    def open_to_all(name: str, about: str, is_met: bool, icon: str) -> CodexEntry:
        return CodexEntry(Text(name), Text(about), is_met, icon)

    def hidden(kind: str, key: str, name: str, about: str, picture: str | LookView) -> CodexEntry:
        return CodexEntry(Text(name), Text(about), True, picture) if codex.has(kind, key) else UNMET

    cards = sorted(content[Card].items(), key=lambda pair: pair[1].number)
    castles = sorted(content[Adventure].items(), key=lambda pair: pair[1].levels)
    curses = sorted(content[Curse].items(), key=lambda pair: pair[1].number)
    pages = {
        "feats": [
            open_to_all(one.name, one.about, codex.has("feat", key), f"feat_{key}")
            for key, one in content[Feat].items()
        ],
        "curses": [open_to_all(one.name, one.about, one.number <= codex.opened, f"curse_{key}") for key, one in curses],
        "boons": [hidden("boon", key, one.name, one.about, f"boon_{key}") for key, one in content[Boon].items()],
        "cards": [hidden("card", key, one.name, one.about, _look(content, one.look or key)) for key, one in cards],
        "castles": [hidden("castle", key, one.name, one.about, key) for key, one in castles]
        + [hidden("castle", key, one.name, "ui.codex.hold", key) for key, one in content[Theme].items()],
        "endings": [
            hidden("ending", key, one.name, one.about, f"ending_{key}") for key, one in content[Ending].items()
        ],
    }
    return [CodexPage(name, sorted(entries, key=lambda entry: entry is UNMET)) for name, entries in pages.items()]


def curses_up_to(content: Content, option: Option, opened: int) -> Option:
    """Return the option `curse` with only the values that are open, each worded by the last curse that it brings."""
    names = {curse.number: curse.name for curse in content[Curse].values()}
    values = {value: names.get(curse_of(value), words) for value, words in option.values.items()}
    return Option(option.name, {value: words for value, words in values.items() if curse_of(value) <= opened})


def _look(content: Content, name: str) -> LookView:
    look = content[Appearance].get(name, UNLOOKED)
    return LookView((name,), look.glyph, look.colour, look.background)
