"""What a seed holds, from the functions that play uses, with no tile or entity made."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from engine.packs.content import Content
from game.rules.castle.content import Adventure, WrittenBand, WrittenChest, easiest_first
from game.rules.castle.generation.twists_and_treasure import holdings_of, scene_stream
from game.rules.combat import verbs as combat_verbs
from game.rules.combat.content import Card
from game.rules.core.options import Preset
from game.rules.heroes.candidates import Candidate, deal_candidates
from game.rules.items import verbs as items_verbs
from game.rules.items.content import MAGIC, Goods, bottle_kinds
from game.rules.items.shops import opening_stock
from game.rules.land.content import campaign_of
from game.rules.land.generation.roads import RoadMap, lay_roads
from game.rules.story import verbs as story_verbs
from game.tools.scout.item_sources import READINGS_KEPT, Reading, read_castle
from game.tools.scout.routes import Distances, SealRoute


class Find(Struct, frozen=True):
    """`name` is that of the chest, the passage or the card."""

    item: str
    source: Literal["chest", "scene", "hazard"]
    name: str
    room: str | None


@dataclass(frozen=True, slots=True)
class _Sources:
    """All that a reading settles: its finds in their order, but with a room and a name in place of each chest's."""

    finds: list[Find | tuple[str, str]]
    chests: list[str]
    bottles: Counter[tuple[str, str | None]]
    shops: set[str]


@lru_cache(maxsize=READINGS_KEPT)
def _sources_in(content: Content, reading: Reading) -> _Sources:
    def dropped_by(cards: Mapping[str, int], room: str | None) -> Iterator[Find]:
        return (Find(item, "hazard", card, room) for card in cards for item in content[Card][card].drops)

    sources = _Sources([], [], Counter(), set())
    for room, name, fixture in reading.fixtures:
        if isinstance(fixture, WrittenChest):
            sources.finds.append((room, name))
            sources.chests.append(name)
        elif isinstance(fixture, WrittenBand):
            sources.finds.extend(dropped_by(fixture.hazards, room))
    for line in reading.lines:
        match line.verb:
            case story_verbs.Give(kinds=items):
                sources.finds.extend(Find(item, "scene", line.passage, line.room) for item in items)
            case story_verbs.Bottles(count):
                sources.bottles[line.passage, line.room] += count
            case combat_verbs.Fight(dict(cards)) | combat_verbs.Meet(dict(cards)):
                sources.finds.extend(dropped_by(cards, line.room))
            case items_verbs.Shop(shop):
                sources.shops.add(shop)
    return sources


class SiteReport:
    def __init__(self, content: Content, seed: str, site: str, *, alone: bool) -> None:
        self._content, self._seed, self._site = content, seed, site
        self._holdings = holdings_of(content, seed, site)
        self.twists = self._holdings.twists
        self._sources = _sources_in(content, read_castle(content, seed, site, self.twists, alone=alone))

    @cached_property
    def finds(self) -> list[Find]:
        finds: list[Find] = []
        for source in self._sources.finds:
            if isinstance(source, tuple):
                where, chest = source
                finds += [Find(item, "chest", chest, where) for item in self._holdings.chests[chest].items]
            else:
                finds.append(source)
        for (passage, room), count in self._sources.bottles.items():
            stream, kinds = scene_stream(self._seed, self._site, "bottles", passage), bottle_kinds(self._content)
            finds += [Find(stream.pick(kinds), "scene", passage, room) for _ in range(count)]
        return list(dict.fromkeys(finds))

    @property
    def items(self) -> list[str]:
        return sorted({find.item for find in self.finds})

    @property
    def coins(self) -> int:
        """In its chests."""
        return sum(self._holdings.chests[name].coins for name in self._sources.chests)

    @property
    def sold(self) -> list[str]:
        """The magic things in its shops. Plain wares are the same on every seed."""
        stocks = (opening_stock(self._content, self._seed, shop, self._site) for shop in self._sources.shops)
        return sorted({item for stock in stocks for item, _ in stock if MAGIC in self._content[Goods][item].tags})


class SeedReport:
    """Each part is worked out when first asked for, so a failed query costs little. `options` are settled."""

    def __init__(self, content: Content, seed: str, options: Mapping[str, str]) -> None:
        self._content, self._seed, self._options = content, seed, options
        self._adventures, self._alone = content[Adventure], options.get("adventure")
        self._easiest_first = list(easiest_first(content))
        self._reports: dict[str, SiteReport] = {}
        self.sites = [self._alone] if self._alone else self._easiest_first

    def site(self, name: str) -> SiteReport:
        if name not in self._reports:
            self._reports[name] = SiteReport(self._content, self._seed, name, alone=name == self._alone)
        return self._reports[name]

    def distance(self, site: str) -> int:
        """Moves from where the party starts, which for one adventure alone is inside it."""
        return 0 if self._alone else self._roads.distances[self._roads.sites[site]]

    @cached_property
    def route(self) -> SealRoute | None:
        """The shortest to enough seals."""
        return self._shortest(None)

    @cached_property
    def finish(self) -> SealRoute | None:
        """The shortest to enough seals and on to the castle that they open."""
        routes = (self._shortest(site) for site in self.sites if self._adventures[site].needs_seals)
        return self.route if self._alone else min(filter(None, routes), key=lambda route: route.moves, default=None)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """Empty where the party comes ready-made."""
        is_ready_made = self._alone or self._content[Preset][self._options["preset"]].party
        return () if is_ready_made else deal_candidates(self._content, self._seed)

    def _shortest(self, last: str | None) -> SealRoute | None:
        if self._alone:
            return SealRoute(0, (self._alone,))
        sealed = [site for site in self.sites if not self._adventures[site].needs_seals]
        return self._distances.shortest(sealed, campaign_of(self._content).seals, last)

    @cached_property
    def _roads(self) -> RoadMap:
        return lay_roads(self._seed, self._easiest_first, shuffled=self._options["layout"] == "shuffled")

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self._roads)
