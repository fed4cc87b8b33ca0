"""Starts PySide, without the hook that it puts on every import."""

import builtins
from importlib import import_module


def start_pyside() -> None:
    """Call before any other thread: PySide walks sys.modules, and aborts if that changes meanwhile."""
    plain_import = builtins.__import__
    import_module("shiboken6")
    # For the sake of `from __feature__ import ...`, PySide would read and keep every later module's source.
    builtins.__import__ = plain_import
