"""Ways to choose a sense, all behind one interface."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reader.glossing.choosers.chooser import SenseChooser
    from reader.language.lemmas import Lemmatizer

DEFAULT_METHOD = "neural"
METHODS = (DEFAULT_METHOD, "vlas", "lesk", "lee")
"""Each but the default is a module here with a `Chooser(lemmatizer)`, imported only when asked for."""


def make_chooser(method: str, lemmatizer: Lemmatizer) -> SenseChooser | None:
    """None for the default, which the first pass always has."""
    return None if method == DEFAULT_METHOD else import_module(f"{__name__}.{method}").Chooser(lemmatizer)
