"""The benchmarks behind docs/speed.md. Each module named in `BENCHMARKS` has a `measure` that yields its figures."""

import importlib
from collections.abc import Iterator

from game.tools.bench.figure import Figure

BENCHMARKS = ("frame", "launch", "history", "idle", "verify", "bot", "seek", "scout", "memory", "growth")


def measure(name: str, *, is_quick: bool) -> Iterator[Figure]:
    """A quick one takes a few small samples: it shows that the benchmark works, and its figures mean little."""
    yield from importlib.import_module(f"{__name__}.{name}").measure(is_quick=is_quick)
