"""Finds the whole of a note, where a link may lead only to its number."""

import re

from reader.books import roles
from reader.books.chapters import soup_of
from reader.books.markup import OPS, Element, local_name, serialize
from reader.books.paragraphs import PageText
from reader.books.styles import TextStyles

_NOTE = re.compile(r"\b(?:foot|end|rear)?note\b", re.I)
_LONGEST = 30_000


def note_text(target: Element) -> str | None:
    whole = _whole_note(target)
    if any(local_name(element) in {"body", "html", "section"} and not _is_note(element) for element in whole):
        return None
    markup = "".join(map(serialize, whole))
    if len(markup) > _LONGEST * 10:
        return None
    paragraphs = PageText(soup_of(f"<html>{markup}</html>"), TextStyles()).paragraphs
    if not paragraphs or (paragraphs[0].heading and not _is_note(whole[0])):
        return None
    return "\n\n".join(paragraph.text for paragraph in paragraphs)[:_LONGEST]


def _is_note(element: Element) -> bool:
    return bool(_NOTE.search(" ".join(element.get(name, "") for name in (f"{{{OPS}}}type", "role", "class"))))


def _has_words(element: Element) -> bool:
    return any(re.search(r"[^\W\d]{2}", text) for text in element.itertext())


def _whole_note(target: Element) -> list[Element]:
    blocks = [element for element in (target, *target.iterancestors()) if local_name(element) in roles.BLOCKS]
    if not blocks:
        return []
    for block in blocks[:3]:
        is_one_note = _is_note(block) or local_name(block) in ("li", "aside")
        if is_one_note and _has_words(block) and (block is blocks[0] or _opens(block, target)):
            return [block]
    # A number with a block to itself, or an empty anchor between blocks, is followed by its note.
    between_blocks = blocks[0] is not target and not (target.tail or "").strip() and not _has_words(target)
    for label in ([target] if between_blocks else []) + ([] if _has_words(blocks[0]) else blocks[:2]):
        following = next(label.itersiblings("*"), None)
        if following is not None and local_name(following) in roles.BLOCKS:
            return [label, following]
    return blocks[:1]


def _opens(block: Element, target: Element) -> bool:
    """Whether the block holds this one note, not a list of them."""
    marked = block.xpath(".//*[@id or @name]")
    return target in marked[:2] and sum(element.tag == target.tag for element in marked) == 1
