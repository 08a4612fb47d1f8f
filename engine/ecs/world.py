"""The `World` that every handler is given: components, events, the agenda, dice, content and the log."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeVar

from engine.ecs.components import Entity
from engine.ecs.esper_calls import ORIGINAL
from engine.ecs.registry import Registry
from engine.ecs.snapshots import check_storable
from engine.ecs.store import ROOT, Key, Store
from engine.ecs.systems import takes_the_world
from engine.errors import RuleError
from engine.packs.content import Content
from engine.texts.catalogue import Text
from engine.turns.agenda import Agenda, Ended, Setup, Step
from engine.turns.commands import Offer
from engine.turns.dice import Check, Dice, Drawn, draw
from engine.turns.news import Mark, News, Roll
from engine.turns.typed_dice import Handing, TypedFaces

T = TypeVar("T")
C = TypeVar("C", bound=Check)
MOST_NESTED_EVENTS = 100


@dataclass(frozen=True, slots=True)
class Checked:
    """An event: a check has been rolled."""

    check: Check
    success: bool


@dataclass(slots=True)
class Throwing:
    """A proposal: which stream dice are drawn from. Games give each place streams of its own."""

    stream: str


class World(Store):
    """One game's entities, events, dice and log. Every handler is given it."""

    def __init__(self, registry: Registry, content: Content) -> None:
        super().__init__(registry.layouts)
        self.registry = registry
        self.content = content
        self.news: list[News] = []
        self.marks: list[Mark] = []
        self.dice_salt = ""
        """With one, the dice fall as they would not in this game, for trying out what might have been."""
        self.loaded_faces: deque[int] = deque()
        """Faces that the next dice will show, for tests."""
        self.typed_faces: TypedFaces | None = None
        """Faces that people have typed, while the game asks for them."""
        self._validates = bool(registry.mod_files)
        self._processors = [kind() for kind in registry.processors]
        for system in registry.systems:
            ORIGINAL["add_processor"](system)
        for processor in self._processors:
            ORIGINAL["add_processor"](processor, processor.priority)

    @property
    def seed(self) -> str:
        return self.the(Setup).seed

    def option(self, name: str) -> str:
        """Return an option's value, or "" if the game has no such option."""
        return dict(self.the(Setup).options).get(name, "")

    def emit(self, event: T) -> T:
        """Run the event's handlers now, depth first. It is returned, for a proposal that they have amended."""
        if not (handlers := self.registry.handlers[type(event)]):
            return event
        if self._depth >= MOST_NESTED_EVENTS:
            raise RuleError(f"{type(event).__name__} keeps causing itself")
        self._depth += 1
        try:
            for handler in handlers:
                handler(self, event)
        finally:
            self._depth -= 1
        return event

    def ask(self, question: object, *details: object) -> Any:
        """Return the answer of the system that `@answers` this question."""
        if type(question) not in self.registry.answerers:
            raise RuleError(f"no system answers {type(question).__name__}")
        self.activate()
        return self.registry.answerers[type(question)](self, question, *details)

    def run_processors(self) -> None:
        """Run each plain `esper.Processor` once. One that keeps state is refused, as no save would hold that."""
        for processor in self._processors:
            before = repr(vars(processor))
            processor.process(*(self,) * takes_the_world(type(processor).process))
            if repr(vars(processor)) != before:
                raise RuleError(f"{type(processor).__name__} changed its own attributes; keep state in a component")

    def tell(self, message: Text, kind: str = "event", *, secret: bool = False) -> None:
        """Add a line to the log. The `kind` "harm" or "gain" colours it; a `secret` is for the game master."""
        if not isinstance(message, Text):
            raise RuleError(f'tell takes text("ID"), not {message!r:.60}')
        self.news.append(News(kind, message, secret=secret))

    def offers(self, prompt: Step, only: type | None = None, without: Collection[str] = ()) -> Iterator[Offer]:
        """Yield the offers for a prompt, barred ones included."""
        for name, method in self.registry.offerers_during(type(prompt), only):
            if name not in without:
                yield from map(self.emit, method(self, prompt))

    def push(self, *steps: Step) -> Entity:
        """Put steps before all other work, to run in the order given. Returns the entity of the first."""
        added = [self.spawn(step) for step in reversed(steps)]
        self._write(ROOT, Agenda, Agenda((*self.the(Agenda).steps, *added)))
        return added[-1] if added else ROOT

    def push_after(self, task: Entity, step: Step) -> None:
        """Run a step as soon as this task is over."""
        steps = self.the(Agenda).steps
        below = steps.index(task)
        self.set(ROOT, Agenda((*steps[:below], self.spawn(step), *steps[below:])))

    def top(self) -> tuple[Entity, Step | None] | None:
        """Return the next step with its entity. The step is None if something that it needed has been despawned."""
        if not (steps := self.the(Agenda).steps):
            return None
        return (entity := Entity(steps[-1])), self._step_of(entity)

    def nearest(self, kind: type[T]) -> tuple[Entity, T] | None:
        """Return the innermost step of this kind that is in progress, with its entity, or None."""
        for step in map(Entity, reversed(self.the(Agenda).steps)) if self._any_has(kind) else ():
            if (value := self.find(step, kind)) is not None:
                return step, value
        return None

    def current(self, kind: type[T]) -> tuple[Entity, T]:
        """Return the innermost step of this kind, with its entity. There must be one."""
        if (found := self.nearest(kind)) is None:
            raise RuleError(f"no {kind.__name__} is in progress")
        return found

    def finish(self, kind: type[T]) -> T:
        """Take the innermost step of this kind off the agenda."""
        entity, step = self.current(kind)
        self.drop(entity)
        return step

    def drop(self, step: Entity) -> None:
        self._write(ROOT, Agenda, Agenda(tuple([other for other in self.the(Agenda).steps if other != step])))
        self.despawn(step)

    def unwind(self, step: Entity | None) -> None:
        """Drop all that was put before this step, or everything."""
        while (top := self.top()) and top[0] != step:
            self.drop(top[0])

    def end(self, outcome: str) -> None:
        """End the game, as "won" or "lost"."""
        self.set(ROOT, Ended(outcome))

    def random(self, stream: str, limit: int) -> int:
        """Return a random integer in [0, limit) without logging it."""
        entity = self.ensure("dice:" + self.emit(Throwing(stream)).stream)
        return self._draw(entity, limit)

    def throw(
        self,
        dice: Dice,
        purpose: str,
        about: Text,
        *,
        actor: Entity | None = None,
        target: Entity | None = None,
        stream: str = "",
        secret: bool = False,
        scale: int = 1,
    ) -> int:
        """Roll for an amount. It is shown divided by `scale`, for games that count in fractions."""
        faces, total = self._throw(dice, stream or purpose, about, None if secret else (purpose, actor))
        shown = total / scale if total % scale else total // scale
        self.news.append(News("roll", about, Roll(purpose, dice.sides, faces, shown, actor, target), secret))
        return total

    def mark(self, kind: str, mark_id: str = "", name: Text | None = None) -> None:
        self.marks.append(Mark(kind, mark_id, name))

    def prepare(self, check: C) -> C:
        """Let every system amend the check. Its odds are then those of rolling it."""
        if not check.prepared:
            check.prepared = True
            self.emit(check)
        return check

    def roll(self, check: Check, *, stream: str = "", secret: bool = False) -> bool:
        """Roll a check, log the dice, and return whether it succeeds."""
        self.prepare(check)
        whose = None if secret else (check.purpose, check.actor)
        faces, total = self._throw(check.dice, stream or check.purpose, check.about, whose)
        check.faces, success = faces, check.succeeds(total)
        need = check.final_need if check.on is None else None
        roll = Roll(check.purpose, check.dice.sides, faces, total, check.actor, check.target, need, check.on, success)
        self.news.append(News("roll", check.about, roll, secret))
        self.emit(Checked(check, success))
        return success

    def _validate(self, value: object) -> None:
        """Refuse a component that a save could not bring back, as a mod's code may not be type-checked."""
        check_storable(value)
        layout = self.layouts[type(value)]
        if gone := [target for target in layout.targets(value) if not self.exists(target)]:
            raise RuleError(f"{layout.label.name} refers to entity {gone[0]}, which does not exist")

    def _throw(
        self, dice: Dice, stream: str, about: Text, whose: tuple[str, Entity | None] | None
    ) -> tuple[tuple[int, ...], int]:
        """Return the faces and the total of a throw.

        `whose` is the purpose and the actor of dice that are thrown in the open.
        """
        entity = self.ensure("dice:" + self.emit(Throwing(stream)).stream)
        seat = self.emit(Handing(*whose)).seat if self.typed_faces and whose else None
        while True:
            typed = self.typed_faces.take(seat, about, dice.sides) if self.typed_faces and seat else ()
            faces = tuple(
                face or (self.loaded_faces.popleft() if self.loaded_faces else 1 + self._draw(entity, sides))
                for sides, face in zip_longest(dice.sides, typed)
            )
            if (total := dice.read(faces)) is not None:
                return faces, total

    def _draw(self, stream: Entity, limit: int) -> int:
        count = (self.find(stream, Drawn) or Drawn(0)).count
        self.set(stream, Drawn(count + 1))
        return draw(self.seed + self.dice_salt, self.get(stream, Key).key, count) % limit
