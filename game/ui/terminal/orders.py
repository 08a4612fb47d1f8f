"""Words that the player may type instead of a number. None of these changes the game."""

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import get_args

from engine.errors import WriteError
from engine.texts.catalogue import Text
from game.client.content.rulebook import Chapter
from game.client.language import next_language
from game.client.model import FieldView, HeroView, View
from game.client.seating import SeatAccess
from game.client.settings import read_settings, write_settings
from game.session.folders import home_folder
from game.session.game_session import GameSession
from game.session.save_library import SaveLibrary
from game.ui.terminal import pages, surroundings
from game.ui.terminal.asking import ask
from game.ui.terminal.telling import Dice, told
from game.ui.terminal.voice import Voice, sentences

RECENT_LINES = 10
Order = Callable[[View, int | None], object]
"""It is given the number typed after its word, if there was one."""


class Orders:
    def __init__(self, voice: Voice, game_session: GameSession, place: SeatAccess) -> None:
        self._voice, self._game_session, self._place = voice, game_session, place
        self.dice: Dice = "totals"
        self.threshold = read_settings(home_folder()).threshold
        self.known: dict[str, Order] = {
            "look": lambda view, _: voice.tell(surroundings.look(voice, view)),
            "map": lambda view, _: voice.tell(surroundings.whole_map(voice, view)),
            "party": lambda view, _: voice.tell(pages.party(voice, view)),
            "sheet": partial(self._of_heroes, pages.sheet),
            "things": partial(self._of_heroes, pages.things),
            "spells": partial(self._of_heroes, pages.spells),
            "journal": lambda view, _: voice.tell(pages.journal(voice, view)),
            "bestiary": lambda *_: self._bestiary(),
            "recent": lambda _, lines: self.recent(lines),
            "rules": lambda *_: self._rules(),
            "dice": lambda *_: self._choose_dice(),
            "risk": lambda *_: self._choose_threshold(),
            "save": lambda *_: voice.quote("saved", file=str(self.save())),
            "language": lambda *_: switch_language(voice),
        }

    def recent(self, lines: int | None = None) -> None:
        log = list(told(self._voice, self._place.log(), self.dice))
        self._voice.tell(log[-(lines or RECENT_LINES) :])

    def save(self) -> Path:
        return SaveLibrary(home_folder()).save(self._game_session)

    def _of_heroes(self, page: Callable[[Voice, HeroView], Iterable[str]], view: View, number: int | None) -> None:
        voice = self._voice
        if not view.party:
            voice.tell([voice.own("party.none")])
        elif number is not None and not 1 <= number <= len(view.party):
            voice.tell([voice.own("bad.hero", n=len(view.party))])
        else:
            for hero in [view.party[number - 1]] if number else view.party:
                voice.tell(page(voice, hero))

    def _bestiary(self) -> None:
        voice, cards = self._voice, self._place.bestiary()
        if not cards:
            voice.tell([voice.own("bestiary.none")])
        elif (picked := voice.pick(voice.own("bestiary"), [sentences(voice.say(c.name)) for c in cards])) is not None:
            voice.tell([surroundings.card(voice, cards[picked])])

    def _rules(self) -> None:
        voice, content = self._voice, self._game_session.rules.content
        chapters = list(content[Chapter].values())
        names = [sentences(voice.say(Text(chapter.name))) for chapter in chapters]
        if (picked := voice.pick(voice.own("rules"), names)) is not None:
            voice.tell(pages.chapter(voice, content, chapters[picked]))

    def _choose_dice(self) -> None:
        voice, modes = self._voice, get_args(Dice)
        if (picked := voice.pick(voice.own("dice"), [voice.own(f"dice.{mode}") for mode in modes])) is not None:
            self.dice = modes[picked]
            voice.tell([voice.own(f"dice.{self.dice}")])

    def _choose_threshold(self) -> None:
        field = FieldView("threshold", Text("terminal.risk"), "number", 0, 100)
        if (threshold := ask(self._voice, field, self.threshold)) is not None:
            self.threshold = int(threshold)
            _keep("threshold", self.threshold)
        self._voice.tell([self._voice.own("risk.is", n=self.threshold)])


def switch_language(voice: Voice) -> None:
    voice.language = next_language(voice.language, voice.languages)
    _keep("language", voice.language)
    voice.tell([voice.own("language")])


def _keep(setting: str, value: object) -> None:
    settings = read_settings(home_folder())
    setattr(settings, setting, value)
    with contextlib.suppress(WriteError):  # It still holds until the game is left.
        write_settings(home_folder(), settings)
