"""Plays a game by its keys with no window, to learn which keys to send to a real one."""

import itertools
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from engine.window.drawing.geometry import Metrics
from engine.window.input import DIGITS, Press
from engine.window.sdl_window import FIRST_SIZE
from game.bots import make_bot
from game.client.choices import EXPLORING, Entry, menu_of, offered
from game.client.keys import STEPS, USUAL
from game.client.model import ChoiceView, PromptView
from game.client.settings import SETTINGS_FILE
from game.session.game_session import GameSession
from game.ui.window.app import at_title
from game.ui.window.dialogs.boxes import Question
from game.ui.window.games import resume_game
from game.ui.window.play.screen import Play

STEPS_BETWEEN_CHOICES = 4


class KeyPlanner:
    """Plays a copy of a run by keys. It leaves the settings as they were: the usual ones, with no hint seen."""

    def __init__(self, run: Path, mods: tuple[str, ...]) -> None:
        self._shell = at_title(mods)
        self._shell.stage.metrics = Metrics.fitting(*FIRST_SIZE)
        self.game_session = GameSession.load(Path(shutil.copy(run, self._shell.home / "planner.run")), mods)
        resume_game(self._shell, self.game_session)
        play = self._shell.stage.screens[-1]
        assert isinstance(play, Play)
        self._play, self._chance = play, random.Random(self.game_session.seed)

    def close(self) -> None:
        self._shell.close_game()
        (self._shell.home / SETTINGS_FILE).unlink(missing_ok=True)

    def pressed(self, keys: Iterator[str], most: int) -> list[str]:
        pressed = []
        for key in itertools.islice(keys, most):
            self._shell.stage.draw()
            self._shell.stage.receive(Press(key))
            pressed.append(key)
        return pressed

    def exploring(self) -> Iterator[str]:
        """Yield the keys of what the careful bot would choose, with a few single steps in between."""
        bot = make_bot("careful", self.game_session.seed, self.game_session.rules.content)
        for turn in itertools.count():
            if not (prompt := self._play.view.prompt):
                return
            steps = [way for way, (dx, dy) in STEPS.items() if _is_legal(offered(prompt, do="step", dx=dx, dy=dy))]
            if steps and self._play.is_walking and turn % (STEPS_BETWEEN_CHOICES + 1):
                yield USUAL[self._chance.choice(steps)]
            elif (command := bot.decide(self.game_session)) and (choice := offered(prompt, **command)):
                yield from self._keys_of(prompt, choice)
            elif prompt.kind == EXPLORING and _is_legal(offered(prompt, do="explore")):
                yield USUAL["explore"]
            else:
                yield from self._keys_of(prompt, self._chance.choice(list(filter(_is_legal, prompt.choices))))

    def fighting(self) -> Iterator[str]:
        """Yield the keys of blows at any of the hazards, until the battle is over."""
        while self._play.view.battle and (prompt := self._play.view.prompt):
            legal = list(filter(_is_legal, prompt.choices))
            blows = [choice for choice in legal if choice.command["do"] == "strike"]
            yield from self._keys_of(prompt, self._chance.choice(blows or legal))

    def on_the_field(self) -> Iterator[str]:
        """Yield the keys of a torch, and then for each hero those of a step, of picking a target, and of a blow."""
        play = self._play
        while (scene := play.controls.scene) and (prompt := play.view.prompt):
            x, y = scene.plan.party
            safe = {tile for tile, move in scene.moves.items() if not move.perils}
            steps = [way for way, (dx, dy) in STEPS.items() if (x + dx, y + dy) in safe]
            if offered(prompt, do="throw_torch"):
                yield from (USUAL["torch"], "return")
                continue
            yield from [USUAL[self._chance.choice(steps)]] if steps else []
            yield from ["tab"] * self._chance.randint(1, 2)
            while play.log.has_unread:
                yield "pagedown"
            row = play.choices.highlighted
            is_blow = isinstance(row, ChoiceView) and row.command["do"] in ("strike", "shoot") and not row.barred
            yield "return" if is_blow else USUAL["end_turn"]

    def _keys_of(self, prompt: PromptView, choice: ChoiceView) -> Iterator[str]:
        """Yield the keys of a choice: digits wherever there are any, so that few only move the cursor."""
        play, menu = self._play, menu_of(prompt)
        while play.choices.is_in_submenu:
            yield "escape"
        for label in choice.menu:
            inner = menu.submenu(label)
            assert inner
            yield from self._keys_of_row(menu.entries, inner)
            menu = inner
        yield from self._keys_of_row(menu.entries, choice if choice in menu.entries else menu.entries[0])
        while (top := self._shell.stage.screens[-1]) is not play and play.view.prompt:
            yield "2" if isinstance(top, Question) else "return"

    def _keys_of_row(self, entries: list[Entry], entry: Entry) -> Iterator[str]:
        if (row := entries.index(entry)) < len(DIGITS):
            yield DIGITS[row]
            return
        yield from ["tab"] * self._play.is_walking
        while self._play.log.has_unread:
            yield "pagedown"
        yield from ["end", *["up"] * (len(entries) - 1 - row), "return"]


def _is_legal(choice: ChoiceView | None) -> bool:
    return choice is not None and not choice.barred
