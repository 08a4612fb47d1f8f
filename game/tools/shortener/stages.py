"""Shortens one stage: it leaves errands out, fights on other dice, makes other choices, and tries other orders."""

from collections.abc import Callable
from dataclasses import replace

from game.tools.shortener.errands import Errand, Fight, Stage
from game.tools.shortener.fights import Fighter
from game.tools.shortener.following import FightKey, Follower, Way
from game.tools.shortener.trials import Strength, Trial
from game.tools.solver.perturbation import Whims

FULL_EFFORT = 4
LONGEST_WAY = 2000
MOST_GUESSES = 5
TRIES_A_FIGHT = 12
TRIES_AN_ORDER = 2
FARTHEST_SHIFT = 6


class StageSearch:
    """Holds the best way so far. A way must leave the party at least as strong as `least`, or as the first one did."""

    def __init__(self, trial: Trial, stage: Stage, whims: Whims, least: Strength, until: int) -> None:
        self._trial, self._stage, self._whims, self._least, self._until = trial, stage, whims, least, until
        self._fighter = Fighter(trial, whims)
        self._follower = Follower(trial, stage, self._fighter)
        self._best = Way([], {})

    def run(self) -> Way | None:
        """Return the shortest way found from where the trial stands, or None if the errands no longer lead there."""
        trial, stage = self._trial, self._stage
        fights = {(band, at): fight for band, all_ in stage.fights.items() for at, fight in enumerate(all_)}
        start = trial.history.commands()
        for self._follower.guess in range(MOST_GUESSES):
            if first := self._follower.follow(Way(stage.errands, fights, start), len(start) + LONGEST_WAY, FULL_EFFORT):
                break
        else:
            return None
        self._best, self._least = first, tuple(map(min, self._least, first.strength))
        self._try(0, [errand for errand in first.errands if not errand.is_idle])
        passes: list[Callable[[], None]] = [self._leave_out, self._fight_anew, self._choose_anew, self._reorder]
        while self._has_tries:
            before = trial.history.tried
            for one in passes:
                one()
            if trial.history.tried == before:
                break
        return self._best

    @property
    def _has_tries(self) -> bool:
        return self._trial.history.tried < self._until

    def _try(self, at: int, errands: list[Errand], fights: dict[FightKey, Fight] | None = None) -> bool:
        """Play errands that differ from the best way's from `at` on, and keep them if they are no longer."""
        best = self._best
        if at >= len(best.starts) or not self._has_tries:
            return False
        fought = [one for one in best.fought if one.errand < at]
        way = Way(errands, best.fights | (fights or {}), best.commands[: best.starts[at]], best.starts[:at], fought)
        found = self._follower.follow(way, len(best.commands), effort=0 if fights else 1)
        if found is None or any(has < needs for has, needs in zip(found.strength, self._least, strict=False)):
            return False
        self._best = found
        return True

    def _leave_out(self) -> None:
        """Drop runs of errands, long ones first. It goes from the end, so what is played again is already short."""
        size = max(1, len(self._best.errands) // 4)
        while size:
            end = len(self._best.errands) - 1
            while end > 0:
                errands, start = self._best.errands, max(end - size, 0)
                start += errands[start].move is None  # The first questions cannot be walked away from.
                is_dropped = start < end and self._try(start, errands[:start] + errands[end:])
                end = min(start if is_dropped else end - max(1, size // 2), len(self._best.errands) - 1)
            size = size // 2

    def _fight_anew(self) -> None:
        for key in [one.key for one in reversed(self._best.fought)]:
            for _ in range(TRIES_A_FIGHT):
                best = self._best
                fought = next((one for one in best.fought if one.key == key), None)
                if fought is None or fought.length < 2 or not best.fights[key].moves or not self._has_tries:
                    break
                self._trial.go_to(best.commands[: fought.start])
                self._try(fought.errand, best.errands, {key: self._fighter.cut_short(best.fights[key])})

    def _choose_anew(self) -> None:
        """Try each other answer at each fork, and each answer left out. One that is no shorter is kept now and then."""
        for at in reversed(range(len(self._best.errands))):
            for number in reversed(range(len(self._best.errands[at].answers) if at < len(self._best.errands) else 0)):
                best = self._best
                if at >= len(best.errands) or number >= len((errand := best.errands[at]).answers):
                    continue
                answer, (before, after) = (
                    errand.answers[number],
                    (errand.answers[:number], errand.answers[number + 1 :]),
                )
                changed = [
                    (
                        replace(
                            answer, move=other, others=(*(one for one in answer.others if one != other), answer.move)
                        ),
                    )
                    for other in answer.others
                ]
                for middle in [(), *changed]:
                    other = replace(errand, answers=(*before, *middle, *after))
                    if self._try(at, [*best.errands[:at], other, *best.errands[at + 1 :]]):
                        if len(self._best.commands) < len(best.commands) or (middle and self._whims.below(3) == 0):
                            break
                        self._best = best

    def _reorder(self) -> None:
        below = self._whims.below
        for _ in range(len(self._best.errands) // TRIES_AN_ORDER):
            errands = list(self._best.errands)
            source = below(len(errands))
            goal = min(max(source + below(2 * FARTHEST_SHIFT + 1) - FARTHEST_SHIFT, 0), len(errands) - 1)
            if source != goal and errands[source].floor == errands[goal].floor and errands[min(source, goal)].move:
                errands.insert(goal, errands.pop(source))
                self._try(min(source, goal), errands)
