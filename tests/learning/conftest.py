import random

import pytest

from reader.learning.observer import Observer
from reader.learning.questions import QuestionMaker
from reader.reading.reader import Reader
from tests.cli.conftest import glossline  # noqa: F401


@pytest.fixture
def reader():
    opened = Reader()
    yield opened
    opened.database.close()


@pytest.fixture(scope="session")
def maker():
    return QuestionMaker(Observer(), random.Random(0))
