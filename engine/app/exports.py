"""A package's public names, each imported when first asked for, so that importing one of its modules stays cheap."""

import ast
import importlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path


def on_demand(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package that imports its `__all__` under `if TYPE_CHECKING`."""
    namespace = vars(sys.modules[package])

    def imported(name: str) -> object:
        if name not in namespace["__all__"]:
            raise AttributeError(f"module {package!r} has no attribute {name!r}", name=name, obj=sys.modules[package])
        module, original = _origins(namespace["__file__"])[name]
        return namespace.setdefault(name, getattr(importlib.import_module(module), original))

    return imported, lambda: sorted({*namespace, *namespace["__all__"]})


@cache
def _origins(file: str) -> dict[str, tuple[str, str]]:
    """Read from the very lines that type checkers read, so that there is no second list to keep in step."""
    return {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(ast.parse(Path(file).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    }
