"""The command loop: a game is a seed and a list of commands."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec

from engine.ecs.components import Entity
from engine.ecs.renaming import rename_ids, with_current_ids
from engine.ecs.snapshots import Snapshot, advance_hash, digest, restore_snapshot, take_snapshot
from engine.ecs.store import ROOT
from engine.ecs.world import World
from engine.errors import EngineError, IllegalCommand, LoadError, RuleError
from engine.errors.mod_errors import mod_error
from engine.packs.loading import Rules
from engine.texts.catalogue import FALLBACK_LANGUAGE, Text
from engine.turns.agenda import Agenda, Begin, Ended, Prompt, Setup, Step, Task
from engine.turns.commands import Proceed, Refusal, command_from_plain, command_to_plain
from engine.turns.news import GM, News
from engine.turns.seats import PLAYER, acting_seat, offers_covering, offers_to, seat_giving, waits_for_gm
from engine.turns.typed_dice import Face, Rolling, TypedDice, attempt

P = ParamSpec("P")
T = TypeVar("T")
MOST_STEPS_A_COMMAND = 100_000
LOG_LINES_KEPT = 300


@dataclass(frozen=True, slots=True)
class Look:
    """A question that the game answers with all that a seat may know, but for the offers that it goes `without`.

    Whoever sits there may `also` sit in other seats, whose offers are theirs too.
    """

    seat: str
    without: Collection[str] = ()
    also: tuple[str, ...] = ()


class Moment(msgspec.Struct, forbid_unknown_fields=True):
    """A session between two commands: what a save or a keyframe holds."""

    commands: int
    hash: bytes
    world: Snapshot
    log: list[News]


def _naming_mods(method: Callable[Concatenate["Session", P], T]) -> Callable[Concatenate["Session", P], T]:
    """Re-raise an error from a read-only call, naming the mod at fault."""

    @wraps(method)
    def guarded(session: "Session", /, *args: P.args, **named: P.kwargs) -> T:
        try:
            session.world.activate()
            return method(session, *args, **named)
        except Exception as error:
            if blamed := mod_error(error, session.rules.registry):
                raise blamed from error
            if isinstance(error, EngineError):
                raise
            raise RuleError(f"the rules failed while being read: {error!r}") from error

    return guarded


class Session:
    """One game in progress. Build it with `begin` or `resume`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.world = World(rules.registry, rules.content)
        self.commands = 0
        self.hash = b""
        self.log: deque[News] = deque(maxlen=LOG_LINES_KEPT)
        self.recorder: Callable[[str, dict[str, Any], list[News]], None] | None = None
        """Told of each command before it counts. If it raises, the command is undone."""

    @classmethod
    def begin(cls, rules: Rules, setup: Setup, first: Step | None = None) -> "Session":
        session = cls(rules)
        session.world.content = content = rules.content_for(setup)
        with session.change(setup) as world:
            world.set(ROOT, setup, Agenda(), *filter(None, map(content.dealt, rules.registry.dealers)))
            world.push(first or Begin())
        return session

    @classmethod
    def resume(cls, rules: Rules, moment: Moment) -> "Session":
        session = cls(rules)
        restore_snapshot(session.world, moment.world)
        if not (session.world.has(ROOT, Setup) and session.world.has(ROOT, Agenda)):
            raise LoadError("it holds no game")
        kinds = [kind for kind in rules.registry.dealers if session.world.has(ROOT, kind)]
        dealt = [with_current_ids(session.world.the(kind), rules.renamed) for kind in kinds]
        session.world.content = content = rules.content_for(session.world.the(Setup), dealt)
        renamed = rules.renamed.within(content)
        rename_ids(session.world, content, renamed)
        session.commands, session.hash = moment.commands, moment.hash
        session.log.extend(renamed.current_log(moment.log))
        return session

    def moment(self) -> Moment:
        return Moment(self.commands, self.hash, take_snapshot(self.world), list(self.log))

    def digest(self) -> str:
        return digest(take_snapshot(self.world))

    @property
    def outcome(self) -> str | None:
        ended = self.world.find(ROOT, Ended)
        return ended.outcome if ended else None

    @property
    def acting(self) -> str | None:
        return self._acting()

    @property
    def filmed_seat(self) -> str:
        """The player who is to act, or else the first one. A film never shows what is behind the GM's screen."""
        return acting if (acting := self.acting) and acting != GM else PLAYER

    @_naming_mods
    def ask(self, question: object) -> Any:
        """Return what the system that `@answers` this question gives."""
        return self.world.ask(question)

    def view(self, seat: str, without: Collection[str] = (), also: tuple[str, ...] = ()) -> Any:
        return self.ask(Look(seat, without, also))

    @_naming_mods
    def choices(self, *seats: str) -> list[dict[str, Any]]:
        return [command_to_plain(offer.command) for offer in offers_to(self.world, seats) if not offer.barred]

    @_naming_mods
    def seat_giving(self, given: object) -> str:
        """Return the seat whose command this would be now. Raises `IllegalCommand` if it is no command at all."""
        return seat_giving(self.world, command_from_plain(given, self.rules.registry.commands), self.acting or PLAYER)

    def apply(self, given: object, seat: str) -> list[News]:
        command = command_from_plain(given, self.rules.registry.commands)
        self._check_legal(command, seat)
        plain = command_to_plain(command)
        before = self.commands, self.hash, self.log.copy(), self.world.news, self.world.marks
        try:
            with self.world.transaction():
                with self.change((seat, plain)) as world:
                    if isinstance(command, Face):
                        self._take_face(command)
                    elif world.has(ROOT, TypedDice):
                        attempt(world, partial(self._execute, command), msgspec.json.encode(plain).decode())
                    else:
                        self._execute(command)
                    if self.rules.registry.processors:
                        self._run_until_prompt()
                        if not world.nearest(Rolling):
                            world.run_processors()
                self.commands += 1
                if self.recorder:
                    self.recorder(seat, plain, world.news)
        except BaseException as error:
            self.commands, self.hash, self.log, self.world.news, self.world.marks = before
            if isinstance(error, Refusal):
                raise self._illegal(error.reason) from None
            if isinstance(error, Exception) and not isinstance(error, EngineError):
                raise RuleError(f"{plain['do']} failed and was undone: {error!r}") from error
            raise
        return world.news

    @contextmanager
    def change(self, cause: object = None) -> Iterator[World]:
        """Write to the world, then run its steps until one waits for a seat. All of it happens or none."""
        self.world.news, self.world.marks = [], []
        try:
            with self.world.transaction() as journal:
                yield self.world
                self._run_until_prompt()
                self.hash = advance_hash(self.hash, cause, self.world, journal)
        except Exception as error:
            if not isinstance(error, Refusal) and (blamed := mod_error(error, self.rules.registry)):
                raise blamed from error
            raise
        self.log.extend(self.world.news)

    @contextmanager
    def trial(self, dice_salt: str) -> Iterator[None]:
        """Let a `with` block play with other dice and no recording, and undo it all at the end."""
        world = self.world
        before = self.commands, self.hash, self.log.copy(), self.recorder, world.news, world.marks, world.dice_salt
        self.recorder, world.dice_salt = None, dice_salt
        try:
            with world.rehearsal():
                yield
        finally:
            self.commands, self.hash, self.log, self.recorder, world.news, world.marks, world.dice_salt = before

    @_naming_mods
    def _acting(self) -> str | None:
        return acting_seat(self.world)

    @_naming_mods
    def _check_legal(self, command: object, seat: str) -> None:
        if self.outcome:
            raise IllegalCommand("the game is over")
        reason = None
        for offer in offers_covering(self.world, seat, command):
            beyond = [name for name, bounds in offer.free.items() if not bounds.admit(getattr(command, name))]
            if offer.barred:
                reason = self._illegal(offer.barred)
            elif beyond:
                bounds = offer.free[beyond[0]]
                unit = " plain characters" if isinstance(getattr(command, beyond[0]), str) else ""
                reason = IllegalCommand(f"{beyond[0]} must be {bounds.low} to {bounds.high}{unit}")
            else:
                return
        raise reason or IllegalCommand(f"{command_to_plain(command)} is not among the choices of {seat!r} now"[:200])

    def _illegal(self, reason: Text) -> IllegalCommand:
        error = IllegalCommand(self.rules.catalogue.render(reason, FALLBACK_LANGUAGE))
        error.reason = reason
        return error

    def _run_until_prompt(self) -> None:
        world = self.world
        for _ in range(MOST_STEPS_A_COMMAND):
            if world.has(ROOT, Ended):
                world.unwind(None)
                return
            if (top := world.top()) is None:
                raise RuleError("the game is not over, but nothing is left to do")
            if isinstance(top[1], Rolling) or waits_for_gm(world, top[1]):
                return
            if world.has(ROOT, TypedDice):
                attempt(world, self._run_top)
            else:
                self._run(*top)
            if isinstance(top[1], Prompt) and world.top() == top and not self.outcome:
                return
        raise RuleError(f"no prompt after {MOST_STEPS_A_COMMAND} steps; the last was {world.top()}")

    def _execute(self, command: object) -> None:
        if isinstance(command, Proceed):
            self._run_top()
        else:
            self.world.emit(command)

    def _take_face(self, given: Face) -> None:
        rolling, work = self.world.finish(Rolling), self._run_top
        if rolling.command:
            deferred = command_from_plain(msgspec.json.decode(rolling.command), self.rules.registry.commands)
            work = partial(self._execute, deferred)
        try:
            attempt(self.world, work, rolling.command, rolling.faces_with(given), rolling.told)
        except Refusal as refusal:
            if not rolling.command:
                raise
            self.world.tell(refusal.reason)  # To refuse the face would leave nobody a legal command.

    def _run_top(self) -> None:
        if top := self.world.top():
            self._run(*top)

    def _run(self, entity: Entity, step: Step | None) -> None:
        if not isinstance(step, Task):
            self.world.drop(entity)
        if step is not None:
            self.world.emit(step)
