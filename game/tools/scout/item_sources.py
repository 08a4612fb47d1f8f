"""Reading a castle's scenes without playing them: the sources of items that some party could come to on a seed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from msgspec import Struct

from engine.ecs.components import field_types
from engine.packs.content import Content, of_content
from engine.scenes import interpreter as scenes
from engine.scenes.interpreter import Block, Condition, Passage, PassageId, Verb
from game.rules.castle.content import Adventure, WrittenFixture, WrittenRoom
from game.rules.castle.generation.twists_and_treasure import scene_stream
from game.rules.combat import verbs as combat_verbs
from game.rules.items import verbs as items_verbs
from game.rules.land import verbs as land_verbs
from game.rules.story import conditions
from game.rules.story import verbs as story_verbs

SOURCES = (story_verbs.Give, story_verbs.Bottles, combat_verbs.Fight, combat_verbs.Meet, items_verbs.Shop)
READINGS_KEPT = 8192
Place = tuple[str, int]
"""A passage, and the identity of one verb in it."""


class Line(Struct, frozen=True):
    """A verb, with the first room from which it can be reached. That is None for the castle's own scenes."""

    verb: Verb
    passage: str
    room: str | None


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """`fixtures` are the bands, chests and things that can be on the plan, each with its room and its name."""

    fixtures: tuple[tuple[str, str, WrittenFixture], ...]
    lines: tuple[Line, ...]


def read_castle(content: Content, seed: str, site: str, twists: tuple[str, ...], *, alone: bool) -> Reading:
    """What depends on the party, the dice or a choice counts as possible. What the seed rules out is left out."""
    lots = _single_lots(content, site, alone)
    drawn = tuple((passage, scene_stream(seed, site, "table", passage).below(count)) for passage, count in lots)
    return _read(content, site, alone, twists, drawn)


@lru_cache(maxsize=READINGS_KEPT)
def _read(
    content: Content, site: str, alone: bool, twists: tuple[str, ...], drawn: tuple[tuple[str, int], ...]
) -> Reading:
    adventure, writers = content[Adventure][site], _flag_writers(content)
    picks = {f"{site}.{name}.{value}": f"{name}.{value}" for name, of in adventure.twists.items() for value in of}
    known = {flag: pick in twists for flag, pick in picks.items() if flag not in writers}
    anywhere, raised_here = _writes_in(content, site, alone)
    while True:
        reading = _Reader(content, known, twists, dict(drawn)).read(adventure, alone=alone)
        # A flag that only the verbs ruled out would raise stays down, and that may rule out more.
        ruled_out = anywhere - _places(reading.lines)
        down = {flag for flag in raised_here if writers[flag] <= ruled_out} - known.keys() - picks.keys()
        if not down:
            return Reading(reading.fixtures, tuple(line for line in reading.lines if isinstance(line.verb, SOURCES)))
        known |= dict.fromkeys(down, False)


@of_content
def _on_any_seed(content: Content, site: str, alone: bool) -> Reading:
    return _Reader(content, {}, None, {}).read(content[Adventure][site], alone=alone)


@of_content
def _writes_in(content: Content, site: str, alone: bool) -> tuple[set[Place], set[str]]:
    """The places where the castle's scenes may change a flag, and those flags."""
    writes = [line for line in _on_any_seed(content, site, alone).lines if _flags_changed_by(line.verb)]
    return _places(writes), {flag for line in writes for flag in _flags_changed_by(line.verb)}


@of_content
def _single_lots(content: Content, site: str, alone: bool) -> list[tuple[str, int]]:
    """The passages that draw just one lot in a whole game, which the seed thus settles, with its number of tables."""
    lines = _on_any_seed(content, site, alone).lines
    cleared = {line.verb.clear for line in lines if isinstance(line.verb, scenes.Clear)}
    lots = Counter(line.passage for line in lines if isinstance(line.verb, scenes.OneOf))
    return [
        (passage, len(lot.one_of))
        for passage in lots
        for lot in _once_only(content[Passage][passage].verbs, cleared)
        if lots[passage] == 1 and isinstance(lot, scenes.OneOf) and lot.one_of
    ]


def _once_only(block: Block, cleared: set[str]) -> Iterator[Verb]:
    if any(isinstance(verb, scenes.Once) and verb.once not in cleared for verb in block):
        yield from _every_verb(block)
    else:
        yield from (inner for verb in block for table in _tables_of(verb) for inner in _once_only(table, cleared))


def _places(lines: Iterable[Line]) -> set[Place]:
    return {(line.passage, id(line.verb)) for line in lines}


@of_content
def _flag_writers(content: Content) -> dict[str, set[Place]]:
    writers: dict[str, set[Place]] = {}
    for name, passage in content[Passage].items():
        for verb in _every_verb(passage.verbs):
            for flag in _flags_changed_by(verb):
                writers.setdefault(flag, set()).add((name, id(verb)))
    return writers


def _flags_changed_by(verb: Verb) -> list[str]:
    match verb:
        case scenes.Set(flag) | scenes.Once(flag) | scenes.Clear(flag):
            return [flag]
        case scenes.Count(counters):
            return list(counters)
    return []


