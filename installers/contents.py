"""Decides what goes into the frozen folder."""

import re
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

type Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the folder, its source and its kind."""
type LinksOf = Callable[[str], Iterable[str]]
"""Names the libraries to which a binary is linked."""

UNUSED_MODULES = [
    # Imported by our libraries only for things that Glossline never asks of them.
    *("huggingface_hub", "joblib", "PIL.AvifImagePlugin", "PIL.ImageFont", "PIL.ImageTk", "readline"),
    *("curses", "matplotlib", "pandas", "scipy", "setuptools", "sklearn", "tkinter", "torch"),
    *("lxml.isoschematron", "lxml.objectify", "yaml._yaml"),
    # The web engine needs the libraries of these, but not their Python modules.
    *(f"PySide6.Qt{name}" for name in ("Qml", "Quick", "QuickWidgets", "OpenGL", "Positioning")),
    "PySide6.QtMultimediaWidgets",
]
_UNUSED_FILES = re.compile(
    r"""
    ^PySide6/(Qt/)?qml/
    | ^PySide6/(Qt/)?translations/(?!qtwebengine_locales/en-US)
    | qtwebengine_locales/(?!en-US) | qtwebengine_devtools | \.debug\.(pak|bin)$
    | /plugins/(egldeviceintegrations|generic|networkinformation|position|printsupport|qmltooling|tls)/
    | /plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)
    | /plugins/imageformats/(lib)?q(pdf|icns|tga|tiff|wbmp)
    | /plugins/.*(virtualkeyboard|texttospeech_mock)
    | ^onnxruntime/capi/(libonnxruntime\.|onnxruntime\.dll)  # For C programs; Python's module has its own.
    | ^lxml/isoschematron/  # Some of its style sheets have no licence.
    | ^opencc/clib/(bin|include|lib|lib64)/(?!.*\.dll$)
    """,
    re.VERBOSE,
)
_QT_LIBRARY = re.compile(r"(libQt6\w+\.so\.6|Qt6\w+\.dll|Qt[A-Z]\w+)")
# Small, and often missing from a desktop. Every other library of the system's is left to the system.
_CARRIED_ON_LINUX = re.compile(r"lib(python3|bz2|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")
# The system's graphics drivers need its own, whichever ones came with Python.
_COMPILERS_LIBRARY = re.compile(r"lib(gcc_s|stdc\+\+)\.so")


def modules_of(package: Path) -> list[str]:
    """Every one, as many are imported by name, which PyInstaller cannot follow."""
    files = (file.relative_to(package.parent).with_suffix("") for file in package.rglob("*.py"))
    return sorted(".".join(file.parts).removesuffix(".__init__") for file in files if file.name != "__main__")


def is_unused(place: str) -> bool:
    return bool(_UNUSED_FILES.search(PurePath(place).as_posix()))


def is_from_linux(file: Path) -> bool:
    """As against a library that came with Python or in a wheel."""
    return file.resolve().parent.is_relative_to(f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}")


def is_left_to_linux(entry: Entry) -> bool:
    place, source, kind = entry
    if kind == "SYMLINK":
        # Qt finds its plug-ins from where its library lies, and a link elsewhere would mislead it.
        return "/" not in place and source.startswith(("PySide6/", "shiboken6/"))
    if _COMPILERS_LIBRARY.match(place):
        return True
    return is_from_linux(Path(source)) and not _CARRIED_ON_LINUX.match(place)


def _with_pythons_libraries(entries: list[Entry], links_of: LinksOf) -> list[Entry]:
    """Where the system has a library of the same name, PyInstaller may take that, though it is too old."""
    linked = {name for place, source, _ in entries if "/lib-dynload/" in place for name in links_of(source)}
    own = {file.name: str(file) for file in Path(sys.base_prefix, "lib").iterdir() if file.name in linked}
    return [(place, own.get(place, source), kind) for place, source, kind in entries]


def _unlinked_qt_libraries(entries: list[Entry], links_of: LinksOf) -> set[str]:
    """Those that only the files now left out were linked to."""
    binaries = [Path(source) for _, source, kind in entries if kind in ("BINARY", "EXTENSION")]
    unlinked = {
        file.name: file
        for file in binaries
        if _QT_LIBRARY.fullmatch(file.name) and file.name != "QtWebEngineProcess"
    }
    waiting = [file for file in binaries if file.name not in unlinked]
    while waiting:
        names = {PurePath(name).name for name in links_of(str(waiting.pop()))}
        waiting += [unlinked.pop(name) for name in names & unlinked.keys()]
    return set(unlinked)


def trimmed(entries: list[Entry], links_of: LinksOf) -> list[Entry]:
    kept = [entry for entry in entries if not is_unused(entry[0])]
    if sys.platform == "linux":
        kept = [entry for entry in _with_pythons_libraries(kept, links_of) if not is_left_to_linux(entry)]
    unlinked = _unlinked_qt_libraries(kept, links_of)
    gone = unlinked | {f"{name}.framework" for name in unlinked}
    return [
        (place, source, kind)
        for place, source, kind in kept
        if gone.isdisjoint(PurePath(place).parts) and not (kind == "SYMLINK" and is_unused(source))
    ]
