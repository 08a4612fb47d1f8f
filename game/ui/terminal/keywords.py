"""The words that the player may type instead of a number. None of these changes the game."""

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import get_args

from engine.errors import WriteError
from engine.texts.catalogue import Text
from game.client.content.rulebook import Chapter
from game.client.field_queries import field_of
from game.client.language import next_language
from game.client.model import FieldView, HeroView, View
from game.client.seating import SeatAccess
from game.client.settings import read_settings, write_settings
from game.session.folders import home_folder
from game.session.game_session import GameSession
from game.session.save_library import SaveLibrary
from game.ui.terminal import field_pages, pages, surroundings
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.log import DiceDetail, log_lines
from game.ui.terminal.questions import ask

RECENT_LINES = 10
KeywordHandler = Callable[[View, int | None], object]
"""What a keyword does. It is given the number typed after it, if there was one."""


class Keywords:
    def __init__(self, io: LineIO, game_session: GameSession, seat: SeatAccess) -> None:
        self._io, self._game_session, self._seat = io, game_session, seat
        self.dice: DiceDetail = "totals"
        self.threshold = read_settings(home_folder()).threshold
        self.known: dict[str, KeywordHandler] = {
            "look": lambda view, _: self._look(view),
            "map": lambda view, _: self._map(view),
            "intents": lambda view, _: self._intents(view),
            "party": lambda view, _: io.write(pages.party(io, view)),
            "sheet": partial(self._of_heroes, pages.sheet),
            "things": partial(self._of_heroes, pages.things),
            "spells": partial(self._of_heroes, pages.spells),
            "journal": lambda view, _: io.write(pages.journal(io, view)),
            "bestiary": lambda *_: self._bestiary(),
            "codex": lambda *_: pages.codex(io, game_session.rules.content.written),
            "recent": lambda _, lines: self.recent(lines),
            "rules": lambda *_: self._rules(),
            "dice": lambda *_: self._choose_dice(),
            "risk": lambda *_: self._choose_threshold(),
            "save": lambda *_: io.write_word_raw("saved", file=str(self.save())),
            "language": lambda *_: switch_language(io),
        }

    def recent(self, lines: int | None = None) -> None:
        log = list(log_lines(self._io, self._seat.log(), self.dice))
        self._io.write(log[-(lines or RECENT_LINES) :])

    def save(self) -> Path:
        return SaveLibrary(home_folder()).save(self._game_session)

    def _look(self, view: View) -> None:
        self._io.write(surroundings.look(self._io, view))
        if field_of(view):
            self._io.write(field_pages.manners(self._io, view).values())

    def _map(self, view: View) -> None:
        page = field_pages.whole_field if field_of(view) else surroundings.whole_map
        self._io.write(page(self._io, view))

    def _intents(self, view: View) -> None:
        io = self._io
        io.write(field_pages.intents_and_risks(io, view) if field_of(view) else [io.word("field.none")])

    def _of_heroes(self, page: Callable[[LineIO, HeroView], Iterable[str]], view: View, number: int | None) -> None:
        io = self._io
        if not view.party:
            io.write([io.word("party.none")])
        elif number is not None and not 1 <= number <= len(view.party):
            io.write([io.word("bad.hero", n=len(view.party))])
        else:
            for hero in [view.party[number - 1]] if number else view.party:
                io.write(page(io, hero))

    def _bestiary(self) -> None:
        io, cards = self._io, self._seat.bestiary()
        if not cards:
            io.write([io.word("bestiary.none")])
        elif (picked := io.pick(io.word("bestiary"), [sentences(io.say(c.name)) for c in cards])) is not None:
            io.write([surroundings.card(io, cards[picked])])

    def _rules(self) -> None:
        io, content = self._io, self._game_session.rules.content
        chapters = list(content[Chapter].values())
        names = [sentences(io.say(Text(chapter.name))) for chapter in chapters]
        if (picked := io.pick(io.word("rules"), names)) is not None:
            io.write(pages.chapter(io, content, chapters[picked]))

    def _choose_dice(self) -> None:
        io, modes = self._io, get_args(DiceDetail)
        if (picked := io.pick(io.word("dice"), [io.word(f"dice.{mode}") for mode in modes])) is not None:
            self.dice = modes[picked]
            io.write([io.word(f"dice.{self.dice}")])

    def _choose_threshold(self) -> None:
        field = FieldView("threshold", Text("terminal.risk"), "number", 0, 100)
        if (threshold := ask(self._io, field, self.threshold)) is not None:
            self.threshold = int(threshold)
            _keep("threshold", self.threshold)
        self._io.write([self._io.word("risk.is", n=self.threshold)])


def switch_language(io: LineIO) -> None:
    io.language = next_language(io.language, io.languages)
    _keep("language", io.language)
    io.write([io.word("language")])


def _keep(setting: str, value: object) -> None:
    settings = read_settings(home_folder())
    setattr(settings, setting, value)
    with contextlib.suppress(WriteError):  # It still holds until the game is left.
        write_settings(home_folder(), settings)
