"""Imports BeautifulSoup without its CSS selectors, which take twice as long as all the rest of it."""

import sys
from importlib import import_module
from types import ModuleType

SELECTORS = "soupsieve"


class _ImportedOnUse(ModuleType):
    def __getattr__(self, name: str) -> object:
        if sys.modules.get(SELECTORS) is self:
            raise AttributeError(name)
        return getattr(import_module(SELECTORS), name)


def import_beautiful_soup() -> None:
    stand_in = _ImportedOnUse(SELECTORS)
    if sys.modules.setdefault(SELECTORS, stand_in) is stand_in:
        try:
            import_module("bs4")
        finally:
            del sys.modules[SELECTORS]