def _every_verb(block: Block) -> Iterator[Verb]:
    for verb in block:
        yield verb
        for table in _tables_of(verb):
            yield from _every_verb(table)


def _tables_of(verb: Verb) -> tuple[Block, ...]:
    match verb:
        case scenes.Do(tables) | scenes.OneOf(tables):
            return tables
        case scenes.Choices(choices):
            return tuple(choice.verbs for choice in choices)
    return ()


def _passages_named_by(part: object) -> list[str]:
    kind: type = type(part)
    return [passage for name in _passage_fields(kind) if (passage := getattr(part, name))]


@cache
def _passage_fields(kind: type) -> list[str]:
    """Found by type, so the branches of a mod's verb are followed too."""
    return [name for name, hint in field_types(kind).items() if hint in (PassageId, PassageId | None)]


class _Reader:
    """`known` are the flags that never change. `drawn` are the settled lots, by passage.

    With no `twists`, the fixtures of every twist stand.
    """

    def __init__(
        self, content: Content, known: dict[str, bool], twists: tuple[str, ...] | None, drawn: dict[str, int]
    ) -> None:
        self._passages, self._known, self._twists, self._drawn = content[Passage], known, twists, drawn
        self._absent: set[str] = set()
        self._read: set[str] = set()
        self._lines: list[Line] = []

    def read(self, adventure: Adventure, *, alone: bool) -> Reading:
        written = [(key, *pair) for key, room in adventure.rooms.items() for pair in room.fixtures().items()]
        self._absent = {name for _, name, fixture in written if not self._has_twist(fixture)}
        fixtures = [
            (key, name, fixture)
            for key, name, fixture in written
            if name not in self._absent and self._passes(fixture.if_, fixture.unless) is not False
        ]
        for key, room in adventure.rooms.items():
            self._read_room(key, room, [fixture for where, _, fixture in fixtures if where == key])
        self._follow([adventure.on_entry, adventure.on_room, adventure.prologue if alone else None], None)
        return Reading(tuple(fixtures), tuple(self._lines))

    def _has_twist(self, fixture: WrittenFixture) -> bool:
        return self._twists is None or fixture.twist is None or fixture.twist in self._twists

    def _read_room(self, key: str, room: WrittenRoom, fixtures: list[WrittenFixture]) -> None:
        for part in (room, *fixtures, *room.doorways().values()):
            self._follow(_passages_named_by(part), key)

    def _follow(self, passages: Iterable[str | None], room: str | None) -> None:
        for passage in passages:
            if passage and passage not in self._read:
                self._read.add(passage)
                self._read_table(self._passages[passage].verbs, passage, room)

    def _read_table(self, block: Block, passage: str, room: str | None) -> bool:
        """Whether the scene is sure to jump away, so that nothing after this table is read."""
        is_sure = True
        for verb in block:
            if isinstance(verb, scenes.Say):  # The commonest verb, and it leads nowhere.
                continue
            holds = self._admits(verb)
            if isinstance(verb, scenes.If) and holds is not True:
                self._follow([verb.else_], room)
            if holds is False:
                return is_sure and isinstance(verb, scenes.If) and verb.else_ is not None
            is_sure &= holds is True
            self._lines.append(Line(verb, passage, room))
            # What is put off till later is played on the road, not here.
            if not isinstance(verb, scenes.If | land_verbs.Later):
                self._follow(_passages_named_by(verb), room)
            if self._read_tables_of(verb, passage, room):
                return is_sure
        return False

    def _read_tables_of(self, verb: Verb, passage: str, room: str | None) -> bool:
        match verb:
            case scenes.Do(tables):
                return any(self._read_table(table, passage, room) for table in tables)
            case scenes.OneOf(tables) if passage in self._drawn:
                return self._read_table(tables[self._drawn[passage]], passage, room)
            case scenes.Goto() | story_verbs.End():
                return True
            case story_verbs.RollVerb() | story_verbs.Luck():
                return bool(verb.success and verb.failure)
        for table in _tables_of(verb):
            self._read_table(table, passage, room)
        return False

    def _admits(self, verb: Verb) -> bool | None:
        """Here and below, None is "it depends"."""
        match verb:
            case scenes.If(wanted):
                return self._passes(wanted, ())
            case scenes.Unless(unwanted):
                return self._passes((), unwanted)
            case scenes.Once():
                return None
        return True

    def _passes(self, wanted: tuple[Condition, ...], unwanted: tuple[Condition, ...]) -> bool | None:
        answers = [self._holds(condition) for condition in wanted]
        answers += [None if (holds := self._holds(condition)) is None else not holds for condition in unwanted]
        return False if False in answers else None if None in answers else True

    def _holds(self, condition: Condition) -> bool | None:
        match condition:
            case scenes.Flag(flag):
                return self._known.get(flag)
            case scenes.AtLeast(least) if any(self._known.get(flag) is False and n > 0 for flag, n in least.items()):
                return False
            case conditions.Present(name) if name in self._absent:
                return False
        return None
