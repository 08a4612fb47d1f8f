"""Where a castle's items can come from on a seed, found by following its scenes through the flow graph.

What depends on the party, the dice or a choice counts as possible. What the seed rules out is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.packs.content import Content, of_content
from engine.scenes import verbs as scenes
from engine.scenes.flow_graph import FlowGraph, Node, reachable
from engine.scenes.verbs import Condition, Flow, Guard, Passage, Verb, passages_in
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, WrittenBand, WrittenChest, WrittenFixture, WrittenRoom
from game.rules.castle.generation.twists_and_treasure import scene_stream
from game.rules.combat.content import Card
from game.rules.combat.verbs import Fight, Meet
from game.rules.items.content import Goods
from game.rules.items.verbs import Shop
from game.rules.story.conditions import Present
from game.rules.story.verbs import Bottles
from game.rules.wild.holds.content import RoomOfAHold

RESULTS_KEPT = 8192


class Find(Struct, frozen=True):
    """An item and where it is found. `name` is that of the chest, the passage or the card.

    `room` is the first from which it can be reached, or None for the castle's own scenes.
    """

    item: str
    source: Literal["chest", "scene", "hazard"]
    name: str
    room: str | None


@frozen
class ItemSources:
    """What a party can come to. A chest stands among the `finds` as its room and name, since the seed fills it."""

    finds: list[Find | tuple[str | None, str]] = field(default_factory=list)
    bottles: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    """How many unnamed bottles are given, by passage and room."""
    shops: set[str] = field(default_factory=set)


def item_sources(content: Content, seed: str, site: str, twists: tuple[str, ...], *, alone: bool) -> ItemSources:
    """Return the sources of a castle's items on a seed. Seeds with the same twists and lots share one result."""
    shared = content.written if content[Passage] is content.written[Passage] else content
    castle = _castle_scenes(shared, site, _ByIdentity(content[Adventure][site]), alone)
    telling = tuple([twist for twist in twists if twist in castle.telling_twists])
    return _item_sources(shared, castle, telling, castle.drawn(seed, site))


def item_sources_by_room(content: Content, seed: str, site: str, rooms: Mapping[str, RoomOfAHold]) -> list[ItemSources]:
    """Return the sources in each room of a hold. A hold is new on each seed, but its rooms recur.

    What a room's scenes ask about another room counts as possible.
    """
    followed = _rooms_followed(content)
    found = []
    for key, room in rooms.items():
        if (known := followed.get(id(room))) is None:
            known = followed[id(room)] = room, _CastleScenes(content, site, {key: room}, (), {})
        if (part := known[1]).sources:
            found.append(_item_sources(content, part, (), part.drawn(seed, site) if part.lots else ()))
    return found


def drops_of(content: Content, cards: Iterable[str], room: str | None) -> Iterator[Find]:
    return (Find(item, "hazard", card, room) for card in cards for item in content[Card][card].drops)


@lru_cache(maxsize=RESULTS_KEPT)
def _item_sources(
    content: Content, castle: "_CastleScenes", twists: tuple[str, ...], drawn: tuple[int, ...]
) -> ItemSources:
    sources, of_scenes = ItemSources(), list[Find]()
    for room, node in _SeedWalk(castle, twists, drawn).sources():
        if gives := node.flow.gives:
            of_scenes += (Find(item, "scene", node.passage, room) for item in gives if item in content[Goods])
        match node.verb:
            case _Plays(name=name, fixture=WrittenChest()):
                sources.finds.append((room, name))
            case _Plays(fixture=WrittenBand() as band):
                sources.finds.extend(drops_of(content, band.dealt(twists).hazards, room))
            case Bottles(count):
                sources.bottles[node.passage, room] += count
            case Fight(dict(cards)) | Meet(dict(cards)):
                of_scenes += drops_of(content, cards, room)
            case Shop(shop):
                sources.shops.add(shop)
    sources.finds.extend(of_scenes)
    return sources


@frozen
class _Plays(Verb):
    """Stands in the graph for a castle, a room or a fixture, which plays these passages."""

    passages: Sequence[str | None]
    name: str = ""
    fixture: WrittenFixture | None = None

    def scene_flow(self) -> Flow:
        return Flow(calls=self.passages)


