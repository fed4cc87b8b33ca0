import gzip
import struct

import pytest

from reader.errors import GlosslineError
from reader.lexicon.dictionaries import installed, look_up
from reader.lexicon.stardict import import_stardict

ENTRIES = {"Heron": "<b>Reiher</b><br>Vogel &amp; mehr<script>alert(1)</script>", "mire": "<div>Sumpf</div>"}


def write_stardict(folder, compressed=False):
    index = data = b""
    for word, text in ENTRIES.items():
        index += word.encode() + b"\0" + struct.pack(">II", len(data), len(text.encode()))
        data += text.encode()
    (folder / "small.idx").write_bytes(index)
    (folder / ("small.dict.dz" if compressed else "small.dict")).write_bytes(
        gzip.compress(data) if compressed else data
    )
    (folder / "small.ifo").write_text(
        "StarDict's dict ifo file\nversion=3.0.0\nbookname=Klein\nwordcount=2\n"
        f"idxfilesize={len(index)}\nsametypesequence=h\n"
    )
    return folder / "small.ifo"


@pytest.mark.parametrize(
    ("compressed", "chosen"), [(False, "small.ifo"), (True, "small.dict.dz"), (True, "")]
)
def test_entries_become_plain_text(tmp_path, compressed, chosen):
    write_stardict(tmp_path, compressed)
    for _ in range(2):
        list(import_stardict(tmp_path / chosen))
    assert [(each.title, each.size) for each in installed()] == [("Klein", 2)]
    assert look_up(["herons", "heron"]) == [("Klein", "Reiher\nVogel & mehr")]


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda folder: (folder / "small.idx").unlink(), "without its file small.idx"),
        (lambda folder: (folder / "small.dict").write_bytes(b"<b>"), "damaged"),
        (lambda folder: (folder / "small.ifo").write_bytes(b"%PDF"), "not a StarDict"),
    ],
)
def test_a_broken_dictionary_is_refused_whole(tmp_path, damage, told):
    path = write_stardict(tmp_path)
    damage(tmp_path)
    with pytest.raises(GlosslineError, match=told):
        list(import_stardict(path))
    assert installed() == []


def test_a_real_dictionary(corpora):
    list(import_stardict(corpora / "dictionaries" / "freedict-en-de"))
    assert [each.size for each in installed()] == [100]
