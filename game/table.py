"""A game in progress with its files. The window, the bots and the public API all sit at this table."""

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from engine.errors import IllegalCommand, LoadError, MissingModError, RuleError, SetupError
from engine.files.opening import check_not_newer, open_whole, session_at
from engine.files.recording import Recorder
from engine.files.records import Origin, Outline
from engine.files.runs import RunFile
from engine.files.saves import save_of, write_save
from engine.news import News
from engine.packs.loading import PackName, Rules, load_rules
from engine.packs.manifest import Pack
from engine.packs.ordering import version_key
from engine.packs.schema import suggestion
from engine.seeds import seed_text
from engine.session import PLAYER, Session
from engine.steps import Setup
from engine.texts import Text
from game.content.seats import SEATS, SPECTATOR, seats_of
from game.content.variants import settled_options
from game.folders import home_folder
from game.loading import salvaged
from game.mods import PathLike as PathLike
from game.mods import base_pack as base_pack
from game.mods import find_mod as find_mod
from game.mods import find_mods, installed_without_code
from game.reports import attempt_of
from game.view.bestiary import BrowseBestiary
from game.view.chronicle import ReadChronicle
from game.view.model import ChronicleView, FighterView, View


def rules_with(mods: Iterable[PathLike] = ()) -> Rules:
    return _load(find_mods(mods))


def rules_for(recorded: Sequence[PackName], mods: Iterable[PathLike] = ()) -> Rules:
    """The rules that a file names. A mod that runs code is loaded only if it is among `mods`."""
    check_not_newer(recorded[0], base_pack().manifest.version)
    given = {pack.manifest.id: pack for pack in find_mods(mods)}
    packs = []
    for name in recorded[1:]:
        if not (pack := given.get(name.id) or installed_without_code(name.id)):
            raise MissingModError(f"it needs the mod {name.id!r}, version {name.version}; give it with --mod")
        if version_key(name.version) > version_key(pack.manifest.version):
            raise MissingModError(
                f"it needs a newer version of the mod {name.id!r}: {name.version}, and this is {pack.manifest.version}"
            )
        packs.append(pack)
    return _load(packs)


def _load(mods: list[Pack]) -> Rules:
    return load_rules([base_pack(), *mods], home_folder() / "cache")


