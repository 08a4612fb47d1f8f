"""Reads a win as stages, one to each seal, and each stage as errands that can be left out or put in another order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine import ROOT
from engine.grid.points import Point
from engine.values.frozen import frozen
from game.client.model import Command
from game.rules.castle.components import Inside
from game.rules.heroes.party import fallen
from game.tools.shortener.moves import Move, Question, band_fought, floor_of, move_of, question_of
from game.tools.shortener.trials import Strength, Trial, strength_of
from game.tools.shortener.walking import aim_of, has_bumped, last_step, obstacles_at

FORKS = ("scene", "meeting")
WALKS = ("walk", "explore", "step")


@frozen
class Answer:
    question: Question
    move: Move
    others: tuple[Move, ...] = ()


@frozen
class Errand:
    """One thing that a free party does, with its answers to all that follows until it is free again.

    It is a walk to the `goal`, which `bumps` into what stands there or not, or else just its `move`.
    From the tile of its `start` a walk tries its own move first, for the ways that must be gone step by step.
    """

    floor: str | None
    move: Move | None = None
    start: Point | None = None
    goal: Point | None = None
    bumps: bool = False
    answers: tuple[Answer, ...] = ()
    is_idle: bool = False
    """Whether nothing came of it but the walk."""


@frozen
class Fight:
    moves: tuple[Move, ...] = ()
    falls: int = 0


@dataclass(slots=True)
class Stage:
    """The way to one more seal and out of its castle, or to the win. `fights` are by their bands' keys.

    Its `commands` hold as they are only in a game with its `hash_before`.
    """

    hash_before: bytes
    errands: list[Errand] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    fights: dict[str, list[Fight]] = field(default_factory=dict)
    seals: int = 0
    strength: Strength = ()
    is_last: bool = False

    def known_answers(self) -> dict[Question, list[Move]]:
        """Return the answers to each fork, for one that is met on another errand than before."""
        known: dict[Question, list[Move]] = {}
        for errand in self.errands:
            for answer in errand.answers:
                if answer.question[0] in FORKS:
                    known.setdefault(answer.question, []).append(answer.move)
        return known


def read_stages(trial: Trial, commands: Sequence[Command]) -> list[Stage]:
    """Play commands that win from where the trial stands, and return what they were for."""
    world, session, seals, fought = trial.world, trial.game_session.session, trial.seals, None
    stages = [Stage(session.hash, [Errand(floor_of(world))])]
    for command in commands:
        stage, question, band, down = stages[-1], question_of(world), band_fought(world), len(fallen(world))
        if question is None and trial.seals > seals and floor_of(world) is None:
            seals = stage.seals = trial.seals
            stage.strength = strength_of(world)
            stages.append(stage := Stage(session.hash))
        stage.commands.append(command)
        if question is None:
            stage.errands.append(_errand(trial, command))
        else:
            move, errand = move_of(world, command), stage.errands[-1]
            choices = trial.game_session.choices() if question[0] in FORKS else ()
            others = tuple(move_of(world, other) for other in choices if other != command)
            trial.history.apply(command)
            if band:
                fights = stage.fights.setdefault(band, [])
                so_far = fights.pop() if band == fought else Fight()
                fights.append(Fight((*so_far.moves, move), so_far.falls + max(0, len(fallen(world)) - down)))
            else:
                stage.errands[-1] = replace(errand, answers=(*errand.answers, Answer(question, move, others)))
        fought = band
    stages[-1].is_last = True
    return stages


def _errand(trial: Trial, command: Command) -> Errand:
    world = trial.world
    floor, move, inside = floor_of(world), move_of(world, command), world.find(ROOT, Inside)
    aim = aim_of(world, command) if inside else None
    obstacles = obstacles_at(world, aim) if aim else []
    trial.history.apply(command)
    if not (inside and command["do"] in WALKS):
        return Errand(floor, move)
    journal, start = trial.history.last_journal, (inside.x, inside.y)
    if aim and has_bumped(world, journal, inside, aim, obstacles):
        return Errand(floor, move, start, aim, bumps=True)
    end, was_moved = last_step(journal, inside)
    return Errand(floor, move, start, end, is_idle=not was_moved and question_of(world) is None)
