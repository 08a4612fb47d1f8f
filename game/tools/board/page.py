"""The board as one HTML page, with no script and nothing from outside."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import jinja2

from engine.packs.loading import Rules
from engine.texts.catalogue import Text, text
from engine.texts.plain_text import as_plain
from game.client.runs.texts import category_name
from game.rules.story.content import Feat
from game.session.runs.stats import Category, clock_time
from game.tools.board.ranking import Entry


def title_of(rules: Rules, category: Category) -> Text:
    name, feat = category_name(rules.content, category), rules.content[Feat].get(category.feat or "")
    return text("board.feat", category=name, feat=Text(feat.name)) if feat else name


def page_of(
    tables: Mapping[Category, Sequence[Entry]], left_out: Sequence[Entry], rules: Rules, language: str
) -> bytes:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: as_plain(value) if isinstance(value, str) else "—" if value is None else value,
    )
    say = partial(rules.catalogue.render, language=language)
    page = pages.get_template("board.html").render(
        language=language,
        tables=tables,
        left_out=left_out,
        word=lambda name: say(Text(f"board.{name}")),
        title=lambda category: say(title_of(rules, category)),
        why=lambda entry: "; ".join(rules.catalogue.phrase(reason, language) for reason in entry.reasons),
        clock=partial(clock_time, tenths=True),
    )
    return page.encode()
