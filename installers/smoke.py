"""Tries an installed Glossline from end to end, in a data folder of its own.

A frozen build runs this as `glossline --smoke-test SCREENSHOT.png`, and so needs no Python for it. For an
installed wheel it is `python installers/smoke.py SCREENSHOT.png`.
"""

import faulthandler
import http.client
import io
import json
import os
import pkgutil
import ssl
import struct
import subprocess
import sys
import tempfile
import traceback
import wave
import zipfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

IS_FROZEN = getattr(sys, "frozen", False)
GLOSSLINE = [sys.executable] if IS_FROZEN else [sys.executable, "-P", "-m", "reader"]
PATIENCE_SECONDS = 300
"""For each step."""
TITLE = "The Smoke Test"
TEXT = (
    "The lugubrious ferryman would not relinquish his lantern. A bedraggled heron stood in the mire, "
    "and the ferryman held the lantern high."
)


def expect(is_so: object, what: str) -> None:
    if not is_so:
        raise AssertionError(f"Not so: {what}")
    print(f"ok  {what}", flush=True)
    faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)


def output_of(command: list[str], given: bytes = b"", **variables: str) -> bytes:
    return subprocess.check_output(command, input=given, env=os.environ | variables)


def glossline(*arguments: object, **variables: str) -> str:
    return output_of([*GLOSSLINE, *map(str, arguments)], b"", **variables).decode()


def write_book(path: Path) -> Path:
    from ebooklib import epub

    book = epub.EpubBook()
    book.set_title(TITLE)
    chapter = epub.EpubHtml(title="One", file_name="one.xhtml", content=f"<p>{TEXT}</p>")
    for item in (chapter, epub.EpubNav()):
        book.add_item(item)
    book.spine = book.toc = [chapter]
    epub.write_epub(str(path), book)
    return path


def check_commands(book: Path) -> None:
    import openpyxl

    def glossed() -> set[str]:
        paragraphs = map(json.loads, glossline("gloss", book, "--json").splitlines())
        return {gloss["lemma"] for paragraph in paragraphs for gloss in paragraph["glosses"]}

    expect("lugubrious" in glossed(), "gloss finds a hard word")
    words = openpyxl.Workbook()
    words.active.append(["lugubrious"])
    words.save(book.with_name("words.xlsx"))
    glossline("known", "import", book.with_name("words.xlsx"))
    expect("lugubrious" not in glossed(), "a word imported as known loses its gloss")
    expect("lantern" in glossline("keywords", book), "keywords finds the subject")
    glossline("export", book, book.with_name("glossed.epub"))
    with zipfile.ZipFile(book.with_name("glossed.epub")) as exported:
        expect(any(b"<ruby" in exported.read(name) for name in exported.namelist()), "export writes glosses")
    glossline("learning", "add", "mire")
    glossline("learning", "export", book.with_name("cards.apkg"))
    expect(zipfile.is_zipfile(book.with_name("cards.apkg")), "words export to Anki")


def check_dictionary(folder: Path) -> None:
    entry = b"<k>heron</k> <dtrn>Reiher</dtrn>"
    (folder / "birds.dict").write_bytes(entry)
    (folder / "birds.idx").write_bytes(b"heron\0" + struct.pack(">II", 0, len(entry)))
    fields = "version=3.0.0\nbookname=Birds\nwordcount=1\nidxfilesize=14\nsametypesequence=x\n"
    (folder / "birds.ifo").write_bytes(f"StarDict's dict ifo file\n{fields}".encode())
    glossline("dictionary", "add", folder / "birds.ifo")
    expect("Reiher" in glossline("dictionary", "show", "heron"), "a dictionary imports")


def check_language(folder: Path) -> None:
    """With one word, in an NLTK data folder, so that nothing is downloaded."""
    (folder / "corpora/extended_omw").mkdir(parents=True)
    (table := folder / "corpora/omw-1.4/cow/wn-data-cmn.tab").parent.mkdir(parents=True)
    table.write_text("02008041-n\tcmn:lemma\t苍鹭\n", encoding="utf-8")
    glossline("language", "--fetch", "traditional", NLTK_DATA=str(folder))
    expect(
        "蒼鷺" in glossline("explain", "A [heron] stood there."), "a hint is translated, in OpenCC's script"
    )
    glossline("language", "english")
    if IS_FROZEN:
        expect(ssl.create_default_context().get_ca_certs(), "a download would find the certificates")


