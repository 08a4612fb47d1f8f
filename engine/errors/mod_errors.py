"""Finds the mod that an exception came from. It reads the traceback, so rules pay nothing until one fails."""

import traceback
from dataclasses import FrozenInstanceError
from pathlib import Path

from engine.ecs.registry import Registry
from engine.errors import EngineError, ModError
from engine.texts.messages import tr


def mod_error(error: BaseException, registry: Registry) -> ModError | None:
    """Return the error as that of the innermost mod that it passed through, or None if there was none."""
    if not isinstance(error, Exception) or isinstance(error, ModError):
        return None
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if not (in_mods := [(code, line) for code, line in frames if code.co_filename in registry.mod_files]):
        return None
    code, line = in_mods[-1]
    # A function of the mod may have been called by several of its systems.
    method = next((outer for outer, _ in reversed(in_mods) if "." in outer.co_qualname), code)
    cause = str(error) if isinstance(error, EngineError) else f"{type(error).__name__}: {error}"
    if isinstance(error, FrozenInstanceError):
        cause += tr("; a component is replaced, as in world.set(entity, dataclasses.replace(component, field=value))")
    mod, where = registry.mod_files[code.co_filename], method.co_qualname.partition(".<locals>")[0]
    blamed = ModError(tr("the mod {!r} failed in {} ({}:{}): {}", mod, where, Path(code.co_filename).name, line, cause))
    blamed.file, blamed.line = code.co_filename, line
    return blamed
