"""The flow graph: a node for each verb of each passage, linked by what the verbs declare in `scene_flow`.

Building it and every question about it take linear time, with no recursion, so a story may be of any length.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from engine.scenes.verbs import Block, Flow, Guard, Passage, SimpleVerb, Verb


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """One verb where it stands. Nodes are compared by identity, as equal verbs may stand in many places."""

    verb: Verb
    flow: Flow
    passage: str
    guard: "Node | None" = None
    """The last guard that a scene must pass, within the passage, to get here."""
    calls: list["Node"] = field(default_factory=list)
    """The starts of the passages that it plays first."""
    onward: list["Node"] = field(default_factory=list)
    """Where the scene can go next: its jumps, its blocks, and then the next verb or the end."""
    on_failure: list["Node"] = field(default_factory=list)
    """For a guard, where the scene goes if it fails."""

    def guards(self) -> Iterator[Verb]:
        """Yield every guard on the way here within the passage, the last first."""
        node = self.guard
        while node:
            yield node.verb
            node = node.guard

    def successors(self) -> list["Node"]:
        return self.calls + self.on_failure + self.onward if self.calls or self.on_failure else self.onward


def reachable(
    starts: Sequence[Node], seen: set[Node], successors: Callable[[Node], Sequence[Node]] = Node.successors
) -> Iterator[Node]:
    """Yield the nodes that `starts` lead to, depth first, and add them to `seen`. Nodes in `seen` are not entered."""
    waiting = list(reversed(starts))
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            yield node
            waiting += reversed(successors(node))


class FlowGraph:
    """The graph of some passages. A passage that is not among them counts as one that ends at once."""

    def __init__(self, passages: Mapping[str, Passage]) -> None:
        self.end = Node(SimpleVerb(), Flow(), "")
        self.starts = {name: Node(SimpleVerb(), Flow(), name) for name in passages}
        self.nodes = {name: self._link(passages[name].verbs, start) for name, start in self.starts.items()}
        """The nodes of each passage, its start among them."""

    def add_scene(self, verbs: Block) -> Node:
        """Link a scene that is no passage into the graph, and return its start."""
        return self._link(verbs, Node(SimpleVerb(), Flow(), ""))[0]

    def _link(self, verbs: Block, start: Node) -> list[Node]:
        """Make the nodes of the scene that follows `start`, and return them all."""
        nodes = [start]
        # Each waits for its edges, with what follows it, and where the scene goes if a guard fails there.
        unlinked: list[tuple[Node, Node, Node | None]] = []

        def add_block(block: Block, after: Node, guard: Node | None, *, is_choice: bool = False) -> Node:
            row = []
            for verb in block:
                row.append(Node(verb, verb.scene_flow(), start.passage, guard))
                guard = row[-1] if isinstance(verb, Guard) else guard
            nodes.extend(row)
            row.append(after)
            # A choice whose guard fails is never taken.
            unlinked.extend((node, following, None if is_choice else after) for node, following in pairwise(row))
            return row[0]

        start.onward = [add_block(verbs, self.end, None)]
        while unlinked:
            node, following, skip_to = unlinked.pop()
            flow, jumps = node.flow, self._starts_of(node.flow.jumps)
            node.calls = self._starts_of(flow.calls)
            if isinstance(node.verb, Guard):
                node.onward, node.on_failure = [following], (jumps or [skip_to]) if skip_to else []
                continue
            if flow.runs == "all" and flow.blocks:
                blocks = [following]
                for block in reversed(flow.blocks):
                    blocks = [add_block(block, blocks[0], node.guard)]
            else:
                blocks = [add_block(one, following, node.guard, is_choice=flow.runs == "chosen") for one in flow.blocks]
            node.onward = [*jumps, *blocks, *[following] * _falls_through(flow)]
            node.onward += [self.end] * (flow.may_end or not node.onward)
        return nodes

    def named_by(self, passage: str) -> list[str]:
        """Return the passages that a passage's verbs declare, whether or not a scene can get as far as those verbs."""
        return [name for node in self.nodes[passage] for name in node.flow.passages]

    def loops(self) -> Iterator[list[str]]:
        """Yield cycles of passages from which no scene can get to an end, but none that an earlier one leads to."""
        endless = self._endless()
        told: set[Node] = set()
        walked: set[str] = set()
        for name in endless:
            path = []
            # An endless passage always leads to another, so this comes round to a cycle or to an earlier path.
            while name not in walked and self.starts[name] not in told:
                walked.add(name)
                path.append(name)
                onward = (other for node in self.nodes[name] for other in (*node.flow.calls, *node.flow.jumps))
                name = next(other for other in onward if other and other in endless)
            if name in path:
                yield path[path.index(name) :]
                told.update(reachable([self.starts[name]], told))

    def _endless(self) -> dict[str, None]:
        """Return the passages that cannot end. A node can if all its calls can, and one of its ways on."""
        ways_in: dict[Node, list[Node]] = defaultdict(list)
        callers: dict[Node, list[Node]] = defaultdict(list)
        unproved = {node: len(node.calls) + 1 for nodes in self.nodes.values() for node in nodes}
        for node in unproved:
            for way in {*node.onward, *node.on_failure}:
                ways_in[way].append(node)
            for called in node.calls:
                callers[called].append(node)
        ending, has_way_out = [self.end], set[Node]()
        for proved in ending:
            freed = [node for node in ways_in[proved] if node not in has_way_out]
            has_way_out.update(freed)
            for node in (*freed, *callers[proved]):
                unproved[node] -= 1
                ending += [node] * (not unproved[node])
        return dict.fromkeys(name for name, start in self.starts.items() if unproved[start])

    def _starts_of(self, passages: Iterable[str | None]) -> list[Node]:
        return [self.starts.get(name, self.end) for name in passages if name]


def _falls_through(flow: Flow) -> bool:
    """Return whether a scene can pass a verb by. Choices are skipped if every one of them is hidden or barred."""
    return flow.falls_through or (
        flow.runs == "chosen" and all(any(verb.scene_flow().may_bar for verb in block) for block in flow.blocks)
    )
