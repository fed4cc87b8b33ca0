"""Printing results and progress."""

import json
import re
import sys
from collections.abc import Iterator, Sequence

_CLEAR_LINE = "\x1b[K"

# A book's text must not be able to drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Some readers of JSON Lines take these for line ends.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def print_json(value: object) -> None:
    print(_LINE_ENDS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)))


def print_text(text: str) -> None:
    print(_CLEAR_LINE * sys.stdout.isatty() + _CONTROL.sub("", text))


def show_status(text: str) -> None:
    """On a terminal's standard error. The cursor is left where results will overwrite it."""
    if sys.stderr.isatty():
        print(f"{_CLEAR_LINE}{text}\r" if text else _CLEAR_LINE, end="", file=sys.stderr, flush=True)


def with_progress[Item](items: Sequence[Item], label: str) -> Iterator[Item]:
    for number, item in enumerate(items, 1):
        show_status(f"{label} {number} of {len(items)}")
        yield item
    show_status("")


def ask(prompt: str, keys: str = "") -> str | None:
    """Asks until the answer is one of the keys. None when the input ends."""
    while True:
        print(f"{prompt}: ", end="", flush=True)
        if not (line := sys.stdin.readline()):
            print()
            return None
        if not keys or line.strip().lower() in set(keys):
            return line.strip().lower()
