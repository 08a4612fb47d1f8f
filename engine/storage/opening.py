"""Picks a game up again from a save or a run. Everything here raises `LoadError`."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from engine.ecs.snapshots import pack
from engine.errors import EngineError, LoadError, NewerFileError, WriteError
from engine.packs.loading import PackName, Rules
from engine.packs.ordering import version_key
from engine.storage.runs.reader import RunFile, Stretch, is_run_file
from engine.storage.runs.recording import Recorder
from engine.storage.runs.records import Played, UnreadFrame
from engine.storage.saves import read_save
from engine.turns.news import News
from engine.turns.seats import PLAYER, offers_to
from engine.turns.session import Moment, Session

RulesFor = Callable[[tuple[PackName, ...]], Rules]
"""Finds the rules that a file names."""


class Opened(Struct, frozen=True):
    session: Session
    recorder: Recorder | None


class OutOfStepError(LoadError):
    """A run whose commands after its last keyframe cannot all be played. It is sound as far as `commands`."""

    commands = 0


def check_not_newer(recorded: PackName, ours: str) -> None:
    if version_key(recorded.version) > version_key(ours):
        raise NewerFileError(f"it is of rules version {recorded.version}, from a newer game; this one has {ours}")


def open_whole(file: Path, rules_for: RulesFor) -> Opened:
    if not is_run_file(file):
        return open_save(file, rules_for)
    run = RunFile(file)
    commands = run.outline.summary.commands
    if run.tail.is_damaged:
        raise LoadError(f"it is damaged after command {commands}")
    if not run.is_whole_before_tail():
        raise LoadError(f"it is damaged before command {run.tail.stop.command}")
    return open_run(run, rules_for, commands)


def open_save(file: Path, rules_for: RulesFor) -> Opened:
    """Open a save. Without its run it has no recorder."""
    save = read_save(file)
    session = _resumed(rules_for(save.packs), save.moment)
    with contextlib.suppress(LoadError, WriteError):
        if save.run:
            return Opened(session, Recorder.rejoin(session, RunFile(save.run.run_beside(file))))
    return Opened(session, None)


def open_run(run: RunFile, rules_for: RulesFor, commands: int) -> Opened:
    session = session_at(run, rules_for(run.outline.latest_rules.packs), commands)
    return Opened(session, Recorder.rejoin(session, run))


def session_at(run: RunFile, rules: Rules, commands: int) -> Session:
    """Return a run's game after so many commands, or at its end, by playing on from the keyframe before."""
    stretch = run.stretch_at(commands).until(commands)
    if (reached := stretch.stop.command + len(stretch.played)) != min(commands, run.outline.summary.commands):
        raise LoadError(f"it is damaged after command {reached}")
    moment = stretch.keyframe.unpacked()
    if moment.commands != stretch.stop.command:
        raise LoadError("a keyframe is out of its place")
    session = _resumed(rules, moment)
    _play(session, stretch)
    return session


def _resumed(rules: Rules, moment: Moment) -> Session:
    """Resume a game and check that it can be played: sound components may still make a battle with no fighters."""
    session = Session.resume(rules, moment)
    try:
        if (seat := session.acting) and not _can_act(session, seat):
            # A later book may have moved the choices that it waits at. The scene then reads on.
            with session.change():
                pass
            seat, session.hash = session.acting, moment.hash
        if (seat is None) != (session.outcome is not None) or (seat and not _can_act(session, seat)):
            raise LoadError("nobody can act in it")
        session.view(seat or session.filmed_seat)
    except Exception as error:
        raise LoadError(f"it holds a game that cannot be played: {error!s:.200}") from error
    return session


def _can_act(session: Session, seat: str) -> bool:
    return any(not offer.barred for offer in offers_to(session.world, (seat,)))


def _play(session: Session, stretch: Stretch) -> None:
    """Play the commands after a keyframe. Under later rules the hashes differ, and it is enough that the news agree."""
    for record in stretch.played:
        sound = session.commands
        try:
            news = session.apply(record.command, record.seat)
            is_same = session.hash == record.hash or _has_same_news(session, news, record)
            fault = None if is_same else "has another result under these rules"
        except EngineError as error:
            fault = f"cannot be played: {error}"
        if fault:
            refusal = OutOfStepError(f"its command {sound + 1} {fault}")
            refusal.commands = sound
            raise refusal
        session.hash = record.hash


def _has_same_news(session: Session, news: list[News], record: Played) -> bool:
    def gist(lines: list[News]) -> bytes:
        return pack([(line.text, line.roll and line.roll.faces) for line in lines if line.is_for(PLAYER)])

    return session.outcome == record.outcome and gist(news) == gist(UnreadFrame.inflated(record.frame).news)
