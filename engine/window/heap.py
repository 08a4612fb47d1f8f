"""Tidying memory between frames, so that no key waits for it."""

import ctypes
import gc
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back_free_memory() -> None:
    """Frames are made of large, short-lived arrays, and glibc keeps the holes that they leave unless asked not to.

    It takes a millisecond or two. Other C libraries do it by themselves.
    """
    if _trim:
        _trim(ctypes.c_size_t(0))


def collect_if_nearly_due() -> None:
    """Left to Python, a collection falls on whichever key makes the most objects, which is the slowest already."""
    (young, middle, old), (most_young, most_middle, most_old) = gc.get_count(), gc.get_threshold()
    if gc.isenabled() and young > most_young / 2 > 0:
        gc.collect(2 if old > most_old else 1 if middle > most_middle else 0)
