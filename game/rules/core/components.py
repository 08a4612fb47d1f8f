"""The steps at a game's start and end, the prompts at leisure, and the command that leaves a prompt."""

from engine import Prompt, Step, command, component
from engine.values.frozen import frozen


class Leisure(Prompt):
    """A prompt at which heroes may also manage their items, drink and cast."""

    __slots__ = ()


@component("base.TypedName")
@frozen
class TypedName:
    """On a hazard, a band or an item that the game master has made up: its name and description as they were typed."""

    name: str
    about: str = ""


@component("base.Opening")
@frozen
class Opening(Step):
    """The party is ready and the story starts."""


@component("base.Defeat")
@frozen
class Defeat(Step):
    """The game is lost, whatever the last passage said."""


@component("base.Victory")
@frozen
class Victory(Step):
    """A bout in the arena is won."""


@command("done")
@frozen
class Done:
    """Leave a shop, a table, a temple, a chest or the muster. Each of those offers it; one system answers."""
