"""Senses that come from an encyclopedia's articles, and not from the lexicon."""

import zlib
from urllib.parse import quote

from reader.lexicon.sense import Sense

_MARK = "%wiki:"
# Past any of WordNet's, and as hard as a C1 word: a specialist meaning is new even when its word is not.
RANK = 99
LEVEL = 5.0


def article_key(term: str, site: str, title: str) -> str:
    """`site` is a host and a path, such as "en.wikipedia.org/wiki/"."""
    return f"{term}{_MARK}{site}{title}".replace(" ", "_")


def article_url(key: str) -> str | None:
    _, is_article, address = key.partition(_MARK)
    return "https://" + quote(address, safe="/(),:'") if is_article else None


def article_sense(key: str, hint: str, definition: str, proper: bool = False) -> Sense:
    """Its numbers are below zero, where the lexicon has none."""
    number = -1 - zlib.crc32(key.encode())
    lemma = key.partition("%")[0].replace("_", " ")
    return Sense(number, key, lemma, "noun", number, RANK, 0, None, LEVEL, proper, hint, False, definition)
