"""A game in progress with its files. The window, the bots and the public API all play through it."""

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from engine.errors import IllegalCommand, LoadError, MissingModError, RuleError, SetupError, WriteError
from engine.packs.loading import PackName, Rules, load_rules
from engine.packs.manifest import Pack
from engine.packs.ordering import version_key
from engine.packs.suggestions import suggestion
from engine.storage.opening import check_not_newer, open_whole, session_at
from engine.storage.runs.reader import RunFile
from engine.storage.runs.recording import Recorder, now
from engine.storage.runs.records import PERSON, Origin, Outline, Reason
from engine.storage.saves import save_of, write_save
from engine.texts.catalogue import Text
from engine.turns.agenda import Setup
from engine.turns.commands import command_from_plain
from engine.turns.news import Mark, News
from engine.turns.seats import PLAYER
from engine.turns.seeds import looks_random, seed_text
from engine.turns.session import Session
from game.client.model import ChronicleView, FighterView, PreviewView, View
from game.rules.combat.view import BrowseBestiary
from game.rules.core.options import settled_options
from game.rules.core.seat_names import MOST_TAKEN_BACK, SEATS, SPECTATOR, seats_of
from game.rules.field.preview import Preview
from game.rules.story.view import ReadChronicle
from game.session.fault_reports import attempt_of
from game.session.folders import RUN, home_folder, new_file
from game.session.lazy_view import lazy_view
from game.session.mods import PathLike, base_pack, find_mods, installed_without_code
from game.session.recovery import open_or_recover
from game.session.runs.runner import read_runner, runner_of, signed
from game.session.seen_seeds import commands_seen, note_progress, note_seen


def rules_with(mods: Iterable[PathLike] = ()) -> Rules:
    return _load(find_mods(mods))


def rules_for(recorded: Sequence[PackName], mods: Iterable[PathLike] = ()) -> Rules:
    """Load the rules that a file names. A mod that runs code is loaded only if it is among `mods`."""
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


def refusal(reason: Text, message: str) -> IllegalCommand:
    error = IllegalCommand(message)
    error.reason = reason
    return error


