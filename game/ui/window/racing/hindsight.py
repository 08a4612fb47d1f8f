"""After a defeat: what else could have been done, with its chance, and a way back to there."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from engine.errors import EngineError
from engine.texts.catalogue import Text
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.bots.hindsight import TRIALS, Alternative, Decision, try_alternatives
from game.client.choices import full_label
from game.client.prose import error_text, percent
from game.ui.window.dialogs.boxes import ListDialog
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.shell import Shell

SECONDS_A_SLICE = 0.1


class Hindsight(ListDialog):
    """The list of other choices. It works a little between frames, so figures fill in and keys still answer."""

    width = 112
    title_id = "hindsight"

    def __init__(self, shell: Shell, run_file: Path, take_over: Callable[[int], object]) -> None:
        super().__init__(shell)
        self._take_over = take_over
        self._decisions: list[Decision] = []
        self._work: Iterator[None] | None = try_alternatives(run_file, shell.mods, self._decisions)
        self._fault: Text | None = None

    def tick(self, now: float) -> None:
        try:
            for _ in self._work or ():
                if time.monotonic() > now + SECONDS_A_SLICE:
                    self.shell.stage.clock.wake_in(0)
                    return
        except EngineError as error:
            self._fault = error_text(error)
        self._work = None

    def paragraphs(self) -> Sequence[str]:
        state = "working" if self._work else "done" if self._decisions else "none"
        told = self.shell.say(self._fault) if self._fault else self.shell.word(f"hindsight.{state}")
        return [f"{self.shell.word('hindsight.about', n=TRIALS)} {told}"]

    def rows(self) -> list[Row]:
        return [self._row(decision, way) for decision in self._decisions for way in decision.ways]

    def _row(self, decision: Decision, way: Alternative) -> Row:
        word = self.shell.word
        when = word("battle.round", n=decision.round) if decision.round else word("battle.opening")
        label = word(
            "hindsight.way", n=decision.commands + 1, when=when, title=decision.title, choice=full_label(way.choice)
        )
        chance = percent(way.lived / way.tried) if way.tried else ""
        note = [
            Span(word("hindsight.taken") * way.was_taken, THEME.accent),
            Span(f"{way.lived}/{way.tried}".rjust(7), THEME.faint),
            Span(chance.rjust(6), GOOD if 2 * way.lived >= way.tried else BAD, True),
        ]
        return Row(label, partial(self._take_over, decision.commands), note)
