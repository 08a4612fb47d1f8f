"""Deals a wild land: a written castle and a hold or two to each ring."""

from collections.abc import Iterator
from functools import partial

from engine.errors import SetupError
from engine.packs.content import Content, Deferred, of_content
from engine.turns.agenda import Setup
from engine.turns.dice import Stream
from game.rules.castle.content import Adventure
from game.rules.core.options import settled_options
from game.rules.core.units import WILD
from game.rules.wild.components import Deal, DealtSite
from game.rules.wild.content import Ring, Sign, rings_outward
from game.rules.wild.holds.building import build_hold
from game.rules.wild.holds.content import HoldLevel
from game.rules.wild.holds.dealing import deal_hold, themes_for

FEWEST_SECOND_HOLDS, MOST_SECOND_HOLDS = 1, 2
"""How many rings have two holds."""


def deal(content: Content, setup: Setup) -> Deal | None:
    """Return the sites of a game, or None if they are those of the book. Raises `SetupError`."""
    options = dict(_settled(content, setup.options))
    alone, is_wild = options.get("adventure", ""), options.get("layout") == WILD
    if alone in content[Adventure]:
        return Deal((DealtSite(None, alone),)) if is_wild or content[Adventure][alone].only_wild else None
    if alone:
        return _one_hold(content, setup.seed, options.get("level", ""))
    return _whole_land(content, setup.seed) if is_wild else None


def holds(content: Content, setup: Setup) -> Iterator[tuple[str, Deferred]]:
    """Yield the holds that were dealt, as adventures."""
    for site in dealt.sites if (dealt := content.dealt(Deal)) else ():
        if site.hold:
            yield site.id, Deferred(Adventure, partial(build_hold, content.written, setup.seed, site.hold))


@of_content
def _settled(content: Content, options: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return settled_options(content, dict(options))


def _one_hold(content: Content, seed: str, level: str) -> Deal:
    if level not in content[HoldLevel] or not (themes := themes_for(content, level)):
        raise SetupError(f"the packs have no theme for a hold of level {level}")
    return Deal((DealtSite(None, hold=deal_hold(content, seed, Stream(seed, "hold").pick(themes), level)),))


def _whole_land(content: Content, seed: str) -> Deal:
    stream, rings = Stream(seed, "deal"), rings_outward(content)
    doubled = stream.dealt(rings, stream.between(FEWEST_SECOND_HOLDS, MOST_SECOND_HOLDS))
    sites: list[DealtSite] = []
    themes, pieces = set[str](), set[str]()
    for ring in rings:
        # A stream of its own, so that a new theme changes no castle.
        castles = Stream(seed, f"deal/{ring}").dealt(_castles_of(content, ring), 1) + _always_in(content, ring)
        own = [DealtSite(ring, castle) for castle in castles]
        for level in stream.dealt(content[Ring][ring].hold_levels, 1 + (ring in doubled)):
            for theme in stream.dealt([one for one in themes_for(content, level) if one not in themes], 1):
                own.append(DealtSite(ring, hold=(hold := deal_hold(content, seed, theme, level, pieces))))
                themes.add(theme)
                pieces.update(hold.pieces)
        sites += stream.shuffled(own)
    sites += [DealtSite(None, castle) for castle in _always_in(content, None)]
    return Deal(tuple(sites), Stream(seed, "sign").pick(sorted(content[Sign])) if content[Sign] else None)


@of_content
def _castles_of(content: Content, ring: str) -> list[str]:
    return [name for name, castle in sorted(content[Adventure].items()) if castle.ring == ring]


@of_content
def _always_in(content: Content, ring: str | None) -> list[str]:
    """Return the castles that name no ring and are of this one by their levels. Those that seals open are of none."""
    rings = rings_outward(content)

    def ring_of(castle: Adventure) -> str | None:
        reached = [one for one in rings if content[Ring][one].level <= castle.levels[0]]
        return None if castle.needs_seals else (reached or rings[:1])[-1]

    return [name for name, one in sorted(content[Adventure].items()) if not one.ring and ring_of(one) == ring]
