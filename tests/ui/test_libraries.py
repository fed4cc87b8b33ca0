import sys

import pytest

from reader.errors import GlosslineError
from reader.ui import libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")


@pytest.mark.parametrize(
    ("library", "package"),
    [("libEGL.so.1", "libegl1"), ("libnss3.so", "libnss3"), ("libdbus-1.so.3", "libdbus-1-3")],
)
def test_a_failed_import_names_the_package(library, package):
    with (
        pytest.raises(GlosslineError, match=f"apt install {package}$"),
        libraries.explain_missing_libraries(),
    ):
        raise ImportError(f"{library}: cannot open shared object file: No such file or directory")


def test_a_missing_x11_library_is_found_before_qt_aborts(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(libraries, "X11_LIBRARIES", ("libc.so.6", "libxcb-absent.so.0"))
    with (
        pytest.raises(GlosslineError, match=r"install libxcb-absent0$"),
        libraries.explain_missing_libraries(),
    ):
        pass


def test_no_screen_is_a_sentence(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(GlosslineError, match="no screen"), libraries.explain_missing_libraries():
        pass
