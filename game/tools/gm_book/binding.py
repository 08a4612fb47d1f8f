"""Puts the chapters together. They are made in the order in which they are printed, since that numbers the passages."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from engine.packs.loading import Rules
from engine.scenes.verbs import Passage
from game.client.content.rulebook import Chapter
from game.rules.core.options import Option, Preset
from game.rules.core.units import QUALITIES
from game.rules.core.view.rulebook_tables import rule_table
from game.rules.items.content import Goods, bottle_kinds
from game.rules.items.descriptions import describe_goods
from game.rules.land.content import Tile, campaign_of
from game.rules.land.omens import DARK, omens
from game.session.game_session import GameSession
from game.session.runs.codes import code_of
from game.tools.gm_book import heroes, land, roads
from game.tools.gm_book.cards import cards_to_cut_out, outcomes
from game.tools.gm_book.castles import castle_chapter
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.engravings import plate_of
from game.tools.gm_book.lots import lot_of
from game.tools.gm_book.passages import passages_referred_to

PAGES = Path(__file__).parent / "pages"
CHAPTER_OF_OPTIONS = "variants"


def book_for(rules: Rules, seed: str, options: Mapping[str, str], language: str) -> str:
    """The HTML. It is made from a game that has just begun. Raises `SetupError`."""
    table = GameSession.begin(rules, seed, options)
    try:
        edition = Edition(rules, table.session.world, language)
        parts = _front(edition, rules, table.options) | _story(edition) | _back(edition)
        return _pages().get_template("book.html").render(parts, edition=edition, pen=edition.pen, say=edition.pen.say)
    finally:
        table.close()


def _pages() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["css_string"] = lambda words: Markup('"{}"').format("".join(f"\\{ord(one):06x}" for one in words))
    return pages


def _front(edition: Edition, rules: Rules, options: dict[str, str]) -> dict[str, Any]:
    content = edition.content
    return {
        "cover": plate_of(content, edition.alone) or plate_of(content, "title"),
        "code": code_of(content, edition.seed, options),
        "preset": content[Preset][options["preset"]],
        "options": [(option.name, option.values[options[name]]) for name, option in content[Option].items()],
        "mods": rules.packs[1:],
        "qualities": [f"quality.{quality}" for quality in QUALITIES],
        "party": list(heroes.ready_party(edition)),
        "candidates": [] if edition.alone else list(heroes.candidates(edition)),
    }


def _story(edition: Edition) -> dict[str, Any]:
    campaign, circles = campaign_of(edition.content), [] if edition.alone else land.circles_of(edition)
    opening = None if edition.alone else campaign.opening
    return {
        "campaign": campaign,
        "hooks": list(
            outcomes(edition, opening=opening, seal=None if edition.alone else campaign.on_seal, lost=campaign.lost)
        ),
        "omens": [(omen, edition.passage(omen.scene)) for omen in omens(edition.world)],
        "dark": edition.marks.box(DARK),
        "campaign_passages": passages_referred_to(edition),
        "map": None if edition.alone else land.map_of(edition),
        "circles": circles,
        "terrains": {name: tile.name for name, tile in edition.content[Tile].items()},
        "settlements": list(land.settlements(edition, circles)),
        "counters": list(land.shop_counters(edition, circles)),
        "chance": roads.chance_of_meeting(edition),
        "regions": roads.regions_of(edition, circles),
        "meetings": list(roads.meetings(edition)),
        "castles": [castle_chapter(edition, site) for site in edition.sites],
        "strays": [passage for _ in _refer_to_strays(edition) for passage in passages_referred_to(edition)],
    }


def _refer_to_strays(edition: Edition) -> Iterator[Markup]:
    """Passages that only a mod's code, or a kind of content of its own, leads to."""
    known = edition.index.with_passages(edition.index.keys("adventures", "campaigns", "encounters", "places"))
    reached = {name for collection, name in known if collection == "passages"}
    return (edition.passage(name) for name in edition.content[Passage] if name not in reached)


def _back(edition: Edition) -> dict[str, Any]:
    content, pen = edition.content, edition.pen
    reached = edition.index.with_passages([("adventures", edition.alone)] if edition.alone else edition.index.entries)
    named = {
        name for key in reached for collection, name in edition.index.entries[key].refers_to if collection == "items"
    }
    unsold = [kind for kind in content[Goods] if kind in named and content[Goods][kind].price is None]
    bottles = bottle_kinds(content)
    return {
        "chapters": [chapter for name, chapter in content[Chapter].items() if name != CHAPTER_OF_OPTIONS],
        "rule_table": lambda name: rule_table(content, name),
        "bottle_lot": lot_of(len(bottles)) if bottles else None,
        "keepsakes": sorted(
            (pen.title(content[Goods][kind].name), pen.title(describe_goods(content, kind) or "table.none"))
            for kind in unsold
            if kind not in bottles
        ),
        "cards": cards_to_cut_out(edition),
    }
