"""Says which package to install when Linux lacks something that Qt needs, instead of aborting."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reader.errors import GlosslineError

# Qt's X11 plug-in is loaded late, and aborts the process when one of these is missing.
X11_LIBRARIES = (
    "libxcb-cursor.so.0",
    "libxcb-icccm.so.4",
    "libxcb-image.so.0",
    "libxcb-keysyms.so.1",
    "libxcb-randr.so.0",
    "libxcb-render-util.so.0",
    "libxcb-shape.so.0",
    "libxcb-xkb.so.1",
    "libxkbcommon-x11.so.0",
)
IRREGULAR_PACKAGES = {
    "libnss3.so": "libnss3",
    "libnssutil3.so": "libnss3",
    "libsmime3.so": "libnss3",
    "libnspr4.so": "libnspr4",
    "libplc4.so": "libnspr4",
    "libplds4.so": "libnspr4",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgobject-2.0.so.0": "libglib2.0-0",
    "libgio-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libbrotlidec.so.1": "libbrotli1",
    "libz.so.1": "zlib1g",
}


def debian_package(library: str) -> str:
    """Debian names a library's package after the file: libEGL.so.1 is in libegl1."""
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    return IRREGULAR_PACKAGES.get(library) or f"{name}{'-' if name[-1].isdigit() else ''}{version}"


def _missing(libraries: list[str]) -> GlosslineError:
    packages = " ".join(dict.fromkeys(map(debian_package, libraries)))
    return GlosslineError(
        f"The window needs {', '.join(libraries)}; on Debian or Ubuntu, run: sudo apt install {packages}"
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _check_screen() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise GlosslineError("There is no screen to open the window on, because DISPLAY is not set.")
    if missing := [library for library in X11_LIBRARIES if not _loads(library)]:
        raise _missing(missing)


@contextmanager
def explain_missing_libraries() -> Iterator[None]:
    """Wraps the importing and starting of Qt."""
    if sys.platform == "linux":
        _check_screen()
    try:
        yield
    except ImportError as error:
        if library := re.match(r"(lib\S+\.so[.\d]*): cannot open shared object", str(error)):
            raise _missing([library[1]]) from error
        raise
