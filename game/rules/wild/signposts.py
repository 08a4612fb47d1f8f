"""Signposts and rumours, which tell what a site of a wild land holds and pays."""

from collections import Counter
from collections.abc import Iterator

from engine import ROOT, Entity, Offer, System, Text, World, on, text
from engine.packs.content import Content, of_content
from game.rules.castle.content import Adventure
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.combat.content import Card
from game.rules.items.content import MAGIC, Goods
from game.rules.land.components import Calendar, Seals, Settlement, Site, Stop, Travelling, Whereabouts
from game.rules.land.travel import Go, heading, is_halt, road_from
from game.rules.story.seals import seal_xp
from game.rules.wild.components import Deal, Heard
from game.rules.wild.content import Ring

FARTHEST = 12
"""How many moves away a site can be heard of."""
SITES_A_SIGNPOST, SITES_AN_INN = 1, 3
CARDS_NAMED = 3


@of_content
def hearsay(content: Content, seed: str, site: str) -> Text:
    """Return what is said of a site: the cards that count for most in it, and the magic things in its chests."""
    holdings, danger = holdings_of(content, seed, site), Counter[str]()
    for room in content[Adventure][site].rooms.values():
        for band in (one.dealt(holdings.twists) for one in room.bands.values() if holdings.includes(one.twist)):
            # Those who go under another name are left for the party to find.
            plain = {card: count for card, count in band.hazards.items() if card not in band.as_}
            danger.update({card: count * content[Card][card].xp for card, count in plain.items()})
    items = (content[Goods][item] for chest in holdings.chests.values() for item in chest.items)
    cards = [Text(content[Card][card].name) for card, _ in danger.most_common(CARDS_NAMED)]
    things = [Text(name) for name in dict.fromkeys(goods.name for goods in items if MAGIC in goods.tags)]
    seen = text("hearsay.cards", cards=cards) if cards else Text("hearsay.no_cards")
    return text("hearsay.things", seen=seen, things=things) if things else seen


def site_detail(world: World, site: str) -> Text:
    """Return what the party knows of a site whose seal is not taken."""
    low, high = world.content[Adventure][site].levels
    levels, deal = text("detail.levels", low=low, high=high), world.find(ROOT, Deal)
    if not (deal and (ring := deal.ring_of(site))):
        return levels
    known = text("detail.ring", ring=Text(world.content[Ring][ring].name), levels=levels, n=seal_xp(world, site))
    if site in dict(_heard(world).sites):
        return text("detail.heard", known=known, said=hearsay(world.content, world.seed, site))
    return known


def rumours(world: World) -> Iterator[tuple[int, Text]]:
    """Yield the day and the words of each rumour of a site whose seal is not yet taken."""
    for site, day in _heard(world).sites:
        if site not in world.the(Seals).taken:
            name = Text(world.content[Adventure][site].name)
            yield day, text("hearsay.entry", site=name, detail=site_detail(world, site))


def _heard(world: World) -> Heard:
    return world.find(ROOT, Heard) or Heard()


def _sites_near(world: World, start: Entity) -> Iterator[tuple[str, int, Entity]]:
    """Yield each site, nearest first, with the moves to it and the first circle on the way."""
    ways = {stop: (1, stop) for stop in world.get(start, Stop).roads}
    order = list(ways)
    for stop in order:
        moves, first = ways[stop]
        if site := world.find(stop, Site):
            yield site.adventure, moves, first
        for onward in world.get(stop, Stop).roads if moves < FARTHEST else ():
            if onward not in ways and onward != start:
                ways[onward] = moves + 1, first
                order.append(onward)


class SignpostSystem(System):
    """A fork tells of the nearest site that is news to the party, and a settlement of the nearest three."""

    @on(Offer)
    def describe_the_goal(self, world: World, offer: Offer) -> None:
        if isinstance(offer.command, Go) and offer.detail and world.has(ROOT, Deal):
            site = world.find(road_from(world, world.the(Whereabouts).stop, offer.command.to)[-1], Site)
            if site and site.adventure not in world.the(Seals).taken:
                offer.detail = text("detail.heard", known=offer.detail, said=site_detail(world, site.adventure))

    @on(Travelling)
    def tell_of_sites(self, world: World, _prompt: Travelling) -> None:
        """Tell the news as the party chooses its road, and so after whatever a settlement has to say."""
        deal, stop = world.find(ROOT, Deal), world.the(Whereabouts).stop
        if not deal or world.has(stop, Site) or not is_halt(world, stop) or stop in _heard(world).stops:
            return
        is_inn, heard = world.has(stop, Settlement), _heard(world)
        known = {*dict(heard.sites), *world.the(Seals).taken}
        near = (one for one in _sites_near(world, stop) if deal.ring_of(one[0]) and one[0] not in known)
        news = [one for one in near if not world.keyed(f"exit:{one[0]}")][
            : SITES_AN_INN if is_inn else SITES_A_SIGNPOST
        ]
        day = world.the(Calendar).day
        world.set(ROOT, Heard((*heard.sites, *((site, day) for site, _, _ in news)), (*heard.stops, stop)))
        for site, moves, first in news:
            name, way = Text(world.content[Adventure][site].name), heading(world, stop, first)
            wording = "news.hearsay" if is_inn else "news.signpost"
            world.tell(text(wording, site=name, heading=way, n=moves, detail=site_detail(world, site)), "journal")
