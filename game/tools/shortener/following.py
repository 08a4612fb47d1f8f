"""Plays a stage's errands in a game that has gone otherwise than the one that they were read from."""

from collections import Counter
from dataclasses import dataclass, field

from engine import ROOT
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.client.model import Command
from game.rules.castle.components import Inside
from game.rules.castle.plan_queries import party_point
from game.tools.shortener.errands import FORKS, Errand, Fight, Stage
from game.tools.shortener.fights import Fighter
from game.tools.shortener.moves import Question, band_fought, floor_of, question_of
from game.tools.shortener.trials import Strength, Trial, strength_of
from game.tools.shortener.walking import approach, has_bumped, last_step, obstacles_at

MOST_WALKS_AN_ERRAND = 30
EXACT = 1
FightKey = tuple[str, int]
"""A band, and how often it has been fought before."""


@frozen
class Fought:
    key: FightKey
    errand: int
    start: int
    length: int


@dataclass(slots=True)
class Way:
    """A stage as it was played. `commands` are from the start of the game, and errand `i` began after `starts[i]`."""

    errands: list[Errand]
    fights: dict[FightKey, Fight]
    commands: list[Command] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    fought: list[Fought] = field(default_factory=list)
    strength: Strength = ()


class _FailedError(Exception):
    """The game is lost, stuck, or longer than it may be."""


class Follower:
    """Each `guess` is another way to follow the same errands.

    At `EXACT` a walk is given as it was, for maps on which each step counts. After that, a fork whose answer is
    unknown or barred is left to a lot, and not to the bot.
    """

    def __init__(self, trial: Trial, stage: Stage, fighter: Fighter) -> None:
        self.guess = 0
        self._trial, self._stage, self._fighter, self._known = trial, stage, fighter, stage.known_answers()
        self._way, self._limit, self._effort = Way([], {}), 0, 0

    def follow(self, way: Way, limit: int, effort: int) -> Way | None:
        """Play on from the end of `way.commands`, and fill the way in. Return None unless it reaches the stage's goal.

        The game may be `limit` commands long by then. `effort` is for battles that do not go as they did.
        """
        trial, self._way, self._limit, self._effort = self._trial, way, limit, effort
        trial.go_to(way.commands)
        try:
            for errand in way.errands[len(way.starts) :]:
                way.starts.append(len(trial))
                self._run(errand)
                is_out = trial.seals >= self._stage.seals and floor_of(trial.world) is None
                if trial.game_session.outcome or (is_out and not self._stage.is_last):
                    way.errands, way.commands = way.errands[: len(way.starts)], trial.history.commands()
                    way.strength = strength_of(trial.world)
                    return way
        except _FailedError:
            pass
        return None

    def _run(self, errand: Errand) -> None:
        trial, world, used = self._trial, self._trial.world, Counter[Question]()
        if errand.goal is None:
            if errand.move is None or (floor_of(world) == errand.floor and trial.make(errand.move)):
                self._answer_all(errand, used)
            return
        for walk in range(MOST_WALKS_AN_ERRAND):
            if floor_of(world) != errand.floor or trial.game_session.outcome:
                return
            if party_point(world) == errand.goal and (walk or self.guess != EXACT):
                return
            inside, obstacles = world.the(Inside), obstacles_at(world, errand.goal)
            if not ((not walk and self._goes_as_before(errand)) or approach(trial, errand.goal)):
                return
            journal = trial.history.last_journal
            has_come = has_bumped(world, journal, inside, errand.goal, obstacles) or last_step(journal, inside)[0] in (
                errand.goal,
                (inside.x, inside.y),
            )
            self._answer_all(errand, used)
            is_answered = errand.answers and not errand.bumps and used[errand.answers[0].question]
            if has_come or is_answered or not world.has(ROOT, Inside):
                return

    def _goes_as_before(self, errand: Errand) -> bool:
        """Give the errand's own command, if the party stands where it did and the steps may matter."""
        if errand.move is None or party_point(self._trial.world) != errand.start:
            return False
        return (self.guess == EXACT or errand.move.command["do"] == "step") and self._trial.make(errand.move)

    def _answer_all(self, errand: Errand, used: Counter[Question]) -> None:
        """Answer until the party is free: as on this errand, or else as on another, or else as the bot would."""
        trial, bot = self._trial, None
        while True:
            if len(trial) > self._limit or trial.game_session.outcome == "lost":
                raise _FailedError
            if trial.game_session.outcome or (question := question_of(trial.world)) is None:
                return
            if band := band_fought(trial.world):
                self._fight(band)
                continue
            own = [answer.move for answer in errand.answers if answer.question == question]
            moves = (own or self._known.get(question, []))[used[question] :]
            used[question] += 1
            if moves and (trial.make(moves[0]) or question[0] not in FORKS):
                continue
            if self.guess > EXACT and question[0] in FORKS:
                trial.give(Stream(f"{self.guess} {used[question]}", str(question)).pick(trial.game_session.choices()))
            elif not trial.give((bot := bot or trial.new_bot()).decide(trial.game_session)):
                raise _FailedError

    def _fight(self, band: str) -> None:
        trial, way, start = self._trial, self._way, len(self._trial)
        key = band, sum(one.key[0] == band for one in way.fought)
        if (fight := self._fighter.fight(way.fights.get(key, Fight()), self._limit - start, self._effort)) is None:
            raise _FailedError
        way.fights[key] = fight
        way.fought.append(Fought(key, len(way.starts) - 1, start, len(trial) - start))
