"""A run's route as a guide: the step to take now, the one after it, and the way back for one who has left it."""

from collections.abc import Callable
from functools import lru_cache, partial

from engine.errors import LoadError
from engine.texts.catalogue import capitalised
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, length, wrap
from game.client.runs.ghosts import Ghost
from game.client.runs.routes import Decision, decision_at
from game.session.game_session import GameSession
from game.ui.window.dialogs.boxes import key_label
from game.ui.window.look.palette import BAD, COOL, THEME
from game.ui.window.shell import Shell

STEP_ROWS = 2
ROWS = STEP_ROWS + 2


class Guide:
    def __init__(self, shell: Shell, game_session: GameSession, route: Ghost) -> None:
        self._shell, self._game_session, self._route = shell, game_session, route
        self._decision_at: Callable[[int], Decision] = lru_cache(maxsize=4)(partial(decision_at, route.film_reader))
        self.followed = 0
        """How many of the route's commands the game has had, before any other."""

    @property
    def step(self) -> Decision | None:
        """The step to take now. There is none once the route has been left or has ended."""
        session, reader = self._game_session.session, self._route.film_reader
        try:
            if session.commands > reader.last or (
                session.commands and reader.played(session.commands).hash != session.hash
            ):
                return None
            self.followed = session.commands
            return self._decision_at(session.commands + 1) if session.commands < reader.last else None
        except LoadError:
            return None

    @property
    def is_left(self) -> bool:
        return self.step is None and self.followed < min(self._game_session.commands, self._route.film_reader.last)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        shell, step, last = self._shell, self.step, self._route.film_reader.last
        canvas.fill(rect, THEME.panel)
        head, rest = rect.inset(1).split_rows(1)
        title = shell.word("guide.step", n=min(self.followed + 1, last), last=last)
        canvas.write(head, [Span(title, COOL, True)])
        if step or self.is_left:
            label = key_label(canvas, shell.key("follow"), shell.word("guide.take" if step else "guide.back"))
            canvas.button(rect.right - length(label) - 2, rect.y, label, partial(shell.stage.act, "follow"))
        if step is None:
            told = shell.word("guide.left", n=self.followed + 1) if self.is_left else shell.word("guide.done")
            canvas.write(rest, [Span(told, BAD if self.is_left else THEME.ink)])
            return
        lines = wrap([Span(self._said(step), THEME.bright)], rest.width)[: STEP_ROWS + 1]
        try:
            then = [shell.word("guide.then", label=self._said(self._decision_at(step.n + 1)))] if step.n < last else []
        except LoadError:
            then = []
        canvas.write_lines(rest, [*lines, *([Span(one, THEME.dim)] for one in then)])

    def _said(self, step: Decision) -> str:
        return capitalised(self._route.catalogue.phrase(step.label, self._shell.language))
