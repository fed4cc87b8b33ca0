"""Hands freed memory back to the system."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed_memory() -> None:
    """glibc keeps what is freed below anything still in use: 100 MB after a long chapter's analysis."""
    if _trim:
        _trim(0)
