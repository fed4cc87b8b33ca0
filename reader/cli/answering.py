"""The loop of the commands that answer one request a line."""

import sys
from collections.abc import Callable, Iterable

from reader.cli.terminal import print_json
from reader.errors import GlosslineError


def answer_lines(
    lines: Iterable[bytes], answer: Callable[[bytes], object], as_json: bool, numbered: bool = True
) -> int:
    """A bad line is answered in its place, so that answers stay in step with requests. Returns the status."""
    status = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            answer(line)
        except GlosslineError as error:
            status = 1
            print(f"Line {number} of standard input: {error}" if numbered else error, file=sys.stderr)
            if as_json:
                print_json({"error": str(error)})
        sys.stdout.flush()
    return status
