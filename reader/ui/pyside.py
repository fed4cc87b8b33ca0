"""Starts PySide without two parts that we never use, and that would hold up the first page."""

import builtins
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

STUB_WRITERS = ("shibokensupport.signature.lib.pyi_generator", "shibokensupport.signature.lib.enum_sig")
"""They write .pyi files, and would be compiled afresh at every start."""


def start_pyside() -> None:
    """Call before any other thread: PySide walks sys.modules, and aborts if that changes meanwhile."""
    for name in STUB_WRITERS:
        sys.modules.setdefault(name, module_from_spec(ModuleSpec(name, None)))
    plain_import = builtins.__import__
    import_module("shiboken6")
    # For the sake of `from __feature__ import ...`, PySide would read and keep every later module's source.
    builtins.__import__ = plain_import
