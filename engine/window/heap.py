"""Frames are made of large, short-lived arrays, and glibc keeps the holes that they leave unless it is asked not to."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back_free_memory() -> None:
    """It takes a millisecond or two. Other C libraries do it by themselves."""
    if _trim:
        _trim(ctypes.c_size_t(0))
