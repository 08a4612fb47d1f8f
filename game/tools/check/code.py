"""Reads a mod's Python for the texts, passages, cards and items that it names."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.ecs.purity import sources_of
from engine.ecs.registry import Registry
from engine.errors import Problem
from engine.packs.content import Content
from engine.packs.suggestions import advice
from engine.texts.messages import tr

TEXTS, FLAGS = "texts", "flags"
NAMING_CALLS = {
    "text": (TEXTS, 0, "text_id"),
    "Text": (TEXTS, 0, "id"),
    "Token": (TEXTS, 3, "name"),
    "set_counter": (FLAGS, 1, "name"),
    "Scene": ("passages", 0, "passage"),
    "branch": ("passages", 1, "passage"),
    "add_item": ("items", 2, "kind"),
    "find_in_party": ("items", 1, "kind"),
}
"""By public name: what one of its arguments is the id of, with that argument's place and keyword."""
GAP = re.compile(r"\{\w*\}|%[sd]|(?<=\.)$")


class Mention(NamedTuple):
    """An id in a call. `pattern` stands for one that is put together. `arguments` are a text's, if they can be told."""

    file: str
    line: int
    collection: str
    written: str
    pattern: re.Pattern[str] | None
    arguments: set[str] | None

    def fits(self, name: str) -> bool:
        return bool(self.pattern.fullmatch(name)) if self.pattern else name == self.written


class ModCode:
    """The source of one mod. It is empty for a mod with none."""

    def __init__(self, registry: Registry, mod: str) -> None:
        self.modules = sources_of(file for file, owner in registry.mod_files.items() if owner == mod)
        nodes = [node for module in self.modules.values() for node in ast.walk(module)]
        self._strings = {one.value for one in nodes if isinstance(one, ast.Constant) and isinstance(one.value, str)}
        templates = {*self._strings, *(_template(one) for one in nodes if isinstance(one, ast.JoinedStr))}
        self._patterns = [pattern for one in templates if (pattern := _pattern(one))]
        self.mentions = [one for file, module in self.modules.items() for one in _mentions(file, module)]

    def may_name(self, name: str) -> bool:
        """Return whether any string in the code is this id, or could be put together into it."""
        return name in self._strings or any(pattern.fullmatch(name) for pattern in self._patterns)

    def may_raise(self, flag: str) -> bool:
        return any(one.collection == FLAGS and one.fits(flag) for one in self.mentions)

    def unknown_ids(self, content: Content) -> Iterator[Problem]:
        """Yield the passages and items that calls name, and no pack has."""
        for one in self.mentions:
            if (
                one.collection not in (TEXTS, FLAGS)
                and one.written
                and not any(map(one.fits, known := content.checked[one.collection]))
            ):
                message = tr("there is no {!r} among the {}{}", one.written, one.collection, advice(one.written, known))
                yield Problem(one.file, one.line, message)


def _template(string: ast.JoinedStr) -> str:
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in string.values)


def _pattern(template: str) -> re.Pattern[str] | None:
    """Return what the ids made from a template look like, or None if it has no gap or nothing to go by."""
    parts = GAP.split(template) if len(template) < 200 and " " not in template else []
    is_telling = len(parts) in (2, 3, 4) and any(map(str.isalpha, "".join(parts)))
    return re.compile(".+".join(map(re.escape, parts))) if is_telling else None


def _mentions(file: str, module: ast.Module) -> Iterator[Mention]:
    imports = [one for one in ast.walk(module) if isinstance(one, ast.ImportFrom) and one.module in ("engine", "game")]
    public = {alias.asname or alias.name: alias.name for one in imports for alias in one.names}
    public = {name: name for name in NAMING_CALLS if "*" in public} | public
    public |= {f"{package}.{name}": name for package in ("engine", "game") for name in NAMING_CALLS}
    constants = {ast.unparse(one.targets[0]): one.value for one in module.body if isinstance(one, ast.Assign)}
    for call in (node for node in ast.walk(module) if isinstance(node, ast.Call)):
        if (name := public.get(ast.unparse(call.func), "")) not in NAMING_CALLS:
            continue
        collection, place, keyword = NAMING_CALLS[name]
        given = [*call.args[place : place + 1], *(one.value for one in call.keywords if one.arg == keyword)]
        for value in _alternatives(given[0], constants) if given else ():
            if isinstance(value, ast.Constant) and isinstance(value.value, str):
                yield Mention(file, call.lineno, collection, value.value, None, _arguments(name, call))
            elif isinstance(value, ast.JoinedStr) and (pattern := _pattern(_template(value))):
                yield Mention(file, call.lineno, collection, _template(value), pattern, None)


def _alternatives(value: ast.expr, constants: dict[str, ast.expr]) -> list[ast.expr]:
    if isinstance(value, ast.IfExp):
        return [*_alternatives(value.body, constants), *_alternatives(value.orelse, constants)]
    return [constants.get(value.id, value) if isinstance(value, ast.Name) and value.id.isupper() else value]


def _arguments(name: str, call: ast.Call) -> set[str] | None:
    if name == "text":
        return {one.arg for one in call.keywords if one.arg} if all(one.arg for one in call.keywords) else None
    return set() if name == "Token" or len(call.args) + len(call.keywords) == 1 else None