def check_service() -> None:
    def fetch(path: str, body: str | None = None) -> bytes:
        connection = http.client.HTTPConnection(ready["url"].split("/")[2])
        headers = {"Authorization": f"Bearer {ready['token']}", "Content-Type": "application/json"}
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        return response.read() if response.status == http.client.OK else b""

    from reader.service import EXTENSION

    with subprocess.Popen([*GLOSSLINE, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as service:
        try:
            ready = json.loads(service.stdout.readline() if service.stdout else "")
            request = json.dumps({"text": "A heron stood there.", "start": 2, "end": 7})
            expect(b"heron%1" in fetch("/explain", request), "the service explains a word")
            expect(fetch("/") and (EXTENSION / "manifest.json").exists(), "the page and extension are there")
        finally:
            service.terminate()


def check_conversions() -> None:
    from reader.ui import conversion

    encoder = import_module("pillow_jxl").Encoder(mode="RGB")
    picture = bytes(encoder(bytes(8 * 8 * 3), 8, 8, jpeg_encode=False))
    expect(output_of(conversion.command("image/jxl"), picture).startswith(b"\x89PNG"), "pictures convert")
    sound, samples = io.BytesIO(), conversion.SAMPLES_A_SECOND
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 2, samples, 0, "NONE", ""))
        writer.writeframes(bytes(2 * samples))
    expect(len(output_of(conversion.command("audio/mp4"), sound.getvalue())) > samples, "sounds convert")


def check_modules() -> None:
    import reader

    for module in pkgutil.walk_packages(reader.__path__, "reader."):
        if module.name != "reader.__main__":
            try:
                import_module(module.name)
            except ModuleNotFoundError as error:
                # A wheel may be installed without its extras; a frozen build has them all.
                if IS_FROZEN or str(error.name).startswith("reader"):
                    raise
                print(f"--  {module.name} needs {error.name}")
    import_module("PySide6.QtTextToSpeech")
    expect("reader.glossing.choosers.lesk" in sys.modules, "every module loads, also those named at run time")


def check_sandbox(renderer: int) -> None:
    if sys.platform != "linux" or os.geteuid() == 0:
        print("--  the sandbox is checked only on Linux, and not for root")
        return
    lines = Path(f"/proc/{renderer}/status").read_text().splitlines()
    status = {name: value.split() for name, _, value in (line.partition(":") for line in lines)}
    expect(status["Seccomp"] == ["2"], "the page's process has its system calls filtered")
    expect(len(status["NSpid"]) > 1, "the page's process is in a namespace of its own")


def visit_window(window: Any, screenshot: str) -> Iterator[Callable[[], object]]:
    """Yields each thing that it waits for."""
    from reader.ui.session import SAMPLE_STORY

    drawn: list[Path] = []
    window.view.glosses_drawn.connect(lambda count: drawn.append(window.session.book.path) if count else None)
    yield lambda: drawn
    expect(window.session.book.title == TITLE, "the window shows the book with glosses")
    check_sandbox(window.view.page().renderProcessPid())
    second = subprocess.Popen([*GLOSSLINE, str(SAMPLE_STORY)])
    yield lambda: second.poll() is not None and drawn[-1].samefile(SAMPLE_STORY)
    expect(second.returncode == 0, "a second book opens in the same window")
    for _ in range(10):  # Chromium paints a moment after it lays out.
        yield lambda: True
    expect(window.grab().save(screenshot), f"the screenshot is in {screenshot}")


def check_window(book: Path, screenshot: str) -> None:
    from PySide6.QtCore import QTimer

    from reader.cli.main import main as start
    from reader.ui.app import start_qt

    application = start_qt()

    def follow(steps: Iterator[Callable[[], object]], is_ready: Callable[[], object] | None) -> None:
        try:
            is_ready = next(steps, None) if is_ready is None or is_ready() else is_ready
        except Exception:
            traceback.print_exc()
            return application.exit(1)
        return QTimer.singleShot(100, lambda: follow(steps, is_ready)) if is_ready else application.quit()

    def begin() -> None:
        window = next(each for each in application.topLevelWidgets() if hasattr(each, "session"))
        follow(visit_window(window, screenshot), None)

    QTimer.singleShot(0, begin)
    expect(start([str(book)]) == 0, "the window closes cleanly")


def main(screenshot: str) -> int:
    faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["GLOSSLINE_HOME"] = home
        book = write_book(Path(home, "book.epub"))
        check_commands(book)
        check_dictionary(Path(home))
        check_language(Path(home, "nltk"))
        check_service()
        check_conversions()
        check_window(book, screenshot)
        check_modules()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
