"""What `scout --find` asks of a seed: `KEY`, a sign, a value, and perhaps `@SITE`."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping

from engine.errors import SetupError
from engine.packs.loading import Rules
from engine.packs.suggestions import suggestion
from engine.texts.catalogue import Text
from engine.turns.agenda import Setup
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure
from game.rules.core.units import QUALITIES, WILD
from game.rules.items.content import Goods
from game.rules.wild.content import Sign
from game.rules.wild.holds.content import Master, SetPiece, Theme
from game.tools.scout.seed_report import SeedReport, SiteReport
from game.tools.shortener.search import is_searchable

SIGNS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "=": operator.eq, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
LISTS: dict[str, Callable[[SiteReport], Collection[str]]] = {
    "item": lambda site: site.items,
    "sold": lambda site: site.sold,
    "twist": lambda site: site.twists,
}
LONGEST_QUERY = 500
COMMANDS = "commands"
"""The one key that is answered by playing, and so takes seconds."""
ROUTES = ("route", "finish")
KEYS = (*LISTS, "dealt", *ROUTES, "distance", "coins", COMMANDS, *QUALITIES)
SHAPE = re.compile(rf"\s*(\w+)\s*({'|'.join(SIGNS)})\s*([^@]*?)\s*(?:@\s*(.*?)\s*)?")


@frozen
class Query:
    key: str
    sign: str
    value: str
    site: str | None

    def admits(self, measure: int | None) -> bool:
        return measure is not None and SIGNS[self.sign](measure, int(self.value))

    def holds(self, seed: SeedReport) -> bool:
        if self.key == "dealt":
            return (self.value in seed.dealt()) == (self.sign == "=")
        if self.site and self.site not in seed.sites:
            return False
        sites = [self.site] if self.site else seed.sites
        if self.key in LISTS:
            return any(self.value in LISTS[self.key](seed.site(site)) for site in sites) == (self.sign == "=")
        return self.admits(self._measure(seed, sites))

    def _measure(self, seed: SeedReport, sites: list[str]) -> int | None:
        if self.key in ROUTES:
            route = seed.route if self.key == "route" else seed.finish
            return route.moves if route else None
        if self.key == "distance":
            return seed.distance(sites[0])
        if self.key == "coins":
            return sum(seed.site(site).coins for site in sites)
        return max(score for one in seed.candidates for quality, score in one.scores.items() if quality == self.key)


def parse_query(written: str, rules: Rules, options: Mapping[str, str]) -> Query:
    """Parse a query, and check it against the game with these settled `options`. Raises `SetupError`."""
    tidy = " ".join(written.split())
    if len(tidy) > LONGEST_QUERY or not tidy.isprintable():
        raise SetupError(f"a query is at most {LONGEST_QUERY} printable characters")
    if not (parts := SHAPE.fullmatch(tidy)):
        raise SetupError(f"{written!r} is not a query, such as 'item=magic_31@bone_abbey' or 'route<=20'")
    query = Query(parts[1], parts[2], parts[3], parts[4])
    sample = SeedReport(rules.content_for(Setup("any", tuple(options.items()))), "any", options)
    if mistake := _mistake(query, rules, sample, _sites_to_be_had(rules, sample, options)):
        raise SetupError(f"in the query {written!r}, {mistake}")
    if query.key == COMMANDS and not (options.get("adventure") and is_searchable(options)):
        raise SetupError(f"the query {written!r} is for one castle and one player; add --adventure ID")
    return query


def _sites_to_be_had(rules: Rules, sample: SeedReport, options: Mapping[str, str]) -> list[str]:
    """Return the sites that some seed has under these options."""
    alone = options.get("adventure", "")
    if not sample.deal or alone in rules.content[Adventure]:
        return sample.sites
    return [*([] if alone else rules.content[Adventure]), *rules.content[Theme]]


def _mistake(query: Query, rules: Rules, sample: SeedReport, sites: list[str]) -> str | None:
    key, value, site = query.key, query.value, query.site
    if key not in KEYS:
        return f"there is no key {key!r}{suggestion(key, KEYS)}"
    if site is not None and key in (*ROUTES, *QUALITIES, "dealt", COMMANDS):
        return f"{key} takes no @SITE"
    if site is not None and site not in sites:
        return f"this game has no site {site!r}{suggestion(site, sites)}"
    if site is None and key in ("distance", "twist"):
        return f"{key} needs a site, as in '{key}{query.sign}{value}@{sample.sites[0]}'"
    if key in QUALITIES and not sample.candidates:
        return "there are no candidates, as this game's party is ready-made"
    if key not in (*LISTS, "dealt"):
        return None if re.fullmatch("[0-9]{1,18}", value) else f"{value!r} is not a whole number"
    if query.sign not in ("=", "!="):
        return f"{key} takes = or !="
    if key == "dealt":
        if not sample.deal:
            return f"nothing is dealt unless the layout or the adventure is {WILD!r}"
        known = [*sites, *rules.content[Master], *rules.content[SetPiece], *rules.content[Sign]]
        return None if value in known else f"no site, master, set piece or sign is {value!r}{suggestion(value, known)}"
    if key == "twist" and site:
        twists = castle.twists if (castle := rules.content[Adventure].get(site)) else {}
        picks = [f"{name}.{pick}" for name, of in twists.items() for pick in of]
        return None if value in picks else f"{site} has no twist {value!r}{suggestion(value, picks)}"
    goods = rules.content[Goods]
    if value in goods:
        return None
    named = " or ".join(_items_named(value, rules))
    return f"there is no item {value!r}{f'; did you mean {named}?' if named else suggestion(value, goods)}"


def _items_named(words: str, rules: Rules) -> Iterable[str]:
    """Yield the id and name of each item whose name has these words, as people will not know ids like `magic_31`."""
    wanted, catalogue = words.replace("_", " ").casefold(), rules.catalogue
    for item, goods in rules.content[Goods].items():
        names = (catalogue.render(Text(goods.name), language) for language in catalogue.languages)
        if len(wanted) > 2 and (name := next((name for name in names if wanted in name.casefold()), None)):
            yield f"{item!r} ({name})"
