"""Turns plain text into markup: prose unwrapped, verse kept in its lines, _italics_ as italics."""

import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from reader.books.dividing import PROSE_BREAKS, even_cuts

STYLE = (
    "p{margin:0 0 .8em}h1,h2{text-align:center}.verse{margin-left:1.5em}.break{text-align:center}"
    + "".join(f".indent{depth}{{margin-left:{depth}em}}" for depth in range(1, 5))
)
_ITALICS = re.compile(r"(?<![\w/])_(?=[^\s_])([^_]{1,2000}?)(?<=\S)_(?![\w/])")
_SCENE_BREAK = re.compile(r"(?:[*#~=_-] *){3,}")
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)_]*$")
_LONGEST_PARAGRAPH = 6000
_DIVIDED_PARAGRAPH = 900
_WIDEST_WRAP = 135


def wrap_width(text: str) -> int | None:
    """The width at which the text was hard-wrapped, or None if it was not."""
    middle = max(0, len(text) // 2 - 100_000)
    lines = text[middle : middle + 200_000].split("\n")
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 95 // 100] if lengths else 0
    if not 25 <= width <= _WIDEST_WRAP:
        return None
    full = [(line, after) for line, after in pairwise(lines) if after and len(line) > width * 0.7]
    running_on = sum(after.lstrip()[0].islower() or not _SENTENCE_END.search(line) for line, after in full)
    in_lower_case = sum(after.lstrip()[0].islower() for _, after in full)
    return width if full and running_on > len(full) / 2 and in_lower_case > len(full) / 5 else None


def inline(text: str) -> str:
    return _ITALICS.sub(r"<i>\1</i>", escape(text, quote=False))


def blocks_markup(text: str, width: int | None) -> str:
    written = []
    # Where blank lines part the paragraphs, a line that stops a little short means nothing.
    short = 0.6 if "\n\n" in text.strip() and text.count("\n\n") > text.count("\n") / 50 else 1.0
    blocks = [block.split("\n") for block in re.split(r"\n\n+", text.strip("\n")) if block]
    widths = (width or _own_width(block) for block in blocks)
    paragraphs = (
        (lines, own)
        for block, own in zip(blocks, widths, strict=True)
        for lines in _paragraphs(block, own, short)
    )
    for lines, own_width in paragraphs:
        if len(lines) == 1 and _SCENE_BREAK.fullmatch(lines[0].strip()):
            written.append(f'<p class="break">{escape(lines[0].strip())}</p>')
        elif len(lines) > 1 and not _is_wrapped(lines, own_width):
            written.append(_verse(lines))
        else:
            written.extend(f"<p>{inline(piece)}</p>" for piece in _divided(_unwrapped(lines)))
    return "\n".join(written)


def _own_width(lines: list[str]) -> int | None:
    """For a wrapped passage in a text that is mostly not."""
    width = wrap_width("\n".join(lines)) if len(lines) > 1 else None
    return width if width and width >= 50 else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _paragraphs(lines: list[str], width: int | None, short: float) -> Iterator[list[str]]:
    """Parts lines that have no blank line between them."""
    if width is None:
        ended = sum(bool(_SENTENCE_END.search(line)) for line in lines)
        is_verse = max(map(len, lines)) < 80 and ended <= len(lines) * 0.6
        yield from [lines] if is_verse else ([line] for line in lines)
        return
    if not _is_wrapped(lines, width) and len(lines) < 60 and not any(map(_SCENE_BREAK.fullmatch, lines)):
        yield lines
        return
    margin = min(map(_indent, lines))
    first = 0
    for number, (line, after) in enumerate(pairwise(lines), 1):
        ended = bool(_SENTENCE_END.search(line)) and not after.lstrip()[0].islower()
        indented = _indent(after) > margin and (_indent(line) == margin or (ended and number == first + 1))
        stopped_short = len(line) + len(after.split()[0]) < width * short and _indent(line) == margin
        outdented = _indent(line) > margin == _indent(after) and number > first + 1
        at_break = _SCENE_BREAK.fullmatch(line.strip()) or _SCENE_BREAK.fullmatch(after.strip())
        if at_break or (ended and (indented or stopped_short or outdented)):
            yield lines[first:number]
            first = number
    yield lines[first:]


def _is_wrapped(lines: list[str], width: int | None) -> bool:
    """Prose fills its lines, and most of them start in lower case; verse does neither."""
    if width is None:
        return False
    pairs = list(pairwise(lines))
    full = sum(len(line) + 1 + len(after.split()[0]) > width * 0.85 for line, after in pairs)
    lower = sum(after.lstrip(" _\"'“‘(")[:1].islower() for _, after in pairs)
    if not lower and (len(pairs) > 2 or min(map(_indent, lines)) > 0):
        return full == len(pairs) and not min(map(_indent, lines)) and len(pairs) < 5
    nearly_full = sum(len(line) > width * 0.7 for line, _ in pairs)
    return full >= len(pairs) / 2 or (lower > len(pairs) / 2 and nearly_full >= len(pairs) / 2)


def _unwrapped(lines: list[str]) -> str:
    # A line that ends in a dash or a hyphen goes on without a space.
    return re.sub(r"(?<=\w-)\n|(?<=\S[-—]-)\n|(?<=\S—)\n", "", "\n".join(map(str.strip, lines))).replace(
        "\n", " "
    )


def _divided(text: str) -> list[str]:
    if len(text) <= _LONGEST_PARAGRAPH:
        return [text]
    cuts = even_cuts(text, 0, len(text), _DIVIDED_PARAGRAPH, PROSE_BREAKS)
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _verse(lines: list[str]) -> str:
    margin = min(map(_indent, lines))
    marked = inline("\n".join(line.strip() for line in lines)).split("\n")
    for number, line in enumerate(lines):
        if depth := min(4, (_indent(line) - margin) // 2):
            marked[number] = f'<span class="indent{depth}"></span>{marked[number]}'
    return f'<p class="verse">{"<br/>".join(marked)}</p>'
