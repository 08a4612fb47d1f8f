"""From a choice to a command: it asks for what is free, warns of what cannot be undone, and applies it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from engine.errors import EngineError, IllegalCommand
from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.choices import asked_fields, completed, has_lurkers, offered, suggested, walk_to
from game.client.chronicle import TALE
from game.client.map_queries import Point
from game.client.model import ChoiceView, Command, View
from game.client.seating import SeatAccess
from game.client.travel import shortest_roads
from game.ui.window.dialogs.boxes import Question
from game.ui.window.dialogs.form import Form
from game.ui.window.faults import show_command_error
from game.ui.window.shell import Shell, complaint


class Controller:
    """`told` is given the view before a command and the command's news. With no place, it only looks on."""

    def __init__(
        self,
        shell: Shell,
        seat: SeatAccess | None,
        view: View,
        told: Callable[[View, Command, Sequence[News]], object] = lambda *_: None,
    ) -> None:
        self._shell, self._seat, self._on_applied = shell, seat, told
        self.view = view
        self.refusal: Text | None = None
        self.destination: Point | None = None
        """Where on the land the party is bound, until it is there or takes another road."""
        self.screens: dict[str, Callable[[ChoiceView], object]] = {}
        """For the rows that open a screen, by their `do`."""

    def choose(self, choice: ChoiceView | None) -> None:
        if choice is None or self._seat is None:
            return
        self.refusal = choice.barred
        if choice.barred:
            return
        if choice.command["do"] in self.screens:
            self.screens[choice.command["do"]](choice)
        elif fields := asked_fields(choice):
            about = [in_full(choice), *filter(None, [choice.detail])]
            self._shell.stage.open(Form(self._shell, about, fields, suggested(choice), partial(self._confirm, choice)))
        else:
            self._confirm(choice, {})

    def travel(self, destination: Point) -> None:
        self.destination = destination
        self.choose(self.next_road())

    def next_road(self) -> ChoiceView | None:
        land = self.view.map
        route = (
            shortest_roads(land).get(self.destination) if land and land.kind == "land" and self.destination else None
        )
        return offered(self.view.prompt, do="go", to=route[0].id) if route else None

    def apply(self, command: Command) -> None:
        """A party that is bound somewhere goes on past each fork at which nothing has happened."""
        before, told = self.view, list[list[News]]()
        while (news := self._send(command)) is not None:
            told.append(news)
            road = self.next_road()
            is_quiet = command["do"] == "go" and not any(line.kind in (*TALE, "harm") for line in news)
            if not (road and is_quiet) or road.barred or road.warning or has_lurkers(road):
                break
            command = road.command
        if told:
            self._on_applied(before, command, [line for news in told for line in news])

    def _send(self, command: Command) -> list[News] | None:
        if self._seat is None:
            return None
        road = self.next_road() if command["do"] == "go" else None
        try:
            news = self._seat.apply(command)
        except IllegalCommand as error:
            self.refusal = error.reason or (Text("ui.no_way") if command["do"] == "walk" else complaint(error))
            return None
        except EngineError as error:
            show_command_error(self._shell, error)
            return None
        self.view = self._seat.view()
        has_turned_off = command["do"] == "go" and not (road and road.command == command)
        if has_turned_off or (
            self.view.map and self.view.map.kind == "land" and self.view.map.party == self.destination
        ):
            self.destination = None
        return news

    def _confirm(self, choice: ChoiceView, values: Mapping[str, int | str]) -> None:
        command = completed(choice, values, self._shell.settings.threshold)
        if choice.warning:
            about = [in_full(choice), choice.warning]
            self._shell.stage.open(Question(self._shell, about, partial(self._apply_if_offered, choice, command)))
        else:
            self.apply(command)

    def _apply_if_offered(self, choice: ChoiceView, command: Command) -> None:
        """At a table over the network, the game may have moved on while the question was being read."""
        if self._is_offered(choice):
            self.apply(command)
        else:
            self.refusal = Text("ui.net.stale")

    def _is_offered(self, choice: ChoiceView) -> bool:
        prompt, plan, command = self.view.prompt, self.view.map, choice.command
        if plan and command["do"] == "walk" and choice == walk_to(plan, (command["x"], command["y"])):
            return offered(prompt, do="walk") is not None
        # A list may have added a warning of its own.
        return prompt is not None and (choice in prompt.choices or replace(choice, warning=None) in prompt.choices)


def in_full(choice: ChoiceView) -> Text:
    """A label with the submenus that it sits in, for a box that hides them."""
    label = choice.label
    for title in reversed(choice.menu):
        label = Text("ui.within", {"menu": title, "label": label})
    return label