class Table:
    """Where `seat` is left out, it is the seat that the game waits for."""

    def __init__(self, session: Session, recorder: Recorder | None = None, notices: Iterable[Text] = ()) -> None:
        self.session = session
        self.rules = session.rules
        self.notices = list(notices)
        """What the player should be told of how it was opened."""
        self._recorder = recorder

    @classmethod
    def begin(
        cls,
        rules: Rules,
        seed: int | str,
        options: Mapping[str, str],
        record: Path | None = None,
        origin: Origin | None = None,
    ) -> "Table":
        """`options` may hold `preset` and `adventure`. Raises `SetupError`, or `WriteError` if it cannot record."""
        session = Session.begin(rules, Setup(seed_text(seed), settled_options(rules.content, options)))
        return cls(session, Recorder.begin(session, record, origin) if record else None)

    @classmethod
    def load(
        cls, file: Path, mods: Iterable[PathLike] = (), *, salvage: bool = False, at_hand: Rules | None = None
    ) -> "Table":
        """Open a save, or a run at its last command. Recording goes on in its run. Raises `LoadError`.

        With `salvage` a damaged file gives the best that is left of it, and `notices` say so.
        Rules that are `at_hand` are used if they are those that it names.
        """

        def rules(recorded: tuple[PackName, ...]) -> Rules:
            return at_hand if at_hand and at_hand.packs == recorded else rules_for(recorded, mods)

        try:
            opened, notices = salvaged(file, rules) if salvage else (open_whole(file, rules), [])
        except (LoadError, SetupError) as error:
            kind = type(error) if isinstance(error, LoadError) else LoadError
            raise kind(f"cannot open {file}: {error}") from None
        if opened.recorder and opened.recorder.is_in_use_elsewhere:
            notices.append(Text("files.in_use"))
        return cls(opened.session, opened.recorder, notices)

    @classmethod
    def from_moment_of(
        cls, file: Path, commands: int, mods: Iterable[PathLike] = (), record: Path | None = None
    ) -> "Table":
        """A run as it stood after so many commands, which with `record` is taken over there. Raises `LoadError`."""
        run = RunFile(file)
        try:
            session = session_at(run, rules_for(run.outline.latest_rules.packs, mods), commands)
        except SetupError as error:
            raise LoadError(str(error)) from None
        return cls(session, Recorder.rejoin(session, run, record) if record else None)

    @property
    def seed(self) -> str:
        return self.session.world.seed

    @property
    def commands(self) -> int:
        return self.session.commands

    @property
    def run_file(self) -> Path | None:
        return self._recorder.file if self._recorder else None

    @property
    def options(self) -> dict[str, str]:
        return dict(self.session.world.the(Setup).options)

    @property
    def seats(self) -> tuple[str, ...]:
        """Those that can give a command."""
        return seats_of(self.options)

    @property
    def outline(self) -> Outline | None:
        """Of its run so far, if it is being recorded."""
        return self._recorder.outline if self._recorder else None

    @property
    def ms(self) -> int:
        return self._recorder.ms if self._recorder else 0

    @property
    def acting(self) -> str | None:
        return self.session.acting

    @property
    def outcome(self) -> str | None:
        return self.session.outcome

    def view(self, seat: str | None = None, *, without: Collection[str] = ()) -> View:
        """It is quicker `without` the offers of some commands."""
        return cast(View, self.session.view(self._seat(seat), without))

    def bestiary(self, seat: str | None = None) -> list[FighterView]:
        return cast(list[FighterView], self.session.world.ask(BrowseBestiary(self._seat(seat))))

    def chronicle(self) -> ChronicleView:
        return cast(ChronicleView, self.session.world.ask(ReadChronicle()))

    def log(self, seat: str | None = None) -> list[News]:
        """The latest lines, which a save and a run bring back too."""
        seat = self._seat(seat)
        return [line for line in self.session.log if line.is_for(seat)]

    def latest_news(self, seat: str | None = None) -> list[News]:
        """What the last command told."""
        seat = self._seat(seat)
        return [line for line in self.session.world.news if line.is_for(seat)]

    def choices(self, seat: str | None = None) -> list[dict[str, Any]]:
        return self.session.choices(self._seat(seat))

    def apply(self, command: object, seat: str | None = None) -> list[News]:
        """Raises `IllegalCommand`, `WriteError` or `RuleError`, and has then changed nothing."""
        if seat is not None and seat not in SEATS:
            raise IllegalCommand(f"there is no seat {seat!r}")
        seat = self._seat(seat)
        try:
            return [line for line in self.session.apply(command, seat) if line.is_for(seat)]
        except RuleError as error:
            with contextlib.suppress(Exception):  # The first fault is the one to tell of.
                error.attempt = attempt_of(error, save_of(self.session), command, seat)
            raise

    def digest(self) -> str:
        return self.session.digest()

    def save(self, file: Path) -> None:
        view = self.view()
        write_save(file, self.session, self.run_file, {"outcome": view.outcome, "place": view.place, "day": view.day})

    def reloaded(self, mods: Iterable[PathLike] = ()) -> "Table":
        """This moment under the packs as they are now on disk. If that can be, it takes over the run."""
        session, file = Session.resume(rules_for(self.rules.packs, mods), self.session.moment()), self.run_file
        self.stop_recording()
        return Table(session, Recorder.rejoin(session, RunFile(file)) if file else None)

    def stop_recording(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()

    def close(self) -> None:
        try:
            self.stop_recording()
        finally:
            self.session.world.close()

    def _seat(self, seat: str | None) -> str:
        if seat is not None and seat not in (*SEATS, SPECTATOR):
            raise ValueError(f"there is no seat {seat!r}{suggestion(seat, SEATS)}")
        return seat or self.acting or PLAYER
