"""The `System` class, the decorators that mark its handlers, and the order in which systems run."""

import graphlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import esper

from engine.errors import RegistrationError

if TYPE_CHECKING:
    from engine.ecs.world import World

Method = TypeVar("Method", bound=Callable[..., Any])
Handler = Callable[..., Any]


def _labelling(role: str, subject: object) -> Callable[[Method], Method]:
    def label(method: Method) -> Method:
        vars(method).setdefault("__roles__", []).append((role, subject))
        return method

    return label


def on(event: type) -> Callable[[Method], Method]:
    """Mark `method(world, event)` as a handler of this event, step, command, verb or proposal, and its subclasses."""
    return _labelling("handles", event)


def offers(command: type, *, during: type | tuple[type, ...]) -> Callable[[Method], Method]:
    """Mark `method(world, prompt)` as yielding the offers of this command while such a prompt waits.

    If it has a parameter `wanted`, that is the command being checked, and the offers of any other may be left out.
    """
    return _labelling("offers", (command, during))


def answers(question: type) -> Callable[[Method], Method]:
    """Mark `method(world, question, ...)` as giving what `world.ask` returns.

    The last system to claim a question has it.
    """
    return _labelling("answers", question)


class System(esper.Processor):
    """One rule, with no state. Systems run in the order they were added, except as `before` and `after` say.

    Those take classes or stable names. The name of `MoraleSystem` in the pack `base` is `base.Morale`.
    """

    before: ClassVar[tuple[type["System"] | str, ...]] = ()
    after: ClassVar[tuple[type["System"] | str, ...]] = ()
    _labels: ClassVar[dict[str, list[tuple[Any, str]]]] = {}

    def __init_subclass__(cls) -> None:
        """Collect the labelled methods once for the class, as every game makes its own systems."""
        cls._labels = {}
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        for name, member in members.items():
            for role, subject in getattr(member, "__roles__", ()):
                cls._labels.setdefault(role, []).append((subject, name))

    def __init__(self) -> None:
        self._handled = list(self.labelled("handles"))

    def labelled(self, role: str) -> Iterator[tuple[Any, Handler]]:
        return ((subject, getattr(self, name)) for subject, name in self._labels.get(role, ()))

    def handlers(self, kind: type) -> list[Handler]:
        """Return its methods that handle this kind of event."""
        return [method for event, method in self._handled if issubclass(kind, event)]

    def process(self, world: "World", event: object) -> None:
        """Handle one event. `world.emit` calls the same methods directly."""
        for handler in self.handlers(type(event)):
            handler(world, event)


@cache
def _has_wanted(code: CodeType) -> bool:
    return "wanted" in inspect.getargs(code).args[3:]


def takes_wanted(offerer: Handler) -> bool:
    return _has_wanted(offerer.__code__)


@cache
def takes_the_world(process: Callable[..., object]) -> bool:
    """Return whether a processor's method has a parameter after `self`, and so is given the world."""
    _self, *others = inspect.signature(process).parameters.values()
    return any(one.kind not in (one.KEYWORD_ONLY, one.VAR_KEYWORD) for one in others)


def in_running_order(
    named: Mapping[str, type[System]], names: Mapping[type, str], replaced: Mapping[str, tuple[type, ...]]
) -> list[type[System]]:
    """Sort systems by their `before` and `after`, and by those of any that they replaced. Absent ones are ignored."""

    def present(others: tuple[type | str, ...]) -> list[type[System]]:
        wanted = (other if isinstance(other, str) else names.get(other, "") for other in others)
        return [named[name] for name in wanted if name in named]

    systems = list(named.values())
    sorter = graphlib.TopologicalSorter[type[System]]()
    for name, system in named.items():
        for ordered_as in (system, *replaced.get(name, ())):
            sorter.add(system, *present(getattr(ordered_as, "after", ())))
            for later in present(getattr(ordered_as, "before", ())):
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
