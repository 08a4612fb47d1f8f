"""Finds code that does not play the same way twice: it reads chance or the clock, or remembers outside components."""

import ast
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from esper import Processor

from engine.errors import Problem
from engine.texts.messages import tr

USE_SEEDED_DICE = "roll with world.roll or world.random, which follow the seed"
USE_GAME_TIME = "count the game's own days and rounds"
ADVICE_BY_SOURCE = {
    **dict.fromkeys(("random", "secrets", "uuid", "numpy.random", "os.urandom"), USE_SEEDED_DICE),
    **dict.fromkeys(("time", "datetime"), USE_GAME_TIME),
    "builtins.hash": "it differs from one process to the next",
}
KEEP_IN_COMPONENTS = "keep it in a component, or saves and replays will lose it"
DEEPEST_STATE = 6


def sources_of(files: Iterable[str]) -> dict[str, ast.Module]:
    """Parse some files. An installed package may come without its source."""
    modules = {}
    for file in files:
        with suppress(OSError, SyntaxError, ValueError):
            modules[file] = ast.parse(Path(file).read_bytes())
    return modules


def chance_and_clock_uses(modules: Mapping[str, ast.Module]) -> Iterator[Problem]:
    """Yield each use of chance or the clock in a mod's classes, and in what its `setup` or its other files name.

    It reads the source, so a branch that bots never reach is covered too.
    """
    for file, module in modules.items():
        users: list[ast.AST] = [other for other in modules.values() if other is not module]
        users += [one for one in module.body if isinstance(one, ast.FunctionDef) and one.name == "setup"]
        nodes = [node for user in users for node in ast.walk(user)]
        named = {getattr(node, key) for node in nodes for key in ("id", "attr") if hasattr(node, key)}
        for where, line, source in _uses_in(module, named):
            yield Problem(
                file, line, tr("{} uses {}; {}", where, source.removeprefix("builtins."), tr(ADVICE_BY_SOURCE[source]))
            )


def _uses_in(module: ast.Module, named: set[str]) -> Iterator[tuple[str, int, str]]:
    meanings = {"hash": "builtins.hash"} | dict(_imports(module))
    # What the module defines with an outside source is one too, so the system that calls a function is the one named.
    unsettled = [statement for statement in module.body if not isinstance(statement, ast.ClassDef)]
    while found := {one: used for one in unsettled if (used := next(_uses(one, meanings), None))}:
        for statement, (line, source) in found.items():
            meanings |= dict.fromkeys(_defined_by(statement), source)
            yield from ((name, line, source) for name in _defined_by(statement)[:1] if name in named)
        unsettled = [statement for statement in unsettled if statement not in found]
    for cls in (statement for statement in module.body if isinstance(statement, ast.ClassDef)):
        for member in cls.body:
            where = ".".join([cls.name, *_defined_by(member)][:2])
            yield from ((where, line, source) for line, source in _uses(member, meanings))