class GameSession:
    """A game and the run that it is recorded in. A `seat` that is left out is the one that the game waits for."""

    def __init__(self, session: Session, recorder: Recorder | None = None, notices: Iterable[Text] = ()) -> None:
        self.session = session
        self.rules = session.rules
        self.notices = list(notices)
        """What the player should be told of how it was opened."""
        self._recorder = recorder
        self.origin = recorder.outline.header.origin if recorder else Origin()
        self._player: str | None = None
        self._is_noted_as_seen = False

    @classmethod
    def begin(
        cls,
        rules: Rules,
        seed: int | str,
        options: Mapping[str, str],
        record: Path | None = None,
        origin: Origin | None = None,
    ) -> "GameSession":
        """Begin a game; `options` may hold `preset` and `adventure`. Raises `SetupError` or `WriteError`."""
        session = Session.begin(rules, Setup(seed_text(seed), settled_options(rules.content, options)))
        origin = signed(origin or Origin(), home_folder()) if record else origin or Origin()
        game_session = cls(session, Recorder.begin(session, record, origin) if record else None)
        game_session.origin = origin
        if origin.seed == "set":
            note_seen(game_session.seed)
        return game_session

    @classmethod
    def load(
        cls, file: Path, mods: Iterable[PathLike] = (), *, recover: bool = False, loaded_rules: Rules | None = None
    ) -> "GameSession":
        """Open a save, or a run at its last command. Recording goes on in its run. Raises `LoadError`.

        With `recover` a damaged file gives the best that is left of it, and `notices` say so.
        Rules that are `loaded_rules` are used if they are those that it names.
        """

        def rules(recorded: tuple[PackName, ...]) -> Rules:
            return loaded_rules if loaded_rules and loaded_rules.packs == recorded else rules_for(recorded, mods)

        try:
            opened, notices = open_or_recover(file, rules) if recover else (open_whole(file, rules), [])
        except (LoadError, SetupError) as error:
            kind = type(error) if isinstance(error, LoadError) else LoadError
            raise kind(f"cannot open {file}: {error}") from None
        if opened.recorder and opened.recorder.is_in_use_elsewhere:
            notices.append(Text("files.in_use"))
        return cls(opened.session, opened.recorder, notices)

    @classmethod
    def from_moment_of(
        cls, file: Path, commands: int, mods: Iterable[PathLike] = (), record: Path | None = None
    ) -> "GameSession":
        """Open a run after so many commands, and with `record` take it over there. Raises `LoadError`."""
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
    def hides_seed(self) -> bool:
        return self.origin.seed == "random" and self.outcome is None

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
        """The seats that can give a command."""
        return seats_of(self.options)

    @property
    def outline(self) -> Outline | None:
        """The outline of its run so far, if it is being recorded."""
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
        """Return what a seat sees. It is quicker `without` the offers of some commands."""
        return cast(View, self.session.view(self._seat(seat), without))

    def lazy_view(self) -> View:
        return lazy_view(self.session, self._seat(None))

    def bestiary(self, seat: str | None = None) -> list[FighterView]:
        return cast(list[FighterView], self.session.ask(BrowseBestiary(self._seat(seat))))

    def preview(self, command: object, seat: str | None = None) -> PreviewView | None:
        """Return what a command would do on the field, or None if it cannot be given there now."""
        wanted = command_from_plain(command, self.rules.registry.commands)
        return cast(PreviewView | None, self.session.ask(Preview(wanted, self._seat(seat))))

    def chronicle(self) -> ChronicleView:
        return cast(ChronicleView, self.session.ask(ReadChronicle()))

    def log(self, seat: str | None = None) -> list[News]:
        """Return the latest lines of the log, which a save and a run bring back too."""
        seat = self._seat(seat)
        return [line for line in self.session.log if line.is_for(seat)]

    def latest_news(self, seat: str | None = None) -> list[News]:
        """Return the lines that the last command added."""
        seat = self._seat(seat)
        return [line for line in self.session.world.news if line.is_for(seat)]

    def choices(self, seat: str | None = None) -> list[dict[str, Any]]:
        return self.session.choices(self._seat(seat))

    def apply(self, command: object, seat: str | None = None) -> list[News]:
        """Play a command. Raises `IllegalCommand`, `WriteError` or `RuleError`, and has then changed nothing."""
        if seat is not None and seat not in SEATS:
            raise IllegalCommand(f"there is no seat {seat!r}")
        seat = self._seat(seat)
        self._flag_if_seen_further()
        try:
            news = self.session.apply(command, seat)
        except RuleError as error:
            with contextlib.suppress(Exception):  # The first fault is the one to tell of.
                error.attempt = attempt_of(error, save_of(self.session), command, seat)
            raise
        if not (self._is_noted_as_seen or self._is_first_try):
            self._is_noted_as_seen = True
            note_seen(self.seed)
        return [line for line in news if line.is_for(seat)]

    def attend(self, player: str = PERSON) -> "GameSession":
        """Say who plays, as every front end does. A game that has no run begins one, and `notices` say so."""
        self._player = player
        if self._recorder is None and self.outcome is None:
            self._begin_own_run(player)
        if self._recorder:
            self._recorder.attend(player)
            if self.outcome is None and not read_runner(home_folder()).owns(runner_of(self.origin)):
                self.flag("passed_on")
        if self._flag_if_seen_further():
            self.notices.append(Text("files.rehearsed"))
        if self._is_first_try:
            note_progress(self.seed, self.commands)
        return self

    def flag(self, reason: Reason) -> None:
        """Keep its run out of the records."""
        if self._recorder:
            self._recorder.flag(reason)

    def take_back(self, commands: int) -> None:
        """Go back by so many commands, in a new run that says so. The old one stays. Raises `EngineError`."""
        self.keep()
        if self._recorder is None:
            raise refusal(Text("barred.unrecorded"), "a game that is not recorded cannot be taken back")
        most = min(self.commands - self._recorder.outline.first, MOST_TAKEN_BACK)
        if not 1 <= commands <= most:
            raise refusal(Text("barred.take_back", {"n": most}), f"at most {most} commands can be taken back")
        run = RunFile(self._recorder.file)
        session = session_at(run, self.rules, self.commands - commands)
        recorder = Recorder.rejoin(session, run, new_file(RUN), "taken_back")
        self.close()
        self.session, self._recorder = session, recorder
        if recorder and self._player:
            recorder.attend(self._player)

    def refuse_unused(self, mods: Iterable[PathLike]) -> None:
        """Close it and raise `LoadError` if it was begun without one of these mods."""
        used = {pack.id for pack in self.rules.packs}
        if unused := [pack.manifest.id for pack in find_mods(mods) if pack.manifest.id not in used]:
            self.close()
            raise LoadError(f"this game was begun without the mod {unused[0]!r}, and a mod joins only a new game")

    def digest(self) -> str:
        return self.session.digest()

    def save(self, file: Path) -> None:
        view = self.view()
        glimpse = {"outcome": view.outcome, "place": view.place, "day": view.day, "time": now()}
        write_save(file, self.session, self.run_file, glimpse)

    def keep(self) -> None:
        """Write its run again if that has been deleted. Raises `WriteError`."""
        if self._recorder:
            self._recorder.keep()

    def reloaded(self, mods: Iterable[PathLike] = ()) -> "GameSession":
        """Return this game under the packs as they are now on disk. The new one takes over the run if it can."""
        session, file = Session.resume(rules_for(self.rules.packs, mods), self.session.moment()), self.run_file
        self.stop_recording()
        game_session = GameSession(session, Recorder.rejoin(session, RunFile(file)) if file else None)
        return game_session.attend(self._player) if self._player else game_session

    def stop_recording(self) -> None:
        self._flag_if_seen_further()
        if self._player and self._is_first_try:
            note_progress(self.seed, self.commands)
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()

    def close(self) -> None:
        try:
            self.stop_recording()
        finally:
            self.session.world.close()

    @property
    def _is_first_try(self) -> bool:
        """Whether this is the game for which a random or a daily seed was drawn, and still counts."""
        if self._recorder is None or self.origin.seed == "set" or self.origin.is_practice:
            return False
        header, summary = self._recorder.outline.header, self._recorder.outline.summary
        return header.start is None and not summary.forks and not summary.flags

    def _flag_if_seen_further(self) -> bool:
        is_behind = bool(self._player) and self._is_first_try and (commands_seen(self.seed) or 0) > self.commands
        if is_behind:
            self.flag("rehearsed")
        return is_behind

    def _begin_own_run(self, player: str) -> None:
        self.origin = signed(Origin(player, "random" if looks_random(self.seed) else "set"), home_folder())
        file, party = new_file(RUN), Mark("party", str(len(self.view().party)))
        try:
            self._recorder = Recorder.begin(self.session, file, self.origin, [party])
            self.notices.append(Text("files.own_run", {"file": file.name}))
        except WriteError as error:
            self.notices += [Text("files.cannot_record", {"why": str(error)}), Text("ui.unrecorded")]

    def _seat(self, seat: str | None) -> str:
        if seat is not None and seat not in (*SEATS, SPECTATOR):
            raise ValueError(f"there is no seat {seat!r}{suggestion(seat, SEATS)}")
        return seat or self.acting or PLAYER
