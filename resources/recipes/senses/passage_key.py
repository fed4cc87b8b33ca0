"""Names a place in a novel without quoting it, so that labels hold none of the book's text."""

import hashlib
import re

WORD = re.compile(r"[^\W\d_]+(?:[-’'][^\W\d_]+)*")
REACH = 40


def passage_key(paragraph: str, start: int) -> str:
    around = f"{paragraph[max(start - REACH, 0) : start]}|{paragraph[start : start + REACH]}"
    return hashlib.blake2b(around.encode(), digest_size=6).hexdigest()
