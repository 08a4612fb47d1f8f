"""A system is one rule with its name on it. Its methods say which events they handle and which commands they offer."""

import graphlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import esper

from engine.errors import RegistrationError

if TYPE_CHECKING:
    from engine.world import World

Method = TypeVar("Method", bound=Callable[..., Any])
Handler = Callable[["World", Any], Any]


def _labelling(role: str, subject: object) -> Callable[[Method], Method]:
    def label(method: Method) -> Method:
        vars(method).setdefault("__roles__", []).append((role, subject))
        return method

    return label


def on(event: type) -> Callable[[Method], Method]:
    """`method(world, event)` handles this event, step, command, verb or proposal, and its subclasses."""
    return _labelling("handles", event)


def offers(command: type, *, during: type | tuple[type, ...]) -> Callable[[Method], Method]:
    """`method(world, prompt)` yields the offers of this command while such a prompt waits."""
    return _labelling("offers", (command, during))


def answers(question: type) -> Callable[[Method], Method]:
    """`method(world, question, ...)` gives what `world.ask` returns. The last system to claim a question has it."""
    return _labelling("answers", question)


class System(esper.Processor):
    """Systems keep no state. They run in the order they were added, except as `before` and `after` say."""

    before: ClassVar[tuple[type["System"], ...]] = ()
    after: ClassVar[tuple[type["System"], ...]] = ()
    _labels: ClassVar[dict[str, list[tuple[Any, str]]]] = {}

    def __init_subclass__(cls) -> None:
        """Labels are read once for the class, as every game makes its own systems."""
        cls._labels = {}
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        for name, member in members.items():
            for role, subject in getattr(member, "__roles__", ()):
                cls._labels.setdefault(role, []).append((subject, name))

    def __init__(self) -> None:
        self._handled = list(self.labelled("handles"))
        self._handlers: dict[type, list[Handler]] = {}

    def labelled(self, role: str) -> Iterator[tuple[Any, Handler]]:
        return ((subject, getattr(self, name)) for subject, name in self._labels.get(role, ()))

    def handlers(self, kind: type) -> list[Handler]:
        if kind not in self._handlers:
            self._handlers[kind] = [method for event, method in self._handled if issubclass(kind, event)]
        return self._handlers[kind]

    def process(self, world: "World", event: object) -> None:
        for handler in self._handlers.get(type(event)) or self.handlers(type(event)):
            handler(world, event)


def in_running_order(systems: Sequence[type[System]]) -> list[type[System]]:
    sorter = graphlib.TopologicalSorter({system: [s for s in system.after if s in systems] for system in systems})
    for system in systems:
        for later in system.before:
            if later in systems:
                sorter.add(later, system)
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        circle = " → ".join(system.__name__ for system in error.args[1])
        raise RegistrationError(f"these systems each wait for the other: {circle}") from None
    ordered: list[type[System]] = []
    ready: list[type[System]] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=systems.index)
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered
