"""The public API, read from the exports: its page, and the promises that it must keep."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import griffe

PROJECT = Path(__file__).parents[1]
PAGE = PROJECT / "docs" / "reference.md"
PROMISES = PROJECT / "tests" / "golden" / "api.txt"
INTRODUCTION = """# Reference

Every public name. Anything else in `engine` and `game` may change. [Modding](modding.md) and [the Python API](api.md)
show them at work. Risk points and damage are counted in halves. `python -m scripts.refresh` makes this page.
"""
ONLY_MEMBERS = {
    "engine.Registry": "add remove replace",
    "engine.System": "before after",
    "engine.World": (
        "seed option exists find get has the every query having spawn set remove despawn emit ask tell push nearest "
        "current finish end random throw prepare roll"
    ),
    "engine.Flow": "",
    "engine.Offer": "",
    "engine.Bounds": "",
    "engine.Dice": "",
    "game.Ability": "",
    "game.Aim": "",
}
"""Of these classes, only such methods are promised; the rest are the engine's own."""
NOT_MADE_BY_HAND = ("engine.Registry", "engine.System", "engine.World", "game.Game")


class Entry(NamedTuple):
    owner: str
    signature: str
    about: str
    is_member: bool = False


@cache
def entries() -> list[Entry]:
    loader = griffe.GriffeLoader(search_paths=[PROJECT], allow_inspection=False)
    engine, game = loader.load("engine"), loader.load("game")
    packages = [engine, *(one for one in engine.modules.values() if not one.is_alias and one.is_init_module), game]
    return [
        entry
        for package in packages
        for name in map(str, package.exports or ())
        for entry in _entries_of(package.path, name, package[name])
    ]


def promises() -> set[str]:
    return {f"{entry.owner}.{entry.signature}" for entry in entries()}


def broken_promises() -> list[str]:
    return sorted(set(PROMISES.read_text("utf-8").splitlines()) - promises())


def page() -> str:
    lines, package = [INTRODUCTION], ""
    for entry in entries():
        if not entry.is_member and entry.owner != package:
            lines.append(f"\n## {(package := entry.owner)}\n\n")
        about = f": {entry.about}" if entry.about else ""
        lines.append(f"{'  ' * entry.is_member}- `{entry.signature}`{about}\n")
    return "".join(lines)


def write_reference() -> None:
    """Promises are only ever added here."""
    if broken := broken_promises():
        raise SystemExit("\n".join(["These have left the public API or changed; see docs/developing.md:", *broken]))
    PROMISES.write_text("".join(f"{line}\n" for line in sorted(promises())), "utf-8", newline="\n")
    PAGE.write_text(page(), "utf-8", newline="\n")


def _entries_of(package: str, name: str, exported: griffe.Alias) -> Iterator[Entry]:
    thing, path = exported.final_target, f"{package}.{name}"
    if not isinstance(thing, griffe.Class):
        yield Entry(package, _signature(name, thing), _about(thing))
        return
    members = {
        key: one.final_target if isinstance(one, griffe.Alias) else one for key, one in thing.all_members.items()
    }
    fields = [one for key, one in members.items() if isinstance(one, griffe.Attribute) and _is_field(one)]
    if isinstance(maker := members.get("__init__"), griffe.Function) and path not in NOT_MADE_BY_HAND:
        made = _parameters(maker)
    else:
        written = (f"{one.name}: {one.annotation}" + f" = {one.value}" * bool(one.value) for one in fields)
        made = f"({', '.join(written)})" if fields and "Struct" in "".join(map(str, thing.bases)) else ""
    yield Entry(package, name + made, _about(thing))
    if kinds := [base.name for base in thing.mro() if base.name in _exported_names(exported)]:
        yield Entry(path, f"is a {kinds[0]}", "", is_member=True)
    methods = [key for key, one in members.items() if (one.is_function or "property" in one.labels) and key[0] != "_"]
    for key in ONLY_MEMBERS[path].split() if path in ONLY_MEMBERS else methods:
        # What it has from a public class is listed there.
        if key in members and (key in thing.members or not kinds):
            yield Entry(path, _signature(key, members[key]), _about(members[key]), is_member=True)


def _exported_names(exported: griffe.Alias) -> set[str]:
    return {str(name) for top in ("engine", "game") for name in exported.modules_collection[top].exports}


def _is_field(attribute: griffe.Attribute) -> bool:
    return attribute.annotation is not None and "property" not in attribute.labels


def _signature(name: str, thing: griffe.Object) -> str:
    if isinstance(thing, griffe.Function):
        return f"{name}{_parameters(thing)} -> {thing.returns}"
    assert isinstance(thing, griffe.Attribute)
    return f"{name}: {thing.annotation}" if thing.annotation else f"{name} = {thing.value}"


def _parameters(function: griffe.Function) -> str:
    """From its own signature, without `self` or `cls`."""
    written = function.signature(return_type=False, name="f").removeprefix("f")
    return re.sub(r"^\((self|cls)(?!:)(, /)?(, )?", "(", written)


def _about(thing: griffe.Object) -> str:
    """The docstring in one line, without its examples and tables."""
    paragraphs = thing.docstring.value.split("\n\n") if thing.docstring else []
    return " ".join(" ".join(one.split()) for one in paragraphs if not one.lstrip().startswith((">>>", "|")))
