"""Turns a choice into a command: it asks for the free fields, warns of what cannot be undone, and applies it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.errors import EngineError, IllegalCommand
from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.turns.news import GM, News
from game.client.choices import asked_fields, completed, full_label, offered, suggested, walk_to
from game.client.frequent import BEGIN, idle_wait
from game.client.model import ChoiceView, Command, PageView, PreviewView, View
from game.client.prose import error_text
from game.client.seating import SeatAccess
from game.client.travel import Journey
from game.ui.window.dialogs.boxes import Question
from game.ui.window.dialogs.form import Form
from game.ui.window.faults import show_command_error
from game.ui.window.shell import Shell


class Controller:
    """Holds the view and gives commands through a `seat`; with none, it only looks on.

    `on_applied` is given the view before a command, the command and its news.
    """

    def __init__(
        self,
        shell: Shell,
        seat: SeatAccess | None,
        view: View,
        on_applied: Callable[[View, Command, Sequence[News]], object] = lambda *_: None,
    ) -> None:
        self._shell, self._seat, self._on_applied = shell, seat, on_applied
        self.view = view
        self.refusal: Text | None = None
        self.journey = Journey()
        self.screens: dict[str, Callable[[ChoiceView], object]] = {}
        """The handlers of the rows that open a screen, by their `do`."""
        self.read_page: Callable[[], PageView] = PageView
        self._page: tuple[View | None, PageView] = None, PageView()
        self._previews: tuple[View, dict[str, PreviewView]] = view, {}

    @property
    def has_seat(self) -> bool:
        return self._seat is not None

    @property
    def page(self) -> PageView:
        """The game master's page, while a scene waits for a choice or for its next page."""
        view = self.view
        if self._page[0] is not view:
            is_open = view.seat == GM and offered(view.prompt, do="gm.skip") and not view.battle
            self._page = view, self.read_page() if is_open else PageView()
        return self._page[1]

    def preview(self, command: Command) -> PreviewView | None:
        """Return what a command would do on the field, if the seat can tell. A host's answer may come only later."""
        if self._previews[0] is not self.view:
            self._previews = self.view, {}
        known, key = self._previews[1], repr(command)
        ask: Callable[[Command], PreviewView | None] | None = getattr(self._seat, "preview", None)
        if key not in known and ask:
            with suppress(EngineError):  # A fault is shown when the command is given.
                if preview := ask(command):
                    known[key] = preview
        return known.get(key)

    def choose(self, choice: ChoiceView | None) -> None:
        if choice is None or self._seat is None:
            return
        self.refusal = choice.barred
        if choice.barred:
            return
        if choice == BEGIN:
            for _ in self.view.party:
                self.choose(idle_wait(self.view))
        elif choice.command["do"] in self.screens:
            self.screens[choice.command["do"]](choice)
        elif fields := asked_fields(choice):
            about = [full_label(choice), *filter(None, [choice.detail])]
            self._shell.stage.open(Form(self._shell, about, fields, suggested(choice), partial(self._confirm, choice)))
        else:
            self._confirm(choice, {})

    def travel(self, destination: Point) -> None:
        """Set out for a circle on the land."""
        self.journey.destination = destination
        self.choose(self.next_road())

    def next_road(self) -> ChoiceView | None:
        return self.journey.next_road(self.view)

    def apply(self, command: Command) -> None:
        """Give a command. A party that is bound somewhere goes on past each fork at which nothing has happened."""
        before, legs = self.view, list[list[News]]()
        while (news := self._send(command)) is not None:
            legs.append(news)
            if command["do"] != "go" or not (road := self.journey.road_to_take_unasked(self.view, news)):
                break
            command = road.command
        if legs:
            self._on_applied(before, command, [line for news in legs for line in news])

    def _send(self, command: Command) -> list[News] | None:
        """Apply one command and return its news, or show why it failed and return None."""
        if self._seat is None:
            return None
        try:
            news = self._seat.apply(command)
        except IllegalCommand as error:
            self.refusal = error.reason or (Text("ui.no_way") if command["do"] == "walk" else error_text(error))
            return None
        except EngineError as error:
            show_command_error(self._shell, error)
            return None
        before, self.view = self.view, self._seat.view()
        self.journey.update(before, command, self.view)
        return news

    def _confirm(self, choice: ChoiceView, values: Mapping[str, int | str]) -> None:
        command = completed(choice, values, self._shell.settings.threshold)
        if choice.warning:
            about = [full_label(choice), choice.warning]
            self._shell.stage.open(Question(self._shell, about, partial(self._apply_if_offered, choice, command)))
        else:
            self.apply(command)

    def _apply_if_offered(self, choice: ChoiceView, command: Command) -> None:
        """Apply a confirmed command, unless a game over the network moved on while the question was read."""
        if self._is_offered(choice):
            self.apply(command)
        else:
            self.refusal = Text("ui.net.stale")

    def _is_offered(self, choice: ChoiceView) -> bool:
        prompt, plan, command = self.view.prompt, self.view.map, choice.command
        if plan and command["do"] == "walk" and choice == walk_to(plan, (command["x"], command["y"])):
            return offered(prompt, do="walk") is not None
        # A list may have added a warning or a tag of its own.
        plain = replace(choice, warning=None, tags=())
        return prompt is not None and any(replace(one, warning=None, tags=()) == plain for one in prompt.choices)
