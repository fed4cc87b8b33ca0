"""Books built to exhaust the machine, opened with little memory and two seconds of processor time."""

import subprocess
import sys
import zipfile

import pytest

from reader.books import limits
from tests.books.fixtures import build_epub, epub_entries, page, write_zip

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

CAPPED = """
import resource, sys, time
import reader.books.epub, reader.books.plain
from reader.errors import GlosslineError

resource.setrlimit(resource.RLIMIT_AS, (256 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 2,) * 2)
try:
    book = reader.books.open_book(sys.argv[1])
    print(book.chapter(0).paragraphs[0].text[:80])
except GlosslineError as error:
    print(error)
"""


def swollen(path, claimed_size=None):
    """A chapter of 300 MB, in a file of about 1 MB."""
    write_zip(path, epub_entries({"c.xhtml": None}))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("OPS/c.xhtml", "w") as chapter:
            for _ in range(300):
                chapter.write(b" " * limits.MEGABYTE)
        if claimed_size:
            archive.getinfo("OPS/c.xhtml").file_size = claimed_size


def crowded(path):
    build_epub(path, ["One"])
    with zipfile.ZipFile(path, "a") as archive:
        for number in range(limits.ENTRIES):
            archive.writestr(str(number), b"")


def ballooning(path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    doctype = f'<!DOCTYPE html [<!ENTITY e0 "ha">{entities}]>'
    build_epub(path, {"c.xhtml": page("&e12;").replace("<html", doctype + "<html")})


def endless_text(path):
    with path.open("wb") as file:
        file.write(b"Once upon a time")
        file.truncate(limits.UNPACKED_BYTES)


BOOKS = {
    "swollen.epub": (swollen, "too large"),
    "lying.epub": (lambda path: swollen(path, claimed_size=100), "damaged"),
    "crowded.epub": (crowded, "too many"),
    "deep.epub": (lambda path: build_epub(path, ["<div>" * 1_000_000]), "nested"),
    "ballooning.epub": (ballooning, "&e12;"),
    "endless.txt": (endless_text, "too large"),
}


@pytest.mark.parametrize("name", BOOKS)
def test_it_is_refused_or_defused_within_the_caps(tmp_path, pytestconfig, name):
    build, outcome = BOOKS[name]
    build(tmp_path / name)
    command = [sys.executable, "-c", CAPPED, tmp_path / name]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    assert outcome in run.stdout
