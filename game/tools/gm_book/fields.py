"""Words any verb or condition from the types of its fields. This is all that a mod's own needs."""

import dataclasses
from typing import Any

from markupsafe import Markup, escape

from engine.packs.content import behaviour_key
from engine.packs.content_types import ContentType, fields_of
from engine.scenes.verbs import PASSAGES, Verb
from engine.texts.catalogue import Argument
from game.rules.core.units import printed
from game.tools.gm_book.edition import Edition


def by_its_fields(edition: Edition, family: str, behaviour: object) -> Markup:
    """Fill in the text `book.FAMILY.KEY` with a behaviour's fields. If there is no such text, list them as written."""
    values = _fields(edition, behaviour)
    if edition.pen.has(text_id := f"{family}.{behaviour_key(behaviour)}"):
        return edition.pen.say(text_id, **values)
    return edition.pen.say(f"unknown.{family}", written=_listed(edition, values))


def _fields(edition: Edition, table: object) -> dict[str, Argument]:
    return {field.key: _shown(edition, getattr(table, field.name), field.type) for field in fields_of(type(table))}


def _listed(edition: Edition, values: dict[str, Argument]) -> Markup:
    pairs = (Markup("<code>{}</code> = {}").format(key, value) for key, value in values.items() if value != "")
    return edition.pen.joined(pairs)


def _shown(edition: Edition, value: Any, described: ContentType) -> Argument:
    described = described.option_for(value)
    if value is None:
        return ""
    if dataclasses.is_dataclass(value):
        return Markup("({})").format(_listed(edition, _fields(edition, value)))
    if isinstance(value, tuple):
        if described.cls is Verb:  # A block is printed under its verb.
            return "…" if value else ""
        items = zip(value, described.item_types(len(value)), strict=True)
        return edition.pen.joined(escape(_shown(edition, *item)) for item in items)
    if described.kind == "map":
        keys, values = described.parts
        pairs = ((_shown(edition, key, keys), _shown(edition, value[key], values)) for key in value)
        return edition.pen.joined(Markup("{}: {}").format(*pair) for pair in pairs)
    if described.kind == "words":
        return edition.pen.story(value)
    if described.ref == PASSAGES:
        return edition.passage(value)
    if described.ref == "hazards":
        return edition.card(value)
    if described.ref and (name := edition.content.checked[described.ref][value].get("name")):
        return edition.pen.name(str(name))
    if isinstance(value, bool):
        return edition.pen.say("yes" if value else "no")
    return printed(value) if described.scale > 1 else value if isinstance(value, int) else str(value)
