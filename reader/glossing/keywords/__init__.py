"""What a stretch of text is about. These modules import NLTK, which takes a second."""

import sys
from importlib import import_module


def _import_nltk() -> None:
    """Where SciPy and scikit-learn are installed it would load them too, for nothing that we use."""
    hidden = [name for name in ("scipy", "sklearn") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("nltk")
    finally:
        for name in hidden:
            del sys.modules[name]


_import_nltk()
