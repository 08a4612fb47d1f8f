"""Replays the last decisions of a lost run with other choices and fresh dice, to see which would have saved it."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from engine.errors import EngineError
from engine.storage.runs.reader import read_run
from engine.texts.catalogue import Text
from game.bots import make_bot
from game.client.model import ChoiceView, Command, PromptView
from game.session.game_session import GameSession
from game.session.mods import PathLike

TRIALS = 20
LAST_DECISIONS, MOST_CHOICES, MOST_COMMANDS = 2, 5, 200
MOST_COMMANDS_ON_THE_FIELD = 800
SAFE_COMMANDS = ("step", "go")
"""A party that is free to do one of these has lived."""
SKIPPED_COMMANDS = (
    "equip",
    "unequip",
    "pass",
    "pass_coins",
    "lead",
    "bury",
    "step",
    "ask",
    "ask_riddle",
    "sell",
    "buy",
    "auto",
    "march",
    "switch",
    "take_back",
)
NO_DECISIONS = ("switch", "take_back")
"""Commands of the field that leave everything open."""


@dataclass(slots=True)
class Alternative:
    choice: ChoiceView
    was_taken: bool
    lived: int = 0
    tried: int = 0


@dataclass(slots=True)
class Decision:
    """A prompt of the lost run, met after so many `commands`, and the choices that are tried at it."""

    commands: int
    title: Text
    round: int | None
    ways: list[Alternative] = field(default_factory=list)


def try_alternatives(file: Path, mods: Iterable[PathLike], found: list[Decision]) -> Iterator[None]:
    """Try the alternatives of the last decisions, yielding after each command of a trial.

    It fills `found`, latest first. After the choice the careful bot plays.
    """
    run = read_run(file)
    played = run.played
    most_commands = (
        MOST_COMMANDS_ON_THE_FIELD if ("battles", "field") in run.outline.header.setup.options else MOST_COMMANDS
    )
    decided = [at for at, record in enumerate(played) if record.command["do"] not in NO_DECISIONS]
    battles = [at for at, record in enumerate(played) if any(mark.kind == "battle" for mark in record.marks)]
    moments = {*decided[-LAST_DECISIONS:]}
    # The last turns of a lost battle are often hopeless, so its first turn and the way into it are weighed too.
    if battles and len(played) - battles[-1] < most_commands:
        moments |= {battles[-1] - 1, battles[-1], *[at for at in decided if at > battles[-1]][:1]}
    with ExitStack() as opened:
        sessions: list[tuple[GameSession, Decision]] = []
        for commands in sorted((at for at in moments if 0 <= at < len(played)), reverse=True):
            game_session = opened.enter_context(closing(GameSession.from_moment_of(file, commands, mods)))
            view = game_session.view()
            if view.prompt and len(ways := _alternatives(view.prompt, played[commands].command)) > 1:
                found.append(Decision(commands, view.prompt.title, view.battle.round if view.battle else None, ways))
                sessions.append((game_session, found[-1]))
        for trial in range(TRIALS):
            for game_session, decision in sessions:
                for way in decision.ways:
                    way.lived += yield from _survives(
                        game_session, way.choice.command, f"/trial {trial}", most_commands
                    )
                    way.tried += 1
                    yield


def _alternatives(prompt: PromptView, taken: Command) -> list[Alternative]:
    """Return the choices to try: the one taken, and then one of each other kind before a second of any."""
    offered = [choice for choice in prompt.choices if not choice.barred]
    # An offer of any tile names one only as an example, so it is tried just for the tile that was taken.
    legal = [choice for choice in offered if "tile" not in choice.tags]
    same = [choice for choice in legal if choice.command == taken] or [
        replace(one, command=taken) for one in offered if "tile" in one.tags and one.command["do"] == taken["do"]
    ]
    others = [choice for choice in legal if choice not in same and choice.command["do"] not in SKIPPED_COMMANDS]
    kinds = [choice.command["do"] for choice in same + others]
    ranked = sorted(range(len(same), len(kinds)), key=lambda at: kinds[:at].count(kinds[at]))
    chosen = [*same[:1], *((same + others)[at] for at in ranked)][:MOST_CHOICES]
    return [Alternative(choice, choice in same) for choice in chosen]


def _survives(game_session: GameSession, first: Command, salt: str, most_commands: int) -> Generator[None, None, bool]:
    """Play a trial and return whether the party lives. It yields between commands, as a long battle takes seconds."""
    bot = make_bot("careful", salt, game_session.rules.content)
    with game_session.session.trial(salt):
        command: Command | None = first
        for _ in range(most_commands):
            try:
                game_session.apply(command)
            except EngineError:
                return False
            if game_session.outcome or any(choice["do"] in SAFE_COMMANDS for choice in game_session.choices()):
                break
            yield
            command = bot.decide(game_session)
        return game_session.outcome != "lost"
