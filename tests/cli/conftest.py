import io
import json
from typing import NamedTuple

import pytest

from reader.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def glossline(capsys, monkeypatch):
    """Runs a command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run
