"""Tidying memory between frames, so that no key waits for it."""

import ctypes
import gc
import sys

M_ARENA_MAX = -8
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_glibc = _libc if hasattr(_libc, "malloc_trim") else None


def share_one_heap() -> None:
    """glibc would give each thread its own, and could not be made to give back what the tunes' thread had used."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    """Frames are made of large, short-lived arrays, and glibc keeps the holes that they leave unless asked not to.

    It takes a millisecond or two. Other C libraries do it by themselves.
    """
    if _glibc:
        _glibc.malloc_trim(ctypes.c_size_t(0))


def collect_if_nearly_due() -> None:
    """Left to Python, a collection falls on whichever key makes the most objects, which is the slowest already."""
    (young, middle, old), (most_young, most_middle, most_old) = gc.get_count(), gc.get_threshold()
    if gc.isenabled() and young > most_young / 2 > 0:
        gc.collect(2 if old > most_old else 1 if middle > most_middle else 0)
