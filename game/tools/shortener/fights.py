"""Gets through a battle: as it was fought before if that still works, or in fewer commands on other dice."""

from collections.abc import Iterator

from game.client.model import Command
from game.rules.combat.components import HeroTurn
from game.rules.heroes.party import fallen
from game.tools.shortener.errands import Fight
from game.tools.shortener.moves import Move, band_fought, move_of
from game.tools.shortener.trials import Trial
from game.tools.solver.perturbation import Whims
from game.tools.solver.rounds import play_best_round

TO_THE_END = Move({"do": "auto", "rounds": 0, "threshold": 100})
LONGEST_FIGHT = 400
MOST_OTHER_MOVES = 3


class Fighter:
    def __init__(self, trial: Trial, whims: Whims) -> None:
        self._trial, self._whims = trial, whims

    def fight(self, known: Fight, room: int, effort: int) -> Fight | None:
        """Play the battle out in `room` commands with no more falls than before, and return how.

        With `effort` 0 it is fought as before and ended by auto-battle, with 1 the bot may have a go, and each
        further one is a search round by round.
        """
        trial = self._trial
        start, band, down = len(trial), band_fought(trial.world), len(fallen(trial.world))
        for attempt in range(effort + 1):
            trial.history.go_back_to(start)
            for _ in self._play(known, attempt):
                has_failed = len(fallen(trial.world)) - down > known.falls or trial.game_session.outcome == "lost"
                if has_failed or len(trial) - start > min(room, LONGEST_FIGHT):
                    break
                if band_fought(trial.world) != band:
                    return known if attempt == 0 else self._as_fought(start, known.falls)
        return None

    def cut_short(self, known: Fight) -> Fight:
        """Return a start of the fight, a few other moves that shift the dice, and then auto-battle.

        The trial must stand at the battle's start, and is left in it.
        """
        trial, band, below = self._trial, band_fought(self._trial.world), self._whims.below
        kept = min(below(len(known.moves)), below(len(known.moves)))
        moves = [move for move in known.moves[:kept] if band_fought(trial.world) == band and trial.make(move)]
        for _ in range(below(min(MOST_OTHER_MOVES, len(known.moves) - kept - 1) + 1)):
            if band_fought(trial.world) == band and trial.world.nearest(HeroTurn):
                move = move_of(trial.world, self._whims.other_than(TO_THE_END.command, is_in_battle=True))
                moves += [move] * trial.make(move)
        return Fight(tuple(moves), known.falls)

    def _play(self, known: Fight, attempt: int) -> Iterator[None]:
        """Give commands, pausing after each or after each round."""
        trial, bot = self._trial, self._trial.new_bot()

        def decide() -> Command:
            return bot.decide(trial.game_session) or TO_THE_END.command

        for move in known.moves if attempt == 0 else ():
            if trial.make(move):
                yield
        while attempt > 1:
            play_best_round(trial.world, trial.history, self._whims, decide)
            yield
        while (attempt == 0 and trial.make(TO_THE_END)) or trial.give(decide()):
            yield

    def _as_fought(self, start: int, falls: int) -> Fight:
        trial, moves = self._trial, []
        commands = trial.history.commands(since=start)
        trial.history.go_back_to(start)
        for command in commands:
            moves.append(move_of(trial.world, command))
            trial.history.apply(command)
        return Fight(tuple(moves), falls)
