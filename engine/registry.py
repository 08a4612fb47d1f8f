"""Everything that one game's packs have registered. Decorators only label; nothing is known until it is added here."""

import sys
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any

from engine.commands import GmCommand
from engine.components import Layout, layout_of
from engine.errors import RegistrationError
from engine.systems import Handler, System, in_running_order

LABELS = ("__component__", "__command__", "__collection__", "__behaviour__")


class Registry:
    """What a pack's `setup(registry)` is given. Each game has its own."""

    def __init__(self) -> None:
        self.layouts: dict[type, Layout] = {}
        self.commands: dict[str, type] = {}
        self.collections: dict[str, type] = {}
        self.behaviours: dict[type, dict[str, type]] = {}
        self.readers: dict[str, Callable[..., Any]] = {}
        """By suffix, what reads other files than TOML, given one, the tables so far, and a list for problems."""
        self.mod = ""
        """The mod that is being set up. It is empty for the engine and the game itself."""
        self.mod_files: dict[str, str] = {}
        """The mod of each file whose classes one has added."""
        self._components: dict[str, type] = {}
        self._added: set[type] = set()
        self._system_classes: list[type[System]] = []
        self._listeners: dict[type, list[System]] = {}
        self._offerers: dict[tuple[type, type | None], list[tuple[str, Handler]]] = {}

    def add(self, *things: type | ModuleType) -> None:
        """Register labelled classes and systems. A module stands for all those that it defines, in their order."""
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

    def _add_class(self, cls: type) -> None:
        labels = vars(cls)
        is_new = cls not in self._added
        self._added.add(cls)
        if self.mod and is_new and (file := getattr(sys.modules.get(cls.__module__), "__file__", None)):
            self.mod_files[file] = self.mod
        if issubclass(cls, System) and is_new:
            self._system_classes.append(cls)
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
        return [system() for system in in_running_order(self._system_classes)]

    @cached_property
    def offerers(self) -> dict[type | None, list[tuple[str, Any, Handler]]]:
        """For each command, and under None for all, its name, the prompts it is offered during, and by what."""
        found: dict[type | None, list[tuple[str, Any, Handler]]] = {}
        for system in self.systems:
            for (command, during), method in system.labelled("offers"):
                if command not in self.commands.values():
                    mod = self.mod_files.get(method.__code__.co_filename)
                    whose = type(system).__name__ + (f" of the mod {mod!r}" if mod else "")
                    raise RegistrationError(f"{whose} offers {command.__name__}, which was not added")
                for key in (command, None):
                    found.setdefault(key, []).append((command.__command__, during, method))
        return found

    @cached_property
    def answerers(self) -> dict[type, Any]:
        return {question: method for system in self.systems for question, method in system.labelled("answers")}

    @cached_property
    def gm_commands(self) -> frozenset[str]:
        return frozenset(name for name, kind in self.commands.items() if issubclass(kind, GmCommand))

    def offerers_during(self, prompt: type, only: type | None) -> list[tuple[str, Handler]]:
        """The name of each command that is offered during such a prompt, and by what."""
        if (prompt, only) not in self._offerers:
            offerers = self.offerers.get(only, ())
            self._offerers[prompt, only] = [(name, by) for name, during, by in offerers if issubclass(prompt, during)]
        return self._offerers[prompt, only]

    def listeners(self, event: type) -> list[System]:
        try:
            return self._listeners[event]
        except KeyError:
            return self._listeners.setdefault(event, [one for one, kinds in self._handled if issubclass(event, kinds)])

    @cached_property
    def _handled(self) -> list[tuple[System, tuple[type, ...]]]:
        return [(system, tuple(kind for kind, _ in system.labelled("handles"))) for system in self.systems]


def _is_labelled(cls: type) -> bool:
    return issubclass(cls, System) or any(label in vars(cls) for label in LABELS)


def _claim(names: dict[str, type], name: str, cls: type) -> None:
    if (rival := names.setdefault(name, cls)) is not cls:
        raise RegistrationError(
            f"{name!r} is claimed by both {rival.__module__}.{rival.__name__} and {cls.__module__}.{cls.__name__}"
        )
