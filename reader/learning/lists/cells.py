"""Finds the words in one cell of a list, among the numbering, notes and translations that people add."""

import re

from reader.language.tokens import LONGEST_WORD, plain_form

MOST_WORDS_IN_A_PHRASE = 5
_POS = r"n|v|vt|vi|adj|adv|prep|conj|pron|det|interj|phr|aux"
PART_OF_SPEECH = re.compile(
    rf"(?:{_POS}|noun|verb|adjective|adverb|preposition|conjunction|pronoun|determiner|interjection)\.?"
)
_BEFORE = re.compile(r"^(?:\(?\d+[.):]\s*|\d+\s+|[-*•·–—☐☑✓]\s*|\[[ x]?\]\s*)")
_AFTER = re.compile(
    rf"\s+[-–—]\s|\s*[:=(\[<—]|\s/\S|\s(?:{_POS})\.|\s+\d|\s\s|\t|(?<=[a-z])\s*[\u0370-\u1dff\u2e80-\uffff]"
)
_LETTER = "a-zà-öø-ÿœ"
_WORD = re.compile(rf"'?[{_LETTER}][{_LETTER}'.\- ]*")


def words_in(cell: str) -> list[str]:
    """In lower case. "3. Colour/color (n.) - hue" gives two, and a number or a sentence none."""
    if cell.isascii() and cell.isalpha() and len(cell) <= LONGEST_WORD:
        return [cell.lower()]
    text = plain_form(cell[:400]).strip().strip('"')
    text = _BEFORE.sub("", text[1:-1] if text[:1] == text[-1:] == "'" else text)
    text = _AFTER.split(re.sub(r"^\(\w+\)\s*", "", text), maxsplit=1)[0]
    found = []
    for variant in re.split("[/,;]", text):
        word = " ".join(variant.strip(' "*!?').replace("_", " ").split())
        word = word if "." in word[:-1] else word.rstrip(".")
        if _WORD.fullmatch(word) and len(word) <= LONGEST_WORD and word.count(" ") < MOST_WORDS_IN_A_PHRASE:
            found.append(word)
    return found
