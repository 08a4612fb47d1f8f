"""Finds what any party can do in some scenes: with no lucky roll, coin, spell, class or thing brought from outside."""

from collections.abc import Iterable, Sequence

from engine.scenes.flow_graph import FlowGraph, Node, reachable
from engine.scenes.verbs import AtLeast, Condition, Flag, If, Verb
from game.rules.castle.content import WrittenChest, WrittenFixture
from game.rules.combat.verbs import Fight, Meet
from game.rules.story import conditions, verbs


class SureWays:
    """Follows scenes as a party would that fails every roll. With `fights`, it wins its battles.

    What such a party has raised or been given is taken to last, so the order of its deeds is not checked.
    """

    def __init__(self, graph: FlowGraph, *, fights: bool) -> None:
        self._graph, self._fights = graph, fights
        self._flags: set[str] = set()
        self._items: set[str] = set()

    def verbs(self, scenes: Iterable[tuple[WrittenFixture | None, Sequence[str | None]]]) -> list[Verb]:
        """Return the verbs that can be reached from these passages, each with the fixture that plays it."""
        scenes, known = list(scenes), -1
        while True:
            present = [(one, names) for one, names in scenes if not one or all(map(self._holds, one.if_))]
            starts = [self._graph.starts[name] for _, names in present for name in names if name]
            nodes = [node for node in reachable(starts, set(), self._successors) if not self._is_barred(node.verb)]
            self._items.update(item for one, _ in present if isinstance(one, WrittenChest) for item in one.items)
            for node in nodes:
                self._flags.update(node.flow.sets, node.flow.counts)
                self._items.update(node.flow.gives)
            if known == (known := len(self._flags) + len(self._items)):
                return [node.verb for node in nodes]

    def _successors(self, node: Node) -> Sequence[Node]:
        verb = node.verb
        if self._is_barred(verb):
            return node.on_failure
        if isinstance(verb, verbs.RollVerb | verbs.Luck) and verb.success:
            return node.onward[1:]
        return node.successors()

    def _is_barred(self, verb: Verb) -> bool:
        match verb:
            case If():
                return not all(map(self._holds, verb.if_))
            case verbs.Take(item):
                return item not in self._items
            case Fight() | Meet():
                return not self._fights
        return isinstance(verb, verbs.Pay | verbs.Spend)

    def _holds(self, condition: Condition) -> bool:
        match condition:
            case Flag(flag):
                return flag in self._flags
            case AtLeast(counters):
                return self._flags >= counters.keys()
            case conditions.Has(item):
                return item in self._items
        return isinstance(condition, conditions.Present)
