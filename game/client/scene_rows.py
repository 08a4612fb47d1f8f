"""Keeps a scene's choices where they were, and marks those that have been made."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.model import ChoiceView, PromptView

CHOOSING = "choosing"
SERVICES = frozenset({"inn", "shop", "temple", "recruits", "gamble"})


class SceneRows:
    """While a conversation comes back to one list, a row that has gone stays as a barred one and new rows go last.

    A row is known by the id of its words. What has been asked is read from the log.
    """

    def __init__(self, log: Iterable[News] = ()) -> None:
        self._asked: set[str] = set()
        self._lists: list[dict[str, ChoiceView]] = []
        self.note(log)

    def note(self, news: Iterable[News]) -> None:
        self._asked.update(line.text.id for line in news if line.kind == "choice")

    def arranged(self, prompt: PromptView) -> PromptView:
        rows = {one.label.id: one for one in prompt.choices if one.command["do"] == "choose"}
        if prompt.kind != CHOOSING:
            self._lists.clear()
        if (
            prompt.kind != CHOOSING
            or not rows
            or len(rows) != sum(one.command["do"] == "choose" for one in prompt.choices)
        ):
            return prompt
        if (known := next((one for one in self._lists if not one.keys().isdisjoint(rows)), None)) is None:
            self._lists.append(known := {})
        known |= rows
        last = [*rows][-1]
        listed = [
            self._marked(rows[name], is_last=name == last) if name in rows else _gone(row)
            for name, row in known.items()
        ]
        return replace(prompt, choices=[*listed, *(one for one in prompt.choices if one.command["do"] != "choose")])

    def _marked(self, row: ChoiceView, *, is_last: bool) -> ChoiceView:
        """The last row is the way out, and a service is as good the second time."""
        is_asked = row.label.id in self._asked and not is_last and SERVICES.isdisjoint(row.tags)
        return replace(row, tags=(*row.tags, "asked")) if is_asked else row


def _gone(row: ChoiceView) -> ChoiceView:
    return replace(row, barred=Text("barred.no_longer"), odds=None, warning=None, detail=None)
