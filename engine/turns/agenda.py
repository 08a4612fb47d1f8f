"""The agenda: a saved stack of the steps still to do, so a game can be saved in mid-battle or mid-sentence.

A step is a component on an entity of its own. When it comes to the top it is emitted as an event.
"""

from dataclasses import dataclass

from engine.ecs.components import component
from engine.values.frozen import frozen


class Step:
    """A piece of work on the agenda, which runs once."""

    __slots__ = ()


class Ruling(Step):
    """A decision of the game master. The bot lets it run by the book at once; a person is asked first."""

    __slots__ = ()


class Task(Step):
    """A step that runs each time it is on top, until it is finished: a battle, a journey, a scene."""

    __slots__ = ()


class Prompt(Task):
    """A task that waits for a command, unless its handlers finish it or put something before it."""

    __slots__ = ()


@component("engine.Agenda")
@frozen
class Agenda:
    """The ids of the steps, the next one last."""

    steps: tuple[int, ...] = ()


@component("engine.Setup")
@frozen
class Setup:
    """A game's seed and options. With the commands, they determine the whole game."""

    seed: str
    options: tuple[tuple[str, str], ...] = ()


@component("engine.Begin")
@dataclass(frozen=True, slots=True)
class Begin(Step):
    """The first step of every game."""


@component("engine.PersonAsGm")
@frozen
class PersonAsGm:
    """Marks the root while a person is game master. Rulings then wait for that seat, and it has commands of its own."""


@component("engine.Ended")
@frozen
class Ended:
    outcome: str
