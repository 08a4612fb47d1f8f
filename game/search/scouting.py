"""What a seed holds, from the functions that play uses, with no tile or entity made."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.packs.content import Content
from game.content import verbs
from game.content.cards import Card
from game.content.castles import Adventure, WrittenBand, WrittenChest
from game.content.goods import MAGIC, Goods
from game.content.land import Campaign
from game.content.variants import Preset
from game.search.reading import read_castle, scene_stream
from game.search.routes import Distances, Route
from game.worldgen.candidates import Candidate, deal_candidates
from game.worldgen.holdings import bottle_kinds, holdings_of, opening_stock
from game.worldgen.roads import RoadMap, lay_roads


@dataclass(frozen=True, slots=True)
class Find:
    """`name` is that of the chest, the passage or the card."""

    item: str
    source: Literal["chest", "scene", "hazard"]
    name: str
    room: str | None


class SiteReport:
    def __init__(self, content: Content, seed: str, site: str, *, alone: bool) -> None:
        self._content, self._seed, self._site = content, seed, site
        self._holdings = holdings_of(content, seed, site)
        self.twists = self._holdings.twists
        self._reading = read_castle(content, seed, site, self.twists, alone=alone)

    @cached_property
    def finds(self) -> list[Find]:
        return list(dict.fromkeys((*self._in_fixtures(), *self._in_scenes())))

    @property
    def items(self) -> list[str]:
        return sorted({find.item for find in self.finds})

    @property
    def coins(self) -> int:
        """In its chests."""
        chests = (name for _, name, fixture in self._reading.fixtures if isinstance(fixture, WrittenChest))
        return sum(self._holdings.chests[name].coins for name in chests)

    @property
    def sold(self) -> list[str]:
        """The magic things in its shops. Plain wares are the same on every seed."""
        shops = {line.verb.shop for line in self._reading.lines if isinstance(line.verb, verbs.Shop)}
        stock = {item for shop in shops for item, _ in opening_stock(self._content, self._seed, shop, self._site)}
        return sorted(item for item in stock if MAGIC in self._content[Goods][item].tags)

    def _in_fixtures(self) -> Iterator[Find]:
        for room, name, fixture in self._reading.fixtures:
            if isinstance(fixture, WrittenChest):
                yield from (Find(item, "chest", name, room) for item in self._holdings.chests[name].items)
            elif isinstance(fixture, WrittenBand):
                yield from self._dropped_by(fixture.hazards, room)

    def _in_scenes(self) -> Iterator[Find]:
        bottles = Counter[tuple[str, str | None]]()
        for line in self._reading.lines:
            match line.verb:
                case verbs.Give(given):
                    items = [given] if isinstance(given, str) else given
                    yield from (Find(item, "scene", line.passage, line.room) for item in items)
                case verbs.Bottles(count):
                    bottles[line.passage, line.room] += count
                case verbs.Fight(dict(cards)) | verbs.Meet(dict(cards)):
                    yield from self._dropped_by(cards, line.room)
        for (passage, room), count in bottles.items():
            stream, kinds = scene_stream(self._seed, self._site, "bottles", passage), bottle_kinds(self._content)
            yield from (Find(stream.pick(kinds), "scene", passage, room) for _ in range(count))

    def _dropped_by(self, cards: Mapping[str, int], room: str | None) -> Iterator[Find]:
        return (Find(item, "hazard", card, room) for card in cards for item in self._content[Card][card].drops)


class SeedReport:
    """Each part is worked out when first asked for, so a failed query costs little. `options` are settled."""

    def __init__(self, content: Content, seed: str, options: Mapping[str, str]) -> None:
        self._content, self._seed, self._options = content, seed, options
        self._adventures, self._alone = content[Adventure], options.get("adventure")
        self._easiest_first = sorted(self._adventures, key=lambda name: (self._adventures[name].levels, name))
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
    def route(self) -> Route | None:
        """The shortest to enough seals."""
        return self._shortest(None)

    @cached_property
    def finish(self) -> Route | None:
        """The shortest to enough seals and on to the castle that they open."""
        routes = (self._shortest(site) for site in self.sites if self._adventures[site].needs_seals)
        return self.route if self._alone else min(filter(None, routes), key=lambda route: route.moves, default=None)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """None where the party comes ready-made."""
        is_ready_made = self._alone or self._content[Preset][self._options["preset"]].party
        return () if is_ready_made else deal_candidates(self._content, self._seed)

    def _shortest(self, last: str | None) -> Route | None:
        if self._alone:
            return Route(0, (self._alone,))
        sealed = [site for site in self.sites if not self._adventures[site].needs_seals]
        return self._distances.shortest(sealed, self._content[Campaign]["main"].seals, last)

    @cached_property
    def _roads(self) -> RoadMap:
        return lay_roads(self._seed, self._easiest_first, shuffled=self._options["layout"] == "shuffled")

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self._roads)