def _imports(module: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from ((one.asname, one.name) for one in node.names if one.asname)
            yield from ((top, top) for one in node.names if not one.asname for top in one.name.split(".")[:1])
        elif isinstance(node, ast.ImportFrom):
            yield from ((one.asname or one.name, f"{node.module}.{one.name}") for one in node.names)


def _uses(code: ast.AST, meanings: dict[str, str]) -> Iterator[tuple[int, str]]:
    for node in ast.walk(code):
        if isinstance(node, ast.Name | ast.Attribute):
            first, dot, rest = ast.unparse(node).partition(".")
            meant = meanings.get(first, "") + dot + rest
            yield from ((node.lineno, source) for source in ADVICE_BY_SOURCE if f"{meant}.".startswith(f"{source}."))


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


class PurityTracer:
    """Traces the code of some files as it runs: the state that it keeps, and the values that it passes out."""

    def __init__(self, files: Collection[str]) -> None:
        self._files = files
        self._modules = [
            one for one in list(sys.modules.values()) if getattr(one, "__dict__", {}).get("__file__") in files
        ]
        self._systems: dict[Processor, None] = {}
        self._running: list[CodeType] = []
        self._state: dict[str, str] = {}
        self._trace: list[tuple[CodeType, str]] = []
        self._problem: Problem | None = None

    def compare(self, first: Callable[[], object], second: Callable[[], object]) -> Problem | None:
        """Run both functions, and return a problem if the code keeps state or their results differ."""
        self._problem = None
        (result, trace), (other_result, other_trace) = self._run_traced(first), self._run_traced(second)
        if self._problem or result == other_result:
            return self._problem
        message = tr("does something else when a command is played again; it must depend on the world alone")
        pairs = zip(trace, other_trace, strict=False)
        if code := next((one[0] for one, other in pairs if one != other), None):
            return _problem_at(code, message)
        return Problem(next(iter(self._files)), 1, tr("a system {}", message))

    def _run_traced(self, action: Callable[[], object]) -> tuple[object, list[tuple[CodeType, str]]]:
        self._running, self._trace, self._state, profiler = [], [], self._outside_state(), sys.getprofile()
        sys.setprofile(self._on_profile_event)
        try:
            return action(), self._trace
        finally:
            sys.setprofile(profiler)

    def _on_profile_event(self, frame: FrameType, event: str, result: object) -> None:
        is_own = frame.f_code.co_filename in self._files
        if not (is_own or self._running) or event not in ("call", "return"):
            return
        if is_own == (frame.f_back is not None and frame.f_back.f_code.co_filename in self._files):
            return
        if not is_own:
            if event == "call":
                self._note({name: value for name, value in frame.f_locals.items() if name != "self"})
            return
        self._look_for_changes()
        if event == "return":
            self._note((frame.f_locals, result))
            self._running.pop()
            return
        self._running.append(frame.f_code)
        if isinstance(system := frame.f_locals.get("self"), Processor) and system not in self._systems:
            self._systems[system] = None
            self._state = self._outside_state()

    def _note(self, values: object) -> None:
        self._trace.append((self._running[-1], _describe(values)))

    def _look_for_changes(self) -> None:
        if self._running and not self._problem and (state := self._outside_state()) != self._state:
            name = min(name for name, _ in state.items() ^ self._state.items())
            self._problem = _problem_at(
                self._running[-1], tr("changes {}, which is outside the world; {}", name, tr(KEEP_IN_COMPONENTS))
            )

    def _outside_state(self) -> dict[str, str]:
        """Return the state outside the world: globals, attributes of classes and systems, and functions' defaults."""
        owners: list[tuple[str, Any]] = [("", module) for module in self._modules]
        owners += [("self.", system) for system in self._systems]
        names = {module.__name__ for module in self._modules}
        state: dict[str, str] = {}
        for prefix, owner in owners:
            for name, value in vars(owner).items():
                if name.startswith("__") or name in ("_labels", "_handled", "_handlers"):
                    continue
                if not isinstance(value, type | FunctionType | ModuleType):
                    state[prefix + name] = state.get(prefix + name, "") + _describe(value)
                elif isinstance(value, FunctionType) and value.__module__ in names:
                    state[tr("a default of {}{}", prefix, name)] = _describe(value.__defaults__)
                elif isinstance(value, type) and value.__module__ in names and not prefix:
                    owners.append((f"{name}.", value))
        return state


def _describe(value: Any, depth: int = DEEPEST_STATE) -> str:
    """Describe a value, as `repr` does. It runs no code of the project's, which may be half way through something."""
    if isinstance(value, int | float | str | bytes | None) or type(value).__module__ == "itertools":
        return repr(value)
    if not depth or type(value).__name__ in ("World", "Content", "Registry") or isinstance(value, Processor | type):
        return type(value).__name__
    if isinstance(value, list | tuple | set | frozenset | deque):
        return f"[{','.join(_describe(item, depth - 1) for item in value)}]"
    if hasattr(value, "keys") and hasattr(value, "items"):
        return _describe(list(value.items()), depth)
    fields = getattr(value, "__dataclass_fields__", None) or getattr(value, "__struct_fields__", None)
    if fields is None and not callable(value) and not isinstance(value, ModuleType):
        fields = getattr(value, "__dict__", None)
    return type(value).__name__ + _describe([getattr(value, name, None) for name in fields or ()], depth)


def _problem_at(code: CodeType, message: str) -> Problem:
    return Problem(code.co_filename, code.co_firstlineno, f"{code.co_qualname.partition('.<locals>')[0]} {message}")
