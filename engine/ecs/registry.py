"""Everything that one game's packs have registered. Decorators only label; nothing is known until it is added here."""

import inspect
import itertools
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from types import ModuleType
from typing import Any

import esper

from engine.ecs.components import ComponentLayout, layout_of
from engine.ecs.systems import Handler, System, in_running_order
from engine.errors import RegistrationError
from engine.packs.content import Content
from engine.packs.suggestions import suggestion
from engine.turns.agenda import Setup
from engine.turns.commands import GmCommand

LABELS = ("__component__", "__command__", "__collection__", "__behaviour__")


class Registry:
    """The classes and systems of one game. A pack's `setup(registry)` adds to it."""

    def __init__(self) -> None:
        self.layouts: dict[type, ComponentLayout] = {}
        self.commands: dict[str, type] = {}
        self.collections: dict[str, type] = {}
        self.behaviours: dict[type, dict[str, type]] = {}
        self.readers: dict[str, Callable[..., Any]] = {}
        """By suffix, what reads other files than TOML, given one, the tables so far, and a list for problems."""
        self.pack = "engine"
        """The pack that is being set up."""
        self.mod = ""
        """The mod that is being set up. It is empty for the engine and the game itself."""
        self.mod_files: dict[str, str] = {}
        """The mod of each file of a mod's package, and of any other whose classes one has added."""
        self._components: dict[str, type] = {}
        self._added: set[type] = set()
        self.names: dict[type, str] = {}
        """The stable name of each system and processor that was ever added."""
        self.handlers = _Handlers(self)
        self.first_offers: tuple[str, ...] = ()
        """Commands whose offers are listed first, in this order. The others follow in the order of their systems."""
        self.dealers: dict[type, Callable[[Content, Setup], object | None]] = {}
        """By component: a pure function that may deal one as a game begins. It is kept on `ROOT`, and generators
        read it from `content.dealt`, so a saved game stays as it was dealt when the packs grow."""
        self.generators: list[Callable[[Content, Setup], Iterable[tuple[str, object]]]] = []
        """Pure functions that make entries of content, such as castles, for one game. Each yields ids with values."""
        self.entry_checks: dict[str, Callable[[Content, str], Iterable[tuple[tuple[str | int, ...], str]]]] = {}
        """By collection: a function that yields an entry's mistakes, with their keys, once all content is read."""
        self.checks_rest_on: dict[str, tuple[str, ...]] = {}
        """By collection: the others whose patching can spoil an entry of the game's own, which is then checked too."""
        self._processors: dict[str, type[esper.Processor]] = {}
        self._replaced: dict[str, tuple[type, ...]] = {}
        self._offerers: dict[tuple[type, type | None], list[tuple[str, Handler]]] = {}

    def add(self, *things: type | ModuleType) -> None:
        """Register labelled classes, systems and processors. A module stands for all that it defines, in order."""
        for thing in things:
            if isinstance(thing, ModuleType):
                defined = [cls for cls in vars(thing).values() if getattr(cls, "__module__", "") == thing.__name__]
                self.add(*(cls for cls in defined if isinstance(cls, type) and _is_labelled(cls)))
            elif not isinstance(thing, type):
                raise RegistrationError(f"add the class {type(thing).__name__} itself, not an instance of it")
            elif _is_labelled(thing):
                self._add_class(thing)
            else:
                raise RegistrationError(f"{thing.__name__} is not a system and has no label such as @component")

    def remove(self, name: str) -> None:
        """Take out the system with this stable name, such as `"base.Morale"`."""
        del self._processors[self._known(name)]

    def replace(self, name: str, system: type[System]) -> None:
        """Put a system in the place of the one with this stable name, under that name."""
        old = self._processors[self._known(name)]
        self.add(system)
        self._processors.pop(self.names[system], None)
        self._processors[name], self.names[system] = system, name
        self._replaced[name] = (*self._replaced.get(name, ()), old)

    def _known(self, name: str) -> str:
        if name not in self._processors:
            raise RegistrationError(f"there is no system {name!r}{suggestion(name, self._processors)}")
        return name

    def _add_class(self, cls: type) -> None:
        labels = vars(cls)
        is_new = cls not in self._added
        self._added.add(cls)
        if self.mod and is_new and (file := getattr(sys.modules.get(cls.__module__), "__file__", None)):
            self.mod_files[file] = self.mod
        if issubclass(cls, esper.Processor) and is_new:
            name = f"{self.pack}.{cls.__name__.removesuffix('System') or cls.__name__}"
            # Two classes of one pack may share a name, as nothing forbade it.
            names = itertools.chain([name], (f"{name}{number}" for number in itertools.count(2)))
            self.names[cls] = next(name for name in names if name not in self.names.values())
            self._processors[self.names[cls]] = _checked(cls)
        if "__component__" in labels:
            self.layouts[cls] = layout_of(cls)
            _claim(self._components, self.layouts[cls].label.name, cls)
        if "__command__" in labels:
            _claim(self.commands, labels["__command__"], cls)
        if "__collection__" in labels:
            _claim(self.collections, labels["__collection__"], cls)
        if "__behaviour__" in labels:
            family, key = labels["__behaviour__"]
            _claim(self.behaviours.setdefault(family, {}), key, cls)

    @cached_property
    def systems(self) -> list[System]:
        named = {name: kind for name, kind in self._processors.items() if issubclass(kind, System)}
        packs = {name.partition(".")[0] for name in self.names.values()}
        for system in named.values():
            for other in (*system.before, *system.after):
                # One of a pack that is not loaded is passed over, so that a mod can defer to another.
                if (
                    isinstance(other, str)
                    and other not in self.names.values()
                    and other.partition(".")[0] in {*packs, other}
                ):
                    raise RegistrationError(
                        f"{system.__name__} waits for {other!r}, which is no system{suggestion(other, named)}"
                    )
        return [system() for system in in_running_order(named, self.names, self._replaced)]

    @cached_property
    def processors(self) -> list[type[esper.Processor]]:
        """The plain esper processors, the highest `priority` first."""
        plain = (kind for kind in self._processors.values() if not issubclass(kind, System))
        return sorted(plain, key=lambda kind: -kind.priority)

    @cached_property
    def offerers(self) -> dict[type | None, list[tuple[str, Any, Handler]]]:
        """The methods that make offers, by command and all together under None.

        Each row has the command's name, the prompts that it is offered during, and the method.
        """
        found: dict[type | None, list[tuple[str, Any, Handler]]] = {}
        for system in self.systems:
            for (command, during), method in system.labelled("offers"):
                if command not in self.commands.values():
                    mod = self.mod_files.get(method.__code__.co_filename)
                    whose = type(system).__name__ + (f" of the mod {mod!r}" if mod else "")
                    raise RegistrationError(f"{whose} offers {command.__name__}, which was not added")
                for key in (command, None):
                    found.setdefault(key, []).append((command.__command__, during, method))
        places = {name: place for place, name in enumerate(self.first_offers)}
        return {key: sorted(rows, key=lambda row: places.get(row[0], len(places))) for key, rows in found.items()}

    @cached_property
    def answerers(self) -> dict[type, Any]:
        return {question: method for system in self.systems for question, method in system.labelled("answers")}

    @cached_property
    def gm_commands(self) -> frozenset[str]:
        return frozenset(name for name, kind in self.commands.items() if issubclass(kind, GmCommand))

    def offerers_during(self, prompt: type, only: type | None) -> list[tuple[str, Handler]]:
        """Return the name of each command that is offered during such a prompt, with the method that offers it."""
        if (prompt, only) not in self._offerers:
            offerers = self.offerers.get(only, ())
            self._offerers[prompt, only] = [(name, by) for name, during, by in offerers if issubclass(prompt, during)]
        return self._offerers[prompt, only]


class _Handlers(dict[type, list[Handler]]):
    """The methods that handle each kind of event, in running order."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def __missing__(self, event: type) -> list[Handler]:
        self[event] = [method for system in self._registry.systems for method in system.handlers(event)]
        return self[event]


def _checked(processor: type[esper.Processor]) -> type[esper.Processor]:
    """Refuse a processor that the game could not make, or would never run."""
    try:
        inspect.signature(processor).bind()
    except TypeError:
        raise RegistrationError(f"{processor.__name__} must take no arguments, as each game makes its own") from None
    if issubclass(processor, System) and processor.process is not System.process:
        raise RegistrationError(
            f"{processor.__name__} has its own process; label methods with @on, or derive it from esper.Processor"
        )
    return processor


def _is_labelled(cls: type) -> bool:
    return issubclass(cls, esper.Processor) or any(label in vars(cls) for label in LABELS)


def _claim(names: dict[str, type], name: str, cls: type) -> None:
    if (rival := names.setdefault(name, cls)) is not cls:
        raise RegistrationError(
            f"{name!r} is claimed by both {rival.__module__}.{rival.__name__} and {cls.__module__}.{cls.__name__}"
        )
