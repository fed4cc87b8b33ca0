import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real reader's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GLOSSLINE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("GLOSSLINE_CORPORA")
    if not folder:
        pytest.skip("GLOSSLINE_CORPORA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def lemmatizer():
    from reader.language.lemmas import Lemmatizer
    from reader.lexicon.lexicon import Lexicon

    return Lemmatizer(Lexicon())


@pytest.fixture(scope="session")
def shared_glosser(tmp_path_factory):
    """The real model, loaded once."""
    from reader.reading.glosser import Glosser

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOSSLINE_HOME", str(tmp_path_factory.mktemp("glosser")))
        return Glosser()


@pytest.fixture(scope="session")
def small_pack(shared_glosser, tmp_path_factory):
    """A term pack called "Computing", built from the little encyclopedia in tests/packs."""
    from reader.reading.pack_building import build_pack
    from tests.packs.dumps import ENCYCLOPEDIA, write_dump

    folder = tmp_path_factory.mktemp("pack")
    dump, out = write_dump(folder / "dump.xml", ENCYCLOPEDIA.items()), folder / "computing.glosspack"
    list(build_pack(dump, out, "Computing", shared_glosser))
    return out