class _CastleScenes:
    """What is known of the scenes of a castle, or of some of its rooms, before a seed is chosen."""

    def __init__(
        self,
        content: Content,
        site: str,
        rooms: Mapping[str, WrittenRoom | RoomOfAHold],
        own: Sequence[str | None],
        twists: Mapping[str, tuple[str, ...]],
    ) -> None:
        graph, writers = _graph_and_writers(content)
        self.starts: list[tuple[str | None, Node]] = []
        """Where scenes begin, each with its room."""
        self.fixture_twists: dict[str, str] = {}
        for key, room in rooms.items():
            self.starts.append((key, graph.add_scene((_Plays(passages_in(room, WrittenFixture)),))))
            for name, fixture in room.fixtures().items():
                guards = scenes.If((Present(name), *fixture.if_)), scenes.Unless(fixture.unless)
                self.starts.append((key, graph.add_scene((*guards, _Plays(passages_in(fixture), name, fixture)))))
                self.fixture_twists |= {name: fixture.twist} if fixture.twist else {}
        self.starts.append((None, graph.add_scene((_Plays(own),))))

        seen: set[Node] = set()
        nodes = list(reachable([start for _, start in self.starts], seen))
        picks = {f"{site}.{name}.{value}": f"{name}.{value}" for name, of in twists.items() for value in of}
        self.twist_flags = {flag: pick for flag, pick in picks.items() if flag not in writers}
        """The flags that only the seed raises, each with its twist."""
        self.writes = {node: node.flow.writes for node in nodes if node.flow.writes}
        written = {flag for flags in self.writes.values() for flag in flags} - picks.keys()
        self.own_flags = {flag for flag in written if writers[flag] <= seen}
        """The flags that only this castle's scenes change."""
        self.readers: dict[str, list[Node]] = defaultdict(list)
        self.decidable: set[Node] = set()
        """The guards whose outcome a seed may settle. The others can always go either way."""
        for node in nodes:
            for condition in (
                sum(node.verb.conditions(), ()) if isinstance(node.verb, scenes.If | scenes.Unless) else ()
            ):
                flags = [one for one in condition.scene_flow().reads if one in self.own_flags or one in picks]
                for flag in flags:
                    self.readers[flag].append(node)
                if flags or (isinstance(condition, Present) and condition.present in self.fixture_twists):
                    self.decidable.add(node)
        self.sources = {node for node in nodes if node.flow.gives or _may_hold_items(node.verb)}
        self.lots = _lots_drawn_once(nodes)
        read = {node for node, flags in self.writes.items() if any(flag in self.readers for flag in flags)}
        past = _past_plain_nodes(nodes, {*self.decidable, *self.lots, *self.sources, *read})
        self.successors = {node: [past[one] for one in node.successors()] for node in nodes}
        """Where each node leads, past those that have one way on and count for nothing here."""
        leading_to: dict[Node, list[Node]] = {node: [] for node in nodes}
        for node in nodes:
            for following in node.successors():
                leading_to[following].append(node)
        self.no_source_ahead, self.no_flag_ahead = (
            set(self.successors).difference(reachable([*goals], set(), leading_to.__getitem__))
            for goals in (self.sources, read)
        )
        """The nodes that lead to no source, and to no change of a flag that is read. A walk need not enter them."""
        bands = [band for room in rooms.values() for band in room.bands.values()]
        self.telling_twists = {*self.fixture_twists.values(), *(twist for band in bands for twist in band.under)}
        """The twists that can change what is found. Seeds that differ only in others share their result."""
        self.telling_twists |= {pick for flag, pick in self.twist_flags.items() if flag in self.readers}

    def drawn(self, seed: str, site: str) -> tuple[int, ...]:
        """Return how each of its `lots` falls."""
        return tuple([scene_stream(seed, site, "table", lot.passage).below(len(lot.flow.blocks)) for lot in self.lots])


def _past_plain_nodes(nodes: list[Node], kept: set[Node]) -> dict[Node, Node]:
    """Return for each node the first from it on that is `kept`, or that has other than one successor."""
    past: dict[Node, Node] = {}
    for node in nodes:
        passed: dict[Node, None] = {}
        while node not in past and node not in passed and node not in kept and len(node.successors()) == 1:
            passed[node] = None
            (node,) = node.successors()
        past |= dict.fromkeys((*passed, node), past.get(node, node))
    return past


