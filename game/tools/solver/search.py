"""Finding a way to win: the careful bot plays, and whatever goes badly is taken back and played another way.

A stream gives the same faces again, but to whoever rolls next, so one other blow changes all the rest of a battle.

| Setback | Goes back by | Until |
|---|---|---|
| a hero falls, or the party escapes | rounds | `MOST_FALLS` tries; then it is put up with |
| the game is lost | stages: a battle, or `STAGE` commands | `MOST_LOSSES` tries |
| it is still lost, or no seal comes for long | seals, and brings one more to the last castle | the budget is spent |
"""

from copy import deepcopy
from dataclasses import dataclass
from enum import IntEnum

from engine import Entity
from engine.errors import RuleError
from engine.turns.news import News
from engine.values.frozen import frozen
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.habits import RulebookTables
from game.bots.playing import Bot
from game.client.model import Command, PreviewView, View
from game.rules.castle.content import Adventure, easiest_first
from game.rules.heroes.party import fallen
from game.rules.land.components import Seals
from game.rules.story.seals import seals_needed
from game.session.game_session import GameSession
from game.tools.solver.avoid_treachery import Conscience
from game.tools.solver.perturbation import Whims
from game.tools.solver.rounds import has_just_fled, play_best_round, round_of
from game.tools.solver.undo_history import UndoHistory

MOST_FALLS = 12
MOST_LOSSES = 4
STAGE = 40
CLEAR_OF_A_FALL = 10
LONGEST_WITHOUT_A_SEAL = 1200
ROUNDS_STOOD = 30
HARD_FOR = 200


def find_a_win(game_session: GameSession, most_tried: int) -> tuple[list[Command], int]:
    """The commands that win at this new, unrecorded table, and how many were tried.

    If `most_tried` are not enough, they are the commands up to where the search stood.
    """
    history = search_for_a_win(game_session, most_tried)
    return history.commands(), history.tried


def search_for_a_win(game_session: GameSession, most_tried: int) -> UndoHistory:
    """Play on until the game is won or so many commands have been tried, and return those that stand."""
    search = _Search(game_session)
    while game_session.outcome != "won" and search.history.tried < most_tried:
        search.go_on()
    return search.history


class _Scale(IntEnum):
    ROUND, STAGE, SEAL = range(3)


@frozen
class _Mark:
    """A place to go back to, with the bot as it was there. It also serves for the scales below its own."""

    length: int
    scale: _Scale
    bot: Bot


@dataclass(slots=True)
class _Obstacle:
    """How often the search has failed in one way, and the furthest that it had come."""

    failures: int = 0
    furthest: int = 0

    def reach_after(self, failed_at: int) -> int:
        """How many marks to go back: mostly a few, and now and then twice as many as ever before.

        >>> obstacle = _Obstacle()
        >>> [obstacle.reach_after(0) for _ in range(8)]
        [1, 2, 1, 4, 1, 2, 1, 8]
        """
        self.failures, self.furthest = self.failures + 1, max(self.furthest, failed_at)
        return self.failures & -self.failures


class _Seat:
    """The bot's seat, where the last castle seems to need `spare_seals` more than it does."""

    def __init__(self, game_session: GameSession) -> None:
        self._game_session = game_session
        self.spare_seals = 0

    def lazy_view(self) -> View:
        view = self._game_session.lazy_view()
        view.seals_needed += self.spare_seals
        return view

    def choices(self) -> list[Command]:
        return self._game_session.choices()

    def preview(self, command: object) -> PreviewView | None:
        return self._game_session.preview(command)

    def latest_news(self) -> list[News]:
        return self._game_session.latest_news()


