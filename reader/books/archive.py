"""An EPUB's zip container: bounded reads, and paths that never leave it."""

import hashlib
import io
import posixpath
import re
import unicodedata
import weakref
import zipfile
import zlib
from pathlib import Path
from urllib.parse import quote, unquote

from reader.books import limits
from reader.errors import GlosslineError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|[/\\]{2}", re.I)
_DIRECTORY_BYTES = 8 * limits.MEGABYTE


class UnreadableError(Exception):
    """One file in a book can't be used. The message continues a sentence that starts with its name."""


def is_external(url: str) -> bool:
    # Browsers skip control characters and spaces when they look for a scheme.
    return bool(_SCHEME.match(re.sub(r"[\x00-\x20]", "", url)))


def resolve(base: str, url: str) -> tuple[str, str]:
    """The path in the book, and the fragment, that a URL in the file `base` leads to."""
    path, _, fragment = url.strip().partition("#")
    path = unquote(path.partition("?")[0]).replace("\\", "/")
    if path:
        base = posixpath.normpath(posixpath.join("/", posixpath.dirname(base), path)).lstrip("/")
    return base, unquote(fragment)


def relative_url(base: str, path: str, fragment: str = "") -> str:
    """The inverse of `resolve`."""
    url = quote(posixpath.relpath("/" + path, "/" + posixpath.dirname(base)))
    return f"{url}#{quote(fragment)}" if fragment else url


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", unquote(name)).replace("\\", "/").lstrip("/").casefold()


class _DirectoryTooLargeError(Exception):
    pass


class _GuardedFile(io.FileIO):
    """zipfile takes the directory in one read, and would spend seconds listing a huge one."""

    listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.listing and (size or 0) > _DIRECTORY_BYTES:
            raise _DirectoryTooLargeError
        return super().read(size)


class Archive:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        file = _GuardedFile(path)
        self.close = weakref.finalize(self, file.close)
        too_many = f"{self.name} holds more than {limits.ENTRIES:,} files, which is too many to open."
        try:
            self._zip = zipfile.ZipFile(file)
        except _DirectoryTooLargeError:
            raise GlosslineError(too_many) from None
        except _DAMAGE:
            file.seek(0)
            cause = "is damaged or incomplete" if file.read(2) == b"PK" else "is not an EPUB file"
            raise GlosslineError(f"{self.name} {cause}.") from None
        file.listing = False
        entries = self._zip.infolist()
        if len(entries) > limits.ENTRIES:
            raise GlosslineError(too_many)
        self.check_size(sum(entry.file_size for entry in entries), limits.UNPACKED_BYTES, "it")
        if any(entry.flag_bits & 1 for entry in entries):
            raise GlosslineError(f"{self.name} is copy-protected with a password, so it can't be opened.")
        self._entries = {self._name_of(entry): entry for entry in entries if entry.filename[-1:] != "/"}
        self._loose_names = {_loosely(name): name for name in self._entries}

    @staticmethod
    def _name_of(entry: zipfile.ZipInfo) -> str:
        """EPUB names are UTF-8, even where the zip tool did not set the flag that says so."""
        if entry.flag_bits & 0x800:
            return entry.filename
        return entry.filename.encode("cp437", "replace").decode("utf-8", "replace")

    def check_size(self, size: int, limit: int, what: str) -> None:
        if size > limit:
            megabytes = limit // limits.MEGABYTE
            raise GlosslineError(f"{self.name} is too large: {what} unpacks to more than {megabytes:,} MB.")

    @property
    def paths(self) -> list[str]:
        return list(self._entries)

    def fingerprint(self) -> str:
        listing = sorted((name, entry.CRC, entry.file_size) for name, entry in self._entries.items())
        return hashlib.sha256(ascii(listing).encode()).hexdigest()[:32]

    def find(self, path: str) -> str:
        """The path as the archive spells it: books get letter case and accents' encoding wrong."""
        return path if path in self._entries else self._loose_names.get(_loosely(path), path)

    def __contains__(self, path: str) -> bool:
        return self.find(path) in self._entries

    def size(self, path: str) -> int:
        entry = self._entries.get(self.find(path))
        return entry.file_size if entry else 0

    def read(self, path: str, limit: int = limits.FILE_BYTES) -> bytes:
        entry = self._entries.get(self.find(path))
        if entry is None:
            raise UnreadableError("is missing")
        if entry.file_size > limit:
            raise UnreadableError("is too large")
        # EPUB allows no other method, and zipfile unpacks the others without a bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("is packed in a way that EPUB does not allow")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)
        except _DAMAGE:
            raise UnreadableError("is damaged") from None
