"""Where the product's own files, the reader's data and the cache live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries resources/ inside the package; a checkout has it alongside.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def data_folder() -> Path:
    home = os.environ.get("GLOSSLINE_HOME")
    return Path(home) if home else platformdirs.user_data_path("glossline", appauthor=False)


def cache_folder() -> Path:
    home = os.environ.get("GLOSSLINE_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("glossline", appauthor=False)
