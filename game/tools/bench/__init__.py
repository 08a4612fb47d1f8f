"""The benchmarks behind docs/speed.md. Each module named in `BENCHMARKS` has a `measure` that yields its figures."""

import importlib
from collections.abc import Iterator

from game.tools.bench.figure import Figure

BENCHMARKS = ("frame", "launch", "history", "idle", "verify", "board", "bot", "seek", "scout", "memory", "growth")


def measure(name: str, *, is_quick: bool) -> Iterator[Figure]:
    """Yield a benchmark's figures. A quick one takes a few small samples, and only shows that it works."""
    yield from importlib.import_module(f"{__name__}.{name}").measure(is_quick=is_quick)