class _Search:
    def __init__(self, game_session: GameSession) -> None:
        self.history = UndoHistory(game_session)
        self._game_session, self._world = game_session, game_session.session.world
        self._seat, self._whims, self._conscience = (
            _Seat(game_session),
            Whims(game_session),
            Conscience(game_session, self.history),
        )
        self._tables = RulebookTables.of(game_session.rules.content)
        self._bot: Bot = CarefulBot(game_session.seed, self._tables, Habits(rushes=True))
        self._marks = [_Mark(0, _Scale.SEAL, self._copy(self._bot))]
        self._falls, self._losses, self._dead_ends = _Obstacle(), _Obstacle(), _Obstacle()
        self._hard_until = 0

    def go_on(self) -> None:
        down, seals, battle = len(fallen(self._world)), self._seals(), round_of(self._world)
        if battle and len(self.history) < self._hard_until:
            play_best_round(self._world, self.history, self._whims, self._decide)
        else:
            self._conscience.apply(self._whims.vary(self._decide(), is_in_battle=battle is not None))
        here, outcome = len(self.history), self._game_session.outcome
        if outcome == "won":
            return
        is_setback = outcome or len(fallen(self._world)) > down or has_just_fled(self._world)
        if is_setback and self._falls.failures < MOST_FALLS:
            self._go_back(_Scale.ROUND, self._falls.reach_after(here))
        elif outcome and self._losses.failures < MOST_LOSSES:
            self._falls = _Obstacle()
            self._go_back(_Scale.STAGE, self._losses.reach_after(here))
        elif outcome or here - self._marks_of(_Scale.SEAL)[-1].length > LONGEST_WITHOUT_A_SEAL:
            self._falls, self._losses = _Obstacle(), _Obstacle()
            self._want_another_seal()
            self._go_back(_Scale.SEAL, self._dead_ends.reach_after(seals))
        else:
            self._forget_what_is_passed()
            self._mark(seals, battle)

    def _decide(self) -> Command:
        if (command := self._bot.decide(self._seat)) is None:
            raise RuleError("nobody can act")
        # A flight costs a journey there and back, and a fall can be taken back.
        battle = round_of(self._world)
        if command["do"] == "flee" and battle and battle[1] < ROUNDS_STOOD and self._falls.failures < MOST_FALLS:
            return self._whims.other_than(command, is_in_battle=True)
        return command

    def _mark(self, seals_before: int, before: tuple[Entity, int] | None) -> None:
        here, battle, last = len(self.history), round_of(self._world), self._marks[-1]
        if self._seals() > seals_before:
            self._marks.append(_Mark(here, _Scale.SEAL, self._copy(self._bot)))
        elif battle and before and battle[0] == before[0]:
            if battle != before:
                # A bot learns next to nothing in a battle, and is slow to copy.
                self._marks.append(_Mark(here, _Scale.ROUND, last.bot))
        elif battle or here - last.length >= STAGE:
            self._marks.append(_Mark(here, _Scale.STAGE, self._copy(self._bot)))

    def _go_back(self, scale: _Scale, reach: int) -> None:
        mark = self._marks_of(scale)[-reach:][0]
        self._marks = [earlier for earlier in self._marks if earlier.length <= mark.length]
        self._hard_until = len(self.history) + HARD_FOR
        self._whims.begin()
        self.history.go_back_to(mark.length)
        self._bot = self._copy(mark.bot)

    def _forget_what_is_passed(self) -> None:
        if len(self.history) > self._falls.furthest + CLEAR_OF_A_FALL:
            self._falls = _Obstacle()
        if len(self.history) > self._losses.furthest + STAGE:
            self._losses = _Obstacle()
        if self._seals() > self._dead_ends.furthest:
            self._dead_ends = _Obstacle()

    def _want_another_seal(self) -> None:
        content = self._world.content
        most = sum(not content[Adventure][site].needs_seals for site in easiest_first(content))
        if seals_needed(self._world) + self._seat.spare_seals <= self._seals() < most:
            self._seat.spare_seals += 1

    def _seals(self) -> int:
        return len(self._world.the(Seals).taken)

    def _marks_of(self, scale: _Scale) -> list[_Mark]:
        return [mark for mark in self._marks if mark.scale >= scale]

    def _copy(self, bot: Bot) -> Bot:
        return deepcopy(bot, {id(self._tables): self._tables})
