"""A one-player game of a pack that is a whole game: playing, saving, recording and verifying it."""

import os
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from engine.ecs.world import World
from engine.errors import LoadError
from engine.packs.loading import PackName, Rules, load_rules
from engine.packs.manifest import open_pack
from engine.storage.opening import check_not_newer, open_whole
from engine.storage.runs.reader import read_run
from engine.storage.runs.recording import Recorder
from engine.storage.runs.records import PERSON
from engine.storage.runs.verifying import verify_run
from engine.storage.saves import write_save
from engine.turns.agenda import Setup
from engine.turns.commands import command_to_plain
from engine.turns.seats import PLAYER
from engine.turns.seeds import random_seed, seed_text
from engine.turns.session import Session

PathLike = str | os.PathLike[str]
"""A path, as text or as a `Path`."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of verifying a run. `valid` is None under other rules or wording; `commands` were played again."""

    valid: bool | None
    commands: int
    outcome: str | None = None
    reason: str = ""


class Playthrough:
    """A game in progress. `pack` is the folder of its `pack.toml`. Build it with `new` or `load`."""

    def __init__(self, session: Session, recorder: Recorder | None) -> None:
        self._session, self._recorder = session, recorder

    @classmethod
    def new(cls, pack: PathLike, seed: str | int | None = None, record: PathLike | None = None) -> Self:
        """Begin a game. With `record`, each command is in that run file before it counts."""
        session = Session.begin(rules_of(pack), Setup(random_seed() if seed is None else seed_text(seed)))
        return cls(session, None if record is None else Recorder.begin(session, Path(record)))

    @classmethod
    def load(cls, pack: PathLike, file: PathLike) -> Self:
        """Open a save, or a run at its last command, and go on recording in its run. Raises `LoadError`."""
        try:
            opened = open_whole(Path(file), partial(_if_same_game, rules_of(pack)))
            return cls(opened.session, opened.recorder)
        except LoadError as error:
            raise LoadError(f"cannot open {file}: {error}") from None

    @staticmethod
    def verify(pack: PathLike, file: PathLike) -> Verdict:
        """Play a run again from its seed, comparing every hash, keyframe and view. Raises `LoadError`."""
        rules = rules_of(pack)
        try:
            run = read_run(Path(file))
        except LoadError as error:
            raise LoadError(f"cannot verify {file}: {error}") from None
        if any(part.fingerprint != rules.fingerprint for part in run.outline.all_rules):
            return Verdict(None, 0, reason="it was recorded under other rules")
        if run.header.start is not None:
            return Verdict(None, 0, reason="it begins at a save, and not at its seed")
        session, difference = verify_run(run, rules, film=True)
        with closing(session.world):
            if difference is None:
                return Verdict(True, session.commands, session.outcome)
            reason = f"at command {difference.command}, {difference.what}"
            return Verdict(None if difference.is_of_wording else False, session.commands, session.outcome, reason)

    @property
    def outcome(self) -> str | None:
        """What the rules gave to `world.end`, or None while the game goes on."""
        return self._session.outcome

    @property
    def world(self) -> World:
        """The game's world, for a test to read. It refuses to be written to."""
        return self._session.world

    def view(self) -> Any:
        """Return the rules' answer to `Look`."""
        return self._session.view(PLAYER)

    def choices(self) -> list[dict[str, Any]]:
        """Return the commands that are legal now, each as `{"do": name, ...its fields}`."""
        return self._session.choices(PLAYER)

    def apply(self, command: object) -> None:
        """Play a command or its dict. Raises `IllegalCommand`, and has then changed nothing."""
        is_labelled = hasattr(type(command), "__command__")
        self._session.apply(command_to_plain(command) if is_labelled else command, PLAYER)

    def digest(self) -> str:
        """Return a hex digest of the whole state."""
        return self._session.digest()

    def save(self, file: PathLike) -> None:
        """Replace the file whole or not at all."""
        write_save(Path(file), self._session, self._recorder.file if self._recorder else None)

    def close(self) -> None:
        """End the recording and free the world."""
        recorder, self._recorder = self._recorder, None
        with closing(self._session.world):
            if recorder:
                recorder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def attended(playthrough: Playthrough, run: Path) -> Playthrough:
    """Mark a game as played by a person. One with no run begins one in `run`. Raises `WriteError`."""
    if playthrough._recorder is None and playthrough.outcome is None:
        playthrough._recorder = Recorder.begin(playthrough._session, run, marks=[])
    if playthrough._recorder:
        playthrough._recorder.attend(PERSON)
    return playthrough


def rules_of(pack: PathLike) -> Rules:
    return load_rules([open_pack(Path(pack))])


def session_of(playthrough: Playthrough) -> Session:
    """Return a game's session, for the engine's own window, which shows the log and the offers too."""
    return playthrough._session


def _if_same_game(rules: Rules, recorded: tuple[PackName, ...]) -> Rules:
    theirs, ours = (", ".join(pack.id for pack in packs) for packs in (recorded, rules.packs))
    if theirs != ours:
        raise LoadError(f"it is a game of {theirs}, not of {ours}")
    check_not_newer(recorded[0], rules.packs[0].version)
    return rules
