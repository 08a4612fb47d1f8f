"""`scout`: what each seed holds."""

from collections.abc import Iterator
from typing import Any

import click
import msgspec

from engine.packs.loading import Rules
from engine.texts.catalogue import Text
from engine.turns.agenda import Setup
from engine.turns.seeds import Seed, Seeds
from engine.values.frozen import frozen
from game.cli.options import game_options, json_option, seeds_options
from game.cli.output import print_json
from game.cli.parallel.jobs import spread
from game.rules.core.options import settled_options
from game.rules.items.content import Goods
from game.session.game_session import rules_with
from game.session.seen_seeds import note_seen
from game.tools.scout.queries import COMMANDS, Query, parse_query
from game.tools.scout.seed_report import SeedReport
from game.tools.shortener.search import short_win

SEEDS_A_BATCH = 100
Line = dict[str, Any]


@frozen
class Scouting:
    """All that a worker needs to scout a seed. It gives a line of JSON, or None if the seed fails a query."""

    options: dict[str, str]
    queries: tuple[Query, ...]

    def __call__(self, rules: Rules, seed: Seed) -> str | None:
        if isinstance(seed, str):
            note_seen(seed)
        report = SeedReport(rules.content_for(Setup(str(seed), tuple(self.options.items()))), str(seed), self.options)
        if not all(query.holds(report) for query in self.queries if query.key != COMMANDS):
            return None
        line: Line = {"seed": seed, "options": self.options, "mods": [pack.id for pack in rules.packs[1:]]}
        if played := [query for query in self.queries if query.key == COMMANDS]:
            line[COMMANDS] = len(short_win(rules, str(seed), self.options) or ()) or None
            if not all(query.admits(line[COMMANDS]) for query in played):
                return None
        for name, route in (("route", report.route), ("finish", report.finish)):
            line |= {name: route and route.moves, f"{name}_sites": list(route.sites) if route else []}
        line["candidates"] = [{**one.scores, "classes": list(one.classes)} for one in report.candidates]
        for candidate, quirk in zip(line["candidates"], report.quirks, strict=False):
            candidate["quirk"] = quirk
        line["sites"] = {site: _site_line(report, site) for site in report.sites}
        if report.deal:
            line["sign"] = report.deal.sign
            for site in report.deal.sites:
                line["sites"][site.id] |= {"ring": site.ring, "hold": site.hold}
        # Encoded here, or the process that prints would hold back the workers.
        return msgspec.json.format(msgspec.json.encode(line), indent=0).decode()


@click.command()
@seeds_options
@click.option("--find", "queries", multiple=True, metavar="QUERY", help="Only seeds where this holds. Can repeat.")
@click.option("--brief", is_flag=True, help="Give each seed one line.")
@game_options
@json_option
def scout(
    seeds: Seeds,
    jobs: int | None,
    scheduler: str | None,
    queries: tuple[str, ...],
    brief: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """List what each seed holds, or find seeds. Quote a query that has < or >.

    \b
    item=ID[@SITE]         in a chest, a scene's gift or a hazard's drop; also !=
    sold=ID[@SITE]         a magic thing in a castle's shop; also !=
    twist=NAME.VALUE@SITE  the seed's pick for a castle's story; also !=
    dealt=ID               a wild land has this site, sign, master or set piece; also !=
    route<=N               moves to enough seals; also <, =, !=, >, >=
    finish<=N              moves to enough seals and on to the last castle
    distance<=N@SITE       moves from the start
    coins>=N[@SITE]        in chests
    commands<=N            with --adventure: a win in so few was found; seconds a seed
    strength>=N            the best candidate's; likewise the other qualities
    """
    rules = rules_with(mods)
    settled = dict(settled_options(rules.content, options))
    scouting = Scouting(settled, tuple(parse_query(query, rules, settled) for query in queries))
    found, batch = 0, 1 if any(query.key == COMMANDS for query in scouting.queries) else SEEDS_A_BATCH
    for line in filter(None, spread(scouting, mods, seeds, jobs, scheduler, batch)):
        found += 1
        if brief and not as_json:
            click.echo(_in_brief(msgspec.json.decode(line)))
        elif not as_json:
            click.echo("\n".join(_in_words(msgspec.json.decode(line), rules, language)))
        elif line.isascii():
            print(line, flush=True)
        else:
            print_json(msgspec.json.decode(line))
    if queries and not as_json:
        click.echo(f"found {found} of {len(seeds)} seeds")


def _site_line(report: SeedReport, name: str) -> Line:
    site = report.site(name)
    return {
        "distance": report.distance(name),
        "items": site.items,
        "sold": site.sold,
        "coins": site.coins,
        "twists": list(site.twists),
        "finds": site.finds,
    }


def _in_brief(line: Line) -> str:
    sites, parts = line["sites"].values(), [f"{line[COMMANDS]} commands"] if COMMANDS in line else []
    if line["finish"] and len(sites) > 1:
        parts.append(f"finish {line['finish']} moves by {', '.join(line['finish_sites'])}")
    parts += [f"sign {line['sign']}"] if line.get("sign") else []
    parts += [f"{sum(site['coins'] for site in sites)} coins", f"{sum(len(site['items']) for site in sites)} items"]
    if len(sites) == 1:
        ((name, site),) = line["sites"].items()
        parts.append(" ".join([name, *site["twists"], *filter(None, [(site.get("hold") or {}).get("master")])]))
    return f"seed {line['seed']}: {'; '.join(parts)}"


def _in_words(line: Line, rules: Rules, language: str) -> Iterator[str]:
    def named(items: list[str]) -> str:
        goods = rules.content[Goods]
        return ", ".join(f"{rules.catalogue.render(Text(goods[item].name), language)} [{item}]" for item in items)

    setup = [f"{key}={value}" for key, value in line["options"].items()] + [f"mod={mod}" for mod in line["mods"]]
    yield f"seed {line['seed']}: {' '.join(setup)}"
    if COMMANDS in line:
        yield f"  won in {line[COMMANDS]} commands"
    if line.get("sign"):
        yield f"  sign: {line['sign']}"
    for route in ("route", "finish"):
        if line[route]:
            yield f"  {route}: {line[route]} moves, by {', '.join(line[f'{route}_sites'])}"
    for one in line["candidates"]:
        scores = ", ".join(f"{quality} {score}" for quality, score in one.items() if quality != "classes")
        yield f"  candidate: {scores}"
    for name, site in line["sites"].items():
        yield f"  {name}: {site['distance']} moves away, {site['coins']} coins in chests"
        hold = site.get("hold") or {}
        rows = {"ring": site.get("ring"), "level": hold.get("level"), "master": hold.get("master")}
        rows |= {part: ", ".join(hold.get(part, ())) for part in ("garrison", "pieces")}
        rows |= {"twists": ", ".join(site["twists"]), "items": named(site["items"]), "sold": named(site["sold"])}
        yield from (f"    {title}: {row}" for title, row in rows.items() if row)
