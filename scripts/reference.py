"""The public API, read from the exports: its page, and the promises that it must keep."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import griffe

from game.session.game_session import rules_with
from scripts.reference_tasks import TASKS, WHILE_LOOKING

PROJECT = Path(__file__).parents[1]
PAGE = PROJECT / "docs" / "reference.md"
PROMISES = PROJECT / "tests" / "golden" / "api.txt"
INTRODUCTION = """# Reference

Every public name, by task. Anything else in `engine` and `game` may change. [Modding](modding.md) and
[the Python API](api.md) show them at work. Risk points and damage are counted in halves.

A hook is what `@on` can name. An event has happened; a proposal is amended by its handlers, with `add` or by setting a
field. Each has an example from the mod `examples/hooks`, and says when its handlers run:

| Runs | Means |
|---|---|
| in play | only within a command. The handler may write to the world, roll dice and tell the log |
| also while looking | for views, odds and previews too, any number of times. The handler may only read and amend |

`@offers` methods, and the `@answers` of `Look`, a `Condition` or an `Effect`, also run while looking. A verb runs in
play. `python -m scripts.refresh` makes this page.
"""
SYSTEMS = """
## The game's systems

The stable names for `registry.remove`, `registry.replace`, `before` and `after`, in running order. What a system
offers or answers goes with it. A game cannot go on without those that keep it moving, such as `base.Round`.

"""
HOOKS = PROJECT / "examples" / "hooks" / "hooks.py"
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
    "game.Damaging": "add bonus",
}
"""Of these classes, only such methods are promised; the rest are the engine's own."""
NOT_MADE_BY_HAND = (
    "engine.Registry",
    "engine.System",
    "engine.World",
    "engine.Playthrough",
    "game.Game",
    "game.Blueprint",
)


class Entry(NamedTuple):
    owner: str
    signature: str
    about: str
    is_member: bool = False

    @property
    def name(self) -> str:
        return re.split(r"\W", self.signature)[0]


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


def examples() -> dict[str, str]:
    """Return the source of a handler for each hook, by the hook's name."""
    source = HOOKS.read_text("utf-8")
    handlers = re.finditer(r"^    @on\((\w+)\)\n(?:    .*\n)+", source, re.MULTILINE)
    return {found[1]: textwrap.dedent(found[0]) for found in handlers}


def page() -> str:
    told: dict[str, list[str]] = {}
    for entry in entries():
        about = f": {entry.about}" if entry.about else ""
        if entry.is_member:
            told[entry.owner.rpartition(".")[2]].append(f"  - `{entry.signature}`{about}\n")
        else:
            told.setdefault(entry.name, [f"- `{entry.owner}.{entry.signature}`{about}\n"])
    for name, example in examples().items():
        when = "also while looking" if name in WHILE_LOOKING else "in play"
        told[name].append(textwrap.indent(f"\nRuns **{when}**.\n\n```python\n{example}```\n\n", "  "))
    chapters = (
        f"\n## {task}\n\n" + "".join(line for name in names.split() for line in told.pop(name)).rstrip() + "\n"
        for task, names in TASKS.items()
    )
    written = "".join([INTRODUCTION, *chapters, SYSTEMS, _systems()])
    if told:
        raise SystemExit(f"give these a task in scripts/reference_tasks.py: {', '.join(told)}")
    return written


def _systems() -> str:
    registry = rules_with().registry
    return textwrap.fill(", ".join(f"`{registry.names[type(system)]}`" for system in registry.systems), 130) + "\n"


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
