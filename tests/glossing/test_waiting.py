"""What the reader need not wait for."""

import json
import shutil
import subprocess
import sys
from collections import Counter

from reader.books.book import Paragraph
from reader.glossing.profile import Profile, level_threshold
from reader.reading import glosser
from reader.reading.analysed_text import AnalysedText

TEXT = "The spring of the crane gave, and the bark pitched on the swell. A lugubrious heron bore it."


def test_ready_glosses_leave_out_only_the_words_that_need_a_second_look(tmp_path, monkeypatch):
    models = shutil.copytree(glosser.MODELS, tmp_path / "models")
    weights = json.loads((models / "weights.json").read_text())
    (models / "weights.json").write_text(json.dumps({"second_look": [1, 1]} | weights))
    monkeypatch.setattr(glosser, "MODELS", models)
    text, profile = (
        AnalysedText([Paragraph(TEXT)], glosser.Glosser(), Counter()),
        Profile(level_threshold("A1")),
    )

    early, waiting = text.ready_glosses(profile, range(1))
    settled = text.glosses(profile)
    assert waiting == {0}
    assert early[0] and set(early[0]) <= set(settled[0])
    assert text.ready_glosses(profile, range(1)) == (settled, set())


def test_a_cached_book_loads_no_model(tmp_path):
    (book := tmp_path / "book.txt").write_text(TEXT)
    program = "import sys; from reader.cli.main import main; main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", program, "gloss", book]
    cold, cached = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    assert cached.stdout == cold.stdout
    assert "onnxruntime" in cold.stderr.split()
    assert {"onnxruntime", "numpy", "soupsieve", "urllib.request"}.isdisjoint(cached.stderr.split())
