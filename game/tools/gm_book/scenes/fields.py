"""Words any verb or condition from the types of its fields. This is all that a mod's own needs."""

import dataclasses
from typing import Any

from markupsafe import Markup, escape

from engine.packs.content import behaviour_key
from engine.packs.content_types import ContentType, fields_of
from engine.scenes.verbs import PASSAGES, Verb
from engine.texts.catalogue import Argument
from game.rules.core.units import printed
from game.tools.gm_book.context import BookContext


def word_by_fields(book: BookContext, family: str, behaviour: object) -> Markup:
    """Fill in the text `book.FAMILY.KEY` with a behaviour's fields. If there is no such text, list them as written."""
    values = _fields(book, behaviour)
    if book.texts.has(text_id := f"{family}.{behaviour_key(behaviour)}"):
        return book.texts.say(text_id, **values)
    return book.texts.say(f"unknown.{family}", written=_listed(book, values))


def _fields(book: BookContext, table: object) -> dict[str, Argument]:
    return {field.key: _shown(book, getattr(table, field.name), field.type) for field in fields_of(type(table))}


def _listed(book: BookContext, values: dict[str, Argument]) -> Markup:
    pairs = (Markup("<code>{}</code> = {}").format(key, value) for key, value in values.items() if value != "")
    return book.texts.joined(pairs)


def _shown(book: BookContext, value: Any, described: ContentType) -> Argument:
    described = described.option_for(value)
    if value is None:
        return ""
    if dataclasses.is_dataclass(value):
        return Markup("({})").format(_listed(book, _fields(book, value)))
    if isinstance(value, tuple):
        if described.cls is Verb:  # A block is printed under its verb.
            return "…" if value else ""
        items = zip(value, described.item_types(len(value)), strict=True)
        return book.texts.joined(escape(_shown(book, *item)) for item in items)
    if described.kind == "map":
        keys, values = described.parts
        pairs = ((_shown(book, key, keys), _shown(book, value[key], values)) for key in value)
        return book.texts.joined(Markup("{}: {}").format(*pair) for pair in pairs)
    if described.kind == "words":
        return book.texts.story(value)
    if described.ref == PASSAGES:
        return book.passage(value)
    if described.ref == "hazards":
        return book.card(value)
    if described.ref and (name := book.content.checked[described.ref][value].get("name")):
        return book.texts.name(str(name))
    if isinstance(value, bool):
        return book.texts.say("yes" if value else "no")
    return printed(value) if described.scale > 1 else value if isinstance(value, int) else str(value)
