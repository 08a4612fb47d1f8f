"""What a seed holds, from the functions that play uses, with no tile or entity made."""

from collections.abc import Mapping
from functools import cached_property

from engine.packs.content import Content, of_content
from game.rules.builds.quirks import deal_quirks
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.generation.twists_and_treasure import Holdings, holdings_of, scene_stream, treasure_in
from game.rules.combat.content import Card
from game.rules.core.options import Preset, site_alone
from game.rules.heroes.candidates import Candidate, deal_candidates
from game.rules.items.content import MAGIC, Goods, bottle_kinds
from game.rules.items.shops import opening_stock
from game.rules.land.content import campaign_of
from game.rules.land.generation.roads import RoadMap, lay_roads
from game.rules.wild.components import Deal, DealtHold
from game.rules.wild.holds.building import rooms_of
from game.rules.wild.holds.content import HoldLevel
from game.rules.wild.holds.garrisons import mustered
from game.tools.scout.item_sources import Find, ItemSources, drops_of, item_sources, item_sources_by_room
from game.tools.scout.routes import Distances, SealRoute


class SiteReport:
    """What one castle holds on a seed."""

    def __init__(self, content: Content, seed: str, site: str, holdings: Holdings, parts: list[ItemSources]) -> None:
        self._content, self._seed, self._site, self._holdings = content.written, seed, site, holdings
        self.twists = holdings.twists
        self._found = [source for part in parts for source in part.finds]
        self._bottles = [pair for part in parts for pair in part.bottles.items()]
        self._shops = {shop for part in parts for shop in part.shops}

    @cached_property
    def finds(self) -> list[Find]:
        finds: list[Find] = []
        for source in self._found:
            if isinstance(source, tuple):
                where, chest = source
                finds += [Find(item, "chest", chest, where) for item in self._holdings.chests[chest].items]
            else:
                finds.append(source)
        for (passage, room), count in self._bottles:
            stream, kinds = scene_stream(self._seed, self._site, "bottles", passage), bottle_kinds(self._content)
            finds += [Find(stream.pick(kinds), "scene", passage, room) for _ in range(count)]
        return list(dict.fromkeys(finds))

    @property
    def items(self) -> list[str]:
        return sorted({find.item for find in self.finds})

    @property
    def coins(self) -> int:
        """The coins in its chests."""
        return sum(self._holdings.chests[one[1]].coins for one in self._found if isinstance(one, tuple))

    @property
    def sold(self) -> list[str]:
        """The magic things in its shops. Plain wares are the same on every seed."""
        stocks = (opening_stock(self._content, self._seed, shop, self._site) for shop in self._shops)
        return sorted({item for stock in stocks for item, _ in stock if MAGIC in self._content[Goods][item].tags})


def castle_report(content: Content, seed: str, site: str, *, alone: bool) -> SiteReport:
    holdings = holdings_of(content, seed, site)
    return SiteReport(content, seed, site, holdings, [item_sources(content, seed, site, holdings.twists, alone=alone)])


def _hold_report(content: Content, seed: str, hold: DealtHold) -> SiteReport:
    """Report on a hold from its rooms. Where they lie does not matter here, so it is not built."""
    written, site = content.written, hold.theme
    rooms, scale = rooms_of(written, hold), written[HoldLevel][hold.level].scale
    holdings = Holdings((), treasure_in(written, seed, site, rooms.values(), (), scale))
    parts = item_sources_by_room(written, seed, site, rooms)
    cards = [*hold.garrison, *(card for room in rooms.values() for band in room.bands.values() for card in band.cards)]
    if not (dropping := _cards_that_drop(written)).isdisjoint(cards):
        met = ((key, card) for key, _, _, own, escort in mustered(written, seed, hold, rooms) for card in own | escort)
        parts.append(
            ItemSources([find for key, card in met if card in dropping for find in drops_of(written, [card], key)])
        )
    return SiteReport(content, seed, site, holdings, parts)


@of_content
def _cards_that_drop(content: Content) -> set[str]:
    return {name for name, card in content[Card].items() if card.drops}


class SeedReport:
    """What a seed holds under settled `options`. Each part is worked out when asked for, so a failed query is cheap."""

    def __init__(self, content: Content, seed: str, options: Mapping[str, str]) -> None:
        self._content, self._seed, self._options = content, seed, options
        self._alone = site_alone(content, options.get("adventure", ""))
        self._easiest_first = list(easiest_first(content))
        self._reports: dict[str, SiteReport] = {}
        self.sites = [self._alone] if self._alone else self._easiest_first
        self.deal = content.dealt(Deal)
        self._holds = {site.id: site.hold for site in self.deal.sites if site.hold} if self.deal else {}
        self._gated = [site for site in self.sites if site not in self._holds and content[Adventure][site].needs_seals]

    def dealt(self) -> set[str]:
        """Return the ids of its sites and sign, and of its holds' masters and set pieces."""
        parts = (name for hold in self._holds.values() for name in (hold.master, *hold.pieces))
        return {*self.sites, *parts, *([self.deal.sign] if self.deal and self.deal.sign else [])}

    def site(self, name: str) -> SiteReport:
        if name not in self._reports:
            self._reports[name] = (
                _hold_report(self._content, self._seed, self._holds[name])
                if name in self._holds
                else castle_report(self._content, self._seed, name, alone=name == self._alone)
            )
        return self._reports[name]

    def distance(self, site: str) -> int:
        """Return the moves to a site from where the party starts, which for one adventure alone is inside it."""
        return 0 if self._alone else self._roads.distances[self._roads.sites[site]]

    @cached_property
    def route(self) -> SealRoute | None:
        """The shortest route to enough seals."""
        return self._shortest(None)

    @cached_property
    def finish(self) -> SealRoute | None:
        """The shortest route to enough seals and on to the castle that they open."""
        routes = (self._shortest(site) for site in self._gated)
        return self.route if self._alone else min(filter(None, routes), key=lambda route: route.moves, default=None)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """The people that the seed deals for the party. There are none if it comes ready-made."""
        is_ready_made = self._alone or self._content[Preset][self._options["preset"]].party
        return () if is_ready_made else deal_candidates(self._content.written, self._seed)

    @property
    def quirks(self) -> list[str]:
        """Those of the candidates, in their order. There are none without boons."""
        if self._options["boons"] != "on" or not self.candidates:
            return []
        return deal_quirks(self._content.written, self._seed, on_the_field=self._options["battles"] == "field")

    def _shortest(self, last: str | None) -> SealRoute | None:
        if self._alone:
            return SealRoute(0, (self._alone,))
        sealed = [site for site in self.sites if site not in self._gated]
        return self._distances.shortest(sealed, campaign_of(self._content).seals, last)

    @cached_property
    def _roads(self) -> RoadMap:
        return lay_roads(self._seed, self._easiest_first, shuffled=self._options["layout"] == "shuffled")

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self._roads)
