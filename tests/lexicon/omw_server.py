"""Serves wordnet packages on loopback, as NLTK's own server does."""

import hashlib
import shutil
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nltk
from nltk.downloader import Downloader

MIRE, HERON = "09355850-n", "02008041-n"
TABLES = {
    "omw-1.4/cow/wn-data-cmn.tab": f"# Chinese\n{MIRE}\tcmn:lemma\t泥潭\n{HERON}\tcmn:lemma\t苍鹭\n",
    "omw-1.4/mcr/wn-data-spa.tab": (
        f"{MIRE}\tlemma\tatolladero\n{MIRE}\tlemma\tciénaga\n{HERON}\tlemma\theron\n"
    ),
    "omw-1.4/heb/wn-data-heb.tab": f"{MIRE}\theb:def\t0\tאדמה רטובה\n{MIRE}\theb:lemma\tביצה\n",
    "extended_omw/wikt/wn-wikt-spa.tab": f"{MIRE}\tspa:lemma\tciénaga\n",
}


def write_small_corpora(folder):
    for name, text in TABLES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(corpora, folder, monkeypatch):
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        address, packages = f"http://127.0.0.1:{server.server_port}", ""
        for name in ("omw-1.4", "extended_omw"):
            shutil.make_archive(folder / name, "zip", corpora, name)
            data = (folder / f"{name}.zip").read_bytes()
            with zipfile.ZipFile(folder / f"{name}.zip") as archive:
                unzipped = sum(entry.file_size for entry in archive.infolist())
            packages += (
                f'<package id="{name}" url="{address}/{name}.zip" subdir="corpora" unzip="1"'
                f' size="{len(data)}" unzipped_size="{unzipped}"'
                f' checksum="{hashlib.md5(data).hexdigest()}"'
                f' sha256_checksum="{hashlib.sha256(data).hexdigest()}"/>'
            )
        (folder / "index.xml").write_text(f"<nltk_data><packages>{packages}</packages></nltk_data>")
        monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{address}/index.xml")
        monkeypatch.setattr(nltk.data, "path", [])
        # NLTK refuses loopback addresses unless it is told not to.
        monkeypatch.setattr("nltk.pathsec.ENFORCE", False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
