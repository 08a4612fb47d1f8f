"""The list of known places to go to: on the land every settlement and castle, and on a plan every landmark."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.client.choices import is_spent, matching
from game.client.map_queries import token_at
from game.client.model import MapView
from game.client.travel import Route, routes_to_places
from game.ui.window.dialogs.boxes import ListDialog, token_icon
from game.ui.window.look.palette import THEME
from game.ui.window.panels.choices import margin_note
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

MOVES_WIDTH, NOTE_WIDTH = 11, 44


def _opening(text: str, width: int) -> str:
    """Return as many of the first sentences as fit, without the last full stop."""
    openings = accumulate(text.rstrip(".").split(". "), lambda before, sentence: f"{before}. {sentence}")
    return max((one for one in openings if len(one) <= width), key=len, default="")


class Travel(ListDialog):
    width = 90
    title_id = action = "travel"

    def __init__(self, shell: Shell, controller: Controller, view: MapView) -> None:
        super().__init__(shell)
        self._controller, self._map = controller, view
        self._routes = list(routes_to_places(view, controller.journey.destination)) if view.kind == "land" else []

    def rows(self) -> list[Row]:
        rows = list(self._places() if self._map.kind == "land" else self._landmarks())
        return rows or [Row(self.shell.word("travel.nowhere"), self.close)]

    def footnotes(self) -> list[str]:
        details = [self._detail(route) for route in self._routes]
        return [] if all(_opening(one, NOTE_WIDTH) == one.rstrip(".") for one in details) else details

    def _detail(self, route: Route) -> str:
        return self.shell.phrase(route.goal.detail) if route.goal.detail else ""

    def _places(self) -> Iterator[Row]:
        for route in self._routes:
            place, detail = route.goal, _opening(self._detail(route), NOTE_WIDTH)
            moves = self.shell.word("travel.moves", n=route.moves)
            note = [Span(detail, THEME.dim), Span(moves.rjust(MOVES_WIDTH), THEME.accent)]
            go = partial(self._go, partial(self._controller.travel, place.point))
            yield Row(
                self.shell.say(place.name),
                go,
                note,
                bool(place.site and place.site.is_taken),
                token_icon(self.shell, place.look),
            )

    def _landmarks(self) -> Iterator[Row]:
        for choice in matching(self._controller.view.prompt, do="walk"):
            token = token_at(self._map, (choice.command["x"], choice.command["y"]))
            icon = token_icon(self.shell, token.look if token else None)
            go = partial(self._go, partial(self._controller.choose, choice))
            yield Row(self.shell.say(choice.label), go, margin_note(choice), is_spent(choice), icon)
        for choice in matching(self._controller.view.prompt, do="walk_far"):
            go, note = partial(self._go, partial(self._controller.choose, choice)), margin_note(choice)
            note = [*note, Span(f" {self.shell.word('travel.other_floor')}", THEME.dim)]
            yield Row(self.shell.say(choice.label), go, note, is_spent(choice), token_icon(self.shell, None))

    def _go(self, set_out: Callable[[], None]) -> None:
        self.close()
        set_out()
