"""Puts the chapters together. They are made in the order in which they are printed, since that numbers the passages."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from engine.packs.loading import Rules
from engine.scenes.verbs import Passage
from game.client.content.rulebook import Chapter
from game.client.model import View
from game.rules.core.options import Option, Preset
from game.rules.core.units import QUALITIES, WILD
from game.rules.core.view.rulebook_tables import rule_table
from game.rules.items.content import Goods, bottle_kinds
from game.rules.items.descriptions import describe_goods
from game.rules.land.content import Tile, campaign_of
from game.rules.land.omens import DARK, omens
from game.rules.wild.components import Deal
from game.rules.wild.signs import sign_of
from game.session.game_session import GameSession
from game.session.runs.codes import code_of
from game.tools.gm_book.chapters import encounters, heroes, land
from game.tools.gm_book.chapters.cards import cards_to_cut_out, outcomes
from game.tools.gm_book.chapters.castles import castle_chapter
from game.tools.gm_book.chapters.party import known_plan, sheet_of
from game.tools.gm_book.context import HOLD_PARTS, BookContext
from game.tools.gm_book.dice_tables import dice_table
from game.tools.gm_book.pictures import plate_of
from game.tools.gm_book.scenes.passages import print_queued_passages

PAGES = Path(__file__).parent / "pages"
CHAPTERS_FOR_THE_SCREEN = ("variants", "field", "wild")


def book_for(rules: Rules, seed: str, options: Mapping[str, str], language: str, now: View | None = None) -> str:
    """Return the book's HTML, made from a game that has just begun. Raises `SetupError`.

    The players' view of that game as it is `now` fills in the sheets and their map.
    """
    table = GameSession.begin(rules, seed, options)
    try:
        book = BookContext(rules, table.session.world, language)
        parts = _front(book, rules, table.options) | _story(book) | _back(book) | _handouts(book, now)
        return _pages().get_template("book.html").render(parts, book=book, texts=book.texts, say=book.texts.say)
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


def _front(book: BookContext, rules: Rules, options: dict[str, str]) -> dict[str, Any]:
    content = book.content
    return {
        "cover": plate_of(content, book.alone) or plate_of(content, "title"),
        "code": code_of(content, book.seed, options),
        "preset": content[Preset][options["preset"]],
        "options": [
            (option.name, option.values[options[name]])
            for name, option in content[Option].items()
            if name != "level" or options.get("adventure") == WILD
        ],
        "mods": rules.packs[1:],
        "qualities": [f"quality.{quality}" for quality in QUALITIES],
        "party": list(heroes.ready_party(book)),
        "candidates": [] if book.alone else list(heroes.candidates(book)),
    }


def _story(book: BookContext) -> dict[str, Any]:
    campaign, circles = campaign_of(book.content), [] if book.alone else land.circles_of(book)
    opening = None if book.alone else campaign.opening
    return {
        "campaign": campaign,
        "hooks": list(
            outcomes(book, opening=opening, seal=None if book.alone else campaign.on_seal, lost=campaign.lost)
        ),
        "is_wild": not book.alone and book.content.dealt(Deal),
        "sign": (sign := sign_of(book.content)),
        "sign_epilogue": sign and sign.epilogue and book.passage(sign.epilogue),
        "omens": [(omen, book.passage(omen.scene)) for omen in omens(book.world)],
        "dark": book.flags.box(DARK),
        "campaign_passages": print_queued_passages(book),
        "map": None if book.alone else land.map_of(book),
        "circles": circles,
        "terrains": {name: tile.name for name, tile in book.content[Tile].items()},
        "settlements": list(land.settlements(book, circles)),
        "stocks": list(land.shop_stocks(book, circles)),
        "chance": encounters.encounter_chance(book),
        "regions": encounters.regions_of(book, circles),
        "encounters": list(encounters.printed_encounters(book)),
        "castles": [castle_chapter(book, site) for site in book.sites],
        "strays": [passage for _ in _refer_to_strays(book) for passage in print_queued_passages(book)],
    }


def _refer_to_strays(book: BookContext) -> Iterator[Markup]:
    """Number, one at a time, the passages that only a mod's code or its own kind of content leads to."""
    known = book.index.with_passages(
        book.index.keys("adventures", "campaigns", "encounters", "places", "signs", *HOLD_PARTS)
    )
    reached = {name for collection, name in known if collection == "passages"}
    return (book.passage(name) for name in book.content[Passage] if name not in reached)


def _back(book: BookContext) -> dict[str, Any]:
    content, texts = book.content, book.texts
    others = [] if book.alone else [key for key in book.index.entries if key[0] not in ("adventures", *HOLD_PARTS)]
    others = [key for key in others if key[0] != "encounters" or key[1] in book.encounters]
    strays = {("passages", name) for name in book.passages}
    roots = [
        *(("adventures", site) for site in book.sites),
        *(key for key in others if key[0] != "passages" or key in strays),
    ]
    reached = book.index.with_passages(roots)
    named = {name for key in reached for collection, name in book.index.entries[key].refers_to if collection == "items"}
    unsold = [kind for kind in content[Goods] if kind in named and content[Goods][kind].price is None]
    bottles = bottle_kinds(content)
    return {
        "chapters": [chapter for name, chapter in content[Chapter].items() if name not in CHAPTERS_FOR_THE_SCREEN],
        "rule_table": lambda name: rule_table(content, name),
        "bottle_lot": dice_table(len(bottles)) if bottles else None,
        "keepsakes": sorted(
            (texts.title(content[Goods][kind].name), texts.title(describe_goods(content, kind) or "table.none"))
            for kind in unsold
            if kind not in bottles
        ),
        "cards": cards_to_cut_out(book),
    }


def _handouts(book: BookContext, now: View | None) -> dict[str, Any]:
    return {
        "sheets": [sheet_of(book.texts, hero) for hero in now.party] if now else [],
        "day": now and now.day,
        "known_plan": now and known_plan(book.texts, now),
    }