def _may_hold_items(verb: Verb) -> bool:
    if isinstance(verb, _Plays):
        return isinstance(verb.fixture, WrittenChest | WrittenBand)
    return isinstance(verb, Bottles | Fight | Meet | Shop)


@of_content
def _castle_scenes(content: Content, site: str, key: "_ByIdentity", alone: bool) -> _CastleScenes:
    adventure = key.adventure
    own = [adventure.on_entry, adventure.on_room, adventure.prologue if alone else None]
    return _CastleScenes(content, site, adventure.rooms, own, adventure.twists)


class _ByIdentity:
    """Lets an adventure, which cannot be hashed, be the key of a cache."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure

    def __hash__(self) -> int:
        return id(self.adventure)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.adventure is self.adventure


@of_content
def _rooms_followed(_content: Content) -> dict[int, tuple[RoomOfAHold, _CastleScenes]]:
    """Return where the scenes of holds' rooms are kept, by each room's `id`. The room is kept too, so that id stays."""
    return {}


@of_content
def _graph_and_writers(content: Content) -> tuple[FlowGraph, dict[str, set[Node]]]:
    """Return the flow graph, and for each flag the nodes that change it."""
    graph, writers = FlowGraph(content[Passage]), dict[str, set[Node]]()
    for node in (node for nodes in graph.nodes.values() for node in nodes):
        for flag in node.flow.writes:
            writers.setdefault(flag, set()).add(node)
    return graph, writers


def _lots_drawn_once(nodes: list[Node]) -> list[Node]:
    """Return each `one_of` that is its passage's only draw in a whole game, and that the seed thus settles."""
    cleared = {flag for node in nodes for flag in node.flow.clears}
    lots = [node for node in nodes if isinstance(node.verb, scenes.OneOf) and node.flow.blocks]
    per_passage = Counter(lot.passage for lot in lots)
    return [
        lot
        for lot in lots
        if per_passage[lot.passage] == 1
        and any(isinstance(guard, scenes.Once) and guard.once not in cleared for guard in lot.guards())
    ]


class _SeedWalk:
    """Follows a castle's scenes along the edges that one seed leaves open."""

    def __init__(self, castle: _CastleScenes, twists: tuple[str, ...], drawn: tuple[int, ...]) -> None:
        self._castle, self._drawn = castle, dict(zip(castle.lots, drawn, strict=True))
        self._absent = {name for name, twist in castle.fixture_twists.items() if twist not in twists}
        self._fixed_flags = dict.fromkeys(castle.own_flags, False)
        self._fixed_flags |= {flag: pick in twists for flag, pick in castle.twist_flags.items()}

    def sources(self) -> Iterator[tuple[str | None, Node]]:
        """Yield each source of items that some party could reach, with the first room from which it can."""
        self._release_written_flags()
        seen = set(self._castle.no_source_ahead)
        for room, start in self._castle.starts:
            if start not in seen:
                reached = reachable([start], seen, self._successors)
                yield from ((room, node) for node in reached if node in self._castle.sources)

    def _release_written_flags(self) -> None:
        """Keep a flag of the castle's own fixed as down only if no verb that changes it can be reached."""
        starts, seen = [start for _, start in self._castle.starts], set(self._castle.no_flag_ahead)
        while starts:
            reopened: list[Node] = []
            for node in reachable(starts, seen, self._successors):
                for flag in self._castle.writes.get(node, ()):
                    if self._fixed_flags.pop(flag, None) is not None:
                        reopened += (guard for guard in self._castle.readers[flag] if guard in seen)
            starts = [node for guard in reopened for node in self._successors(guard)]

    def _successors(self, node: Node) -> list[Node]:
        if node in self._drawn:
            return [node.onward[self._drawn[node]]]
        if node in self._castle.decidable and isinstance(node.verb, Guard):
            wanted, unwanted = ([*map(self._holds, conditions)] for conditions in node.verb.conditions())
            if False in wanted or True in unwanted:
                return node.on_failure
            if None not in wanted and None not in unwanted:
                return node.onward
        return self._castle.successors[node]

    def _holds(self, condition: Condition) -> bool | None:
        """Return whether a condition holds throughout a game, or None if that depends on play."""
        match condition:
            case scenes.Flag(flag):
                return self._fixed_flags.get(flag)
            case scenes.AtLeast(least) if any(self._fixed_flags.get(one) is False and least[one] > 0 for one in least):
                return False
            case Present(name) if name in self._absent:
                return False
        return None
