"""Any verb or condition in words, from the types of its fields. This is all that a mod's own needs."""

import dataclasses
import types
import typing
from typing import Annotated, Any, Union

from markupsafe import Markup, escape

from engine.ecs.components import field_types
from engine.packs.content import WORDS, Ref, Scaled, key_of
from engine.packs.schema import shapes_of
from engine.texts.catalogue import Argument
from game.rules.core.units import printed
from game.tools.gm_book.edition import Edition


def by_its_fields(edition: Edition, family: str, behaviour: object) -> Markup:
    """The text `book.FAMILY.KEY` takes the fields by their keys. Without one, they are listed as they were written."""
    values = _fields(edition, behaviour)
    if edition.pen.has(text_id := f"{family}.{key_in_toml(behaviour)}"):
        return edition.pen.say(text_id, **values)
    return edition.pen.say(f"unknown.{family}", written=_listed(edition, values))


def key_in_toml(behaviour: object) -> str:
    return key_of(next(iter(field_types(type(behaviour)))))


def _fields(edition: Edition, table: object) -> dict[str, Argument]:
    values = {name: (getattr(table, name), hint) for name, hint in field_types(type(table)).items()}
    return {key_of(name): _shown(edition, value, hint) for name, (value, hint) in values.items()}


def _listed(edition: Edition, values: dict[str, Argument]) -> Markup:
    pairs = (Markup("<code>{}</code> = {}").format(key, value) for key, value in values.items() if value != "")
    return edition.pen.joined(pairs)


def _shown(edition: Edition, value: Any, hint: Any) -> Argument:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if value is None:
        return ""
    if dataclasses.is_dataclass(value):
        return Markup("({})").format(_listed(edition, _fields(edition, value)))
    if origin is Annotated:
        return _marked(edition, value, arguments)
    if origin in (Union, types.UnionType):
        shape = list if isinstance(value, tuple) else type(value)
        return _shown(edition, value, next((one for one in arguments if shape in shapes_of(one)), arguments[0]))
    if origin is tuple:
        hints = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        return edition.pen.joined(escape(_shown(edition, *pair)) for pair in zip(value, hints, strict=True))
    if origin is dict:
        pairs = ((_shown(edition, key, arguments[0]), _shown(edition, value[key], arguments[1])) for key in value)
        return edition.pen.joined(Markup("{}: {}").format(*pair) for pair in pairs)
    if isinstance(value, bool):
        return edition.pen.say("yes" if value else "no")
    return value if isinstance(value, int) else str(value)


def _marked(edition: Edition, value: Any, arguments: tuple[Any, ...]) -> Argument:
    hint, *marks = arguments
    if WORDS in marks:
        return edition.pen.story(value)
    if any(isinstance(mark, Scaled) for mark in marks):
        return printed(value)
    collection = next((mark.collection for mark in marks if isinstance(mark, Ref)), None)
    if collection == "passages":
        return edition.passage(value)
    if collection == "hazards":
        return edition.card(value)
    if collection and (name := edition.content.checked[collection][value].get("name")):
        return edition.pen.name(str(name))
    return _shown(edition, value, hint)
