"""Keeps the window small, and the collection of garbage from holding it up."""

import ctypes
import gc
import sys

SECONDS_TO_START = 3
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed_memory() -> None:
    """glibc keeps what is freed below anything still in use: 100 MB after a long chapter's analysis."""
    if _trim:
        _trim(0)


def begin_collecting() -> None:
    """Little and often, since every thread waits for a collection. What the start made is left out."""
    gc.freeze()
    gc.set_threshold(2_000)
    gc.enable()
