"""The counters and flags that scenes keep. A flag is a counter above zero."""

from engine.ecs.components import component
from engine.ecs.systems import System, answers, on
from engine.ecs.world import World
from engine.scenes.verbs import AtLeast, Clear, Count, Flag, Once, Set
from engine.values.frozen import frozen


@component("engine.Counter")
@frozen
class Counter:
    value: int


def counter(world: World, name: str) -> int:
    """Return a counter's value, which is 0 until it is set."""
    found = world.find(world.keyed("counter:" + name), Counter)
    return found.value if found else 0


def set_counter(world: World, name: str, value: int) -> None:
    """Set a counter. A flag is raised with 1 and lowered with 0."""
    world.set(world.ensure("counter:" + name), Counter(value))


class FlagSystem(System):
    @on(Set)
    @on(Once)
    def raise_flag(self, world: World, verb: Set | Once) -> None:
        set_counter(world, verb.set if isinstance(verb, Set) else verb.once, 1)

    @on(Clear)
    def lower_flag(self, world: World, verb: Clear) -> None:
        set_counter(world, verb.clear, 0)

    @on(Count)
    def count(self, world: World, verb: Count) -> None:
        for name, amount in verb.count.items():
            set_counter(world, name, counter(world, name) + amount)

    @answers(Flag)
    def is_raised(self, world: World, condition: Flag, _scene: object) -> bool:
        return counter(world, condition.flag) > 0

    @answers(AtLeast)
    def has_reached(self, world: World, condition: AtLeast, _scene: object) -> bool:
        return all(counter(world, name) >= least for name, least in condition.at_least.items())
