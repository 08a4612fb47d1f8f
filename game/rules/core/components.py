"""The steps at a game's start and end, the prompts at leisure, and the command that leaves a prompt."""

from dataclasses import dataclass

from engine import Prompt, Step, command, component


class Leisure(Prompt):
    """A prompt at which heroes may also manage their items, drink and cast."""

    __slots__ = ()


@component("base.Opening")
@dataclass(frozen=True, slots=True)
class Opening(Step):
    """The party is ready and the story starts."""


@component("base.Defeat")
@dataclass(frozen=True, slots=True)
class Defeat(Step):
    """The game is lost, whatever the last passage said."""


@component("base.Victory")
@dataclass(frozen=True, slots=True)
class Victory(Step):
    """A bout in the arena is won."""


@command("done")
@dataclass(frozen=True, slots=True)
class Done:
    """Leave a shop, a table, a temple, a chest or the muster. Each of those offers it; one system answers."""
