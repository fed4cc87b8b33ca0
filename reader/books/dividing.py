"""Where to divide text that is too long to handle in one piece."""

import re
from collections.abc import Sequence

SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b[DMS][rts])(?<!\bMrs)[.!?][\"'”’)]*\s+(?=[\"'“‘(]?[A-Z])|[。！？]"
)
PROSE_BREAKS = (re.compile(r"\n+"), SENTENCE_END, re.compile(r"[.!?;,]\s+"), re.compile(r"\s+"))


def even_cuts(text: str, start: int, end: int, size: int, breaks: Sequence[re.Pattern[str]]) -> list[int]:
    """Offsets that part text[start:end] about evenly into pieces of `size` or so.

    Each is the end of a match of the earliest pattern in `breaks` that has one nearby.
    """
    count = -(-(end - start) // size)
    cuts = []
    for number in range(1, count):
        ideal = start + (end - start) * number // count
        matches = (pattern.search(text, ideal, ideal + size // 3) for pattern in breaks)
        cuts.append(next((match.end() for match in matches if match), ideal))
    return cuts


def part_title(title: str, number: int) -> str:
    """The title of a chapter's part, counting from 1."""
    return title if number == 1 else f"{title} (part {number})"
