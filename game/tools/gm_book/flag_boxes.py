"""The scenes' flags and counters, as numbered boxes that a game master fills in with a pencil."""

from collections import Counter

from markupsafe import Markup

from engine.scenes import verbs as scenes
from engine.scenes.content_index import ContentIndex
from game.rules.land.content import Encounter
from game.rules.land.omens import DARK
from game.tools.gm_book.html_text import link


class FlagBoxes:
    """Numbers the flags and counters as they are first named. `dark` is always counter 1."""

    def __init__(self, index: ContentIndex) -> None:
        self._uses = Counter(one.after for _, one in index.parts(index.entries, Encounter) if one.after)
        self._changed: set[str] = set()
        self._counted = {DARK}
        self.ticks: dict[str, int] = {}
        self.counters = {DARK: 1}
        for _, part, flow in index.flows(index.entries):
            self._uses.update([*flow.writes, *flow.reads])
            self._changed.update(flow.writes)
            self._counted.update(flow.reads if isinstance(part, scenes.AtLeast) else flow.counts)

    def is_changed(self, name: str) -> bool:
        """Return whether any scene changes a flag."""
        return name in self._changed

    def is_counter(self, name: str) -> bool:
        return name in self._counted

    def is_private(self, name: str) -> bool:
        """Return whether a flag is named in one place only, so that its box can stand there with no number."""
        return self._uses[name] == 1 and name not in self._counted

    def box(self, name: str) -> Markup:
        numbers, style = (self.counters, "counter") if self.is_counter(name) else (self.ticks, "mark")
        number = numbers.setdefault(name, len(numbers) + 1)
        return link(f"{style}-{number}", number, style)
