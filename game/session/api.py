"""The Python API. docs/api.md describes it."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any

import msgspec

from engine import World
from engine.texts.catalogue import FALLBACK_LANGUAGE, Catalogue, Text
from engine.turns.news import News
from engine.turns.seeds import random_seed
from game.client.prose import line_of
from game.rules.core.options import with_preset
from game.session.game_session import GameSession, rules_with
from game.session.mods import PathLike


class Game:
    """One game. Everything that it returns is JSON-able, and each text comes as `{"id", "en", "ru"}`."""

    def __init__(self, game_session: GameSession) -> None:
        """Use `Game.new` or `Game.load`."""
        self._game_session = game_session

    @classmethod
    def new(
        cls,
        seed: str | int | None = None,
        preset: str | None = None,
        options: Mapping[str, str] | None = None,
        adventure: str | None = None,
        mods: Iterable[PathLike] = (),
        record: PathLike | None = None,
    ) -> "Game":
        """Begin a game. Raises `ValueError` for a seed, preset, option, adventure or mod that there cannot be."""
        seed = random_seed() if seed is None else seed
        run_file = None if record is None else Path(record)
        return cls(GameSession.begin(rules_with(mods), seed, with_preset(options, preset, adventure), run_file))

    @classmethod
    def load(cls, path: PathLike, mods: Iterable[PathLike] = ()) -> "Game":
        """Open a save, or a run at its last command. Raises `LoadError` for any file that it cannot open whole."""
        game_session = GameSession.load(Path(path), mods := tuple(mods))
        game_session.refuse_unused(mods)
        for notice in game_session.notices:
            warnings.warn(f"{path}: {game_session.rules.catalogue.render(notice, FALLBACK_LANGUAGE)}", stacklevel=2)
        return cls(game_session)

    @property
    def acting(self) -> str | None:
        """The seat that the game waits for, or None once it is over."""
        return self._game_session.acting

    @property
    def outcome(self) -> str | None:
        return self._game_session.outcome

    @property
    def world(self) -> World:
        """The game's world, for a test to read. It holds what no seat may see, and refuses to be written to."""
        return self._game_session.session.world

    def choices(self, seat: str | None = None) -> list[dict[str, Any]]:
        return self._game_session.choices(seat)

    def apply(self, command: Mapping[str, Any], seat: str | None = None) -> list[dict[str, Any]]:
        """Play a command and return its events. Raises `IllegalCommand`, and has then changed nothing."""
        return [event_of(line, self._game_session.rules.catalogue) for line in self._game_session.apply(command, seat)]

    def view(self, seat: str | None = None) -> dict[str, Any]:
        return dict(worded(self._game_session.view(seat), self._game_session.rules.catalogue))

    def preview(self, command: Mapping[str, Any], seat: str | None = None) -> dict[str, Any] | None:
        """Return what a command would do on the field, or None if the seat cannot give it there now.

        It changes nothing. Raises `IllegalCommand` for what is no command at all.
        """
        shown = self._game_session.preview(command, seat)
        return dict(worded(shown, self._game_session.rules.catalogue)) if shown else None

    def digest(self) -> str:
        return self._game_session.digest()

    def save(self, path: PathLike) -> None:
        self._game_session.save(Path(path))

    def close(self) -> None:
        self._game_session.close()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()


def event_of(line: News, catalogue: Catalogue) -> dict[str, Any]:
    return dict(worded({"kind": line.kind, "text": line_of(line), "roll": line.roll}, catalogue))


def worded(value: Any, catalogue: Catalogue) -> Any:
    """Return a value as JSON would hold it, with each text put into every language."""
    if isinstance(value, Text):
        return {"id": value.id, **{language: catalogue.render(value, language) for language in catalogue.languages}}
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: worded(item, catalogue) for key, item in value.items()}
    return [worded(item, catalogue) for item in value] if isinstance(value, list | tuple) else value
