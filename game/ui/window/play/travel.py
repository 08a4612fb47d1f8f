"""The list of known places to go to: on the land every settlement and castle, and on a plan every landmark."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.client.choices import matching
from game.client.map_queries import token_at
from game.client.model import MapView
from game.client.travel import routes_to_places
from game.ui.window.dialogs.boxes import ListDialog, token_icon
from game.ui.window.look.palette import THEME
from game.ui.window.panels.choices import margin_note
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

MOVES_WIDTH = 11


class Travel(ListDialog):
    width = 76
    title_id = action = "travel"

    def __init__(self, shell: Shell, controller: Controller, view: MapView) -> None:
        super().__init__(shell)
        self._controller, self._map = controller, view

    def rows(self) -> list[Row]:
        rows = list(self._places() if self._map.kind == "land" else self._landmarks())
        return rows or [Row(self.shell.word("travel.nowhere"), self.close)]

    def _places(self) -> Iterator[Row]:
        for route in routes_to_places(self._map, self._controller.journey.destination):
            place = route.goal
            detail = self.shell.phrase(place.detail).rstrip(".") if place.detail else ""
            moves = self.shell.word("travel.moves", n=route.moves)
            note = [Span(detail, THEME.dim), Span(moves.rjust(MOVES_WIDTH), THEME.accent)]
            go = partial(self._go, partial(self._controller.travel, place.point))
            yield Row(self.shell.say(place.name), go, note, icon=token_icon(self.shell, place.look))

    def _landmarks(self) -> Iterator[Row]:
        for choice in matching(self._controller.view.prompt, do="walk"):
            token = token_at(self._map, (choice.command["x"], choice.command["y"]))
            icon = token_icon(self.shell, token.look if token else None)
            go = partial(self._go, partial(self._controller.choose, choice))
            yield Row(self.shell.say(choice.label), go, margin_note(choice), icon=icon)

    def _go(self, set_out: Callable[[], None]) -> None:
        self.close()
        set_out()
