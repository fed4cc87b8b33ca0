"""Finds the chapters in plain text."""

import re
from dataclasses import dataclass
from itertools import pairwise

from reader.books import limits
from reader.books.chapters import GUTENBERG_END, GUTENBERG_START
from reader.books.dividing import PROSE_BREAKS, even_cuts, part_title

_NUMBER_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "(?:th)?|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)|hundred|first|second|third|fourth|fifth|sixth"
    "|seventh|eighth|ninth|tenth|eleventh|twelfth|last)"
)
_ROMAN = "(?=[clxvi])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = rf"(?:\d{{1,4}}|{_ROMAN}|(?:the )?{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD})?)"
_LABELLED = re.compile(
    rf"(?:#+ )?(?P<kind>chapter|chap|chapitre|kapitel|cap[ií]tulo|book|part|volume|act|stave|canto|letter)"
    rf"[ ._]*(?P<number>{_NUMBER})(?<=\w)\b(?P<rest>.*)",
    re.I,
)
_NAMED = re.compile(
    r"(?:prologue|epilogue|preface|foreword|afterword|introduction|conclusion|appendix)\.?", re.I
)
_CONTENTS = re.compile(r"^[ \t]*(?:table of )?contents[.:]?[ \t]*$", re.I | re.M)
_BARE = (
    re.compile(r"#{1,3} \S.*"),
    re.compile(rf"(?:\d{{1,3}}|{_ROMAN.upper()})(?:\.?|\.? +[A-Z][^a-z]*|\. +[A-Z].*[^.?!])"),
    re.compile(r"[A-Z]|[A-Z][A-Z ,'’-]{3,}\.?"),
)
_SHORT_LINE = re.compile(r"^[ \t]*+(\S.{0,99})$", re.M)
_PROSE = re.compile(r"\n\n(?= *\S.{50,}\n[a-z]| *\S.{150})")
_EVEN_PART = 20_000
_BREAKS = (re.compile(r"\n\n+"), *PROSE_BREAKS)


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    start: int
    end: int
    heading_end: int = 0
    """Where its heading ends, if it has one."""
    boilerplate: bool = False


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    start: int
    end: int


def body_span(text: str) -> tuple[int, int]:
    """What lies between Project Gutenberg's header and its licence."""
    header = GUTENBERG_START.search(text, 0, 30_000)
    start = (text.find("\n", header.end()) + 1) if header else 0
    licence = GUTENBERG_END.search(text, max(start, len(text) - 60_000))
    return start, max(start, text.rfind("\n", 0, licence.start())) if licence else len(text)


def find_sections(text: str, title: str) -> list[Section]:
    start, end = body_span(text)
    headings = _headings(text, start, end)
    sections = []
    if headings:
        front = text[: headings[0].start].strip()
        # A title and an author alone are no chapter.
        lines = list(filter(None, front.split("\n")))
        brief = len(lines) <= 2 and len(front) < 150 and not (start or front.endswith("."))
        if not brief:
            sections.append(Section(title, 0, headings[0].start))
        for heading, stop in zip(headings, [*(h.start for h in headings[1:]), end], strict=True):
            sections.append(Section(heading.text, heading.start if sections else 0, stop, heading.end))
        sections = [part for section in sections for part in _divided(text, section)]
    else:
        cuts = even_cuts(text, start, end, _EVEN_PART, _BREAKS) if end - start > _EVEN_PART * 1.5 else []
        for number, (first, stop) in enumerate(pairwise([0, *cuts, end]), 1):
            sections.append(Section(f"Part {number}" if cuts else title, first, stop))
    if text[end:].strip():
        sections.append(Section("Licence", end, len(text), boilerplate=True))
    return sections


def contents_list(text: str, start: int, end: int) -> tuple[int, int]:
    """Where the contents list in a book's front matter starts and ends; empty if it has none."""
    lines = _SHORT_LINE.finditer(text, start, end)
    first = next((m.start() for m in lines if _CONTENTS.match(m[1]) or _LABELLED.match(m[1])), end)
    prose = _PROSE.search(text, first, end)
    return first, prose.start() if prose else end


def _divided(text: str, section: Section) -> list[Section]:
    if section.end - section.start <= limits.CHAPTER_LENGTH:
        return [section]
    cuts = even_cuts(text, section.start, section.end, limits.CHAPTER_LENGTH // 4, _BREAKS)
    return [
        Section(part_title(section.title, number), start, end, section.heading_end if number == 1 else 0)
        for number, (start, end) in enumerate(pairwise([section.start, *cuts, section.end]), 1)
    ]


def _blank_before(text: str, offset: int) -> int:
    before = text[max(0, offset - 200) : offset]
    return before[len(before.rstrip()) :].count("\n") - 1 if before.strip() else 9


def _blank_after(text: str, offset: int) -> bool:
    return text[offset : offset + 2] in ("\n\n", "\n", "")


def _headings(text: str, start: int, end: int) -> list[_Line]:
    labelled: list[_Line] = []
    named: list[_Line] = []
    alone: list[_Line] = []
    for match in _SHORT_LINE.finditer(text, start, end):
        label = _LABELLED.match(match[1])
        if not (label or _blank_after(text, match.end())):
            continue
        line = _Line(match[1].strip(), match.start(), match.end())
        if label:
            if _reads_as_heading(text, line, label["rest"]):
                labelled.append(line)
        elif _blank_before(text, line.start):
            (named if _NAMED.fullmatch(line.text) else alone).append(line)
    found = _without_contents_list(text, labelled, end)
    for pattern in _BARE:
        if len(found) < 2:
            bare = [line for line in alone if pattern.fullmatch(line.text)]
            if pattern is _BARE[-1]:
                bare = [line for line in bare if _blank_before(text, line.start) > 1]
            elif pattern is _BARE[1] and bare and not re.match(r"0*[1I]\b", bare[0].text):
                continue
            bare = _without_contents_list(text, bare, end)
            # Numbered lists, stanzas and speakers' names come far closer together than chapters do.
            if len(bare) > 1 and (end - start) / len(bare) > (1000 if len(bare) > 12 else 100):
                found = bare
    if not found:
        return []
    found += [line for line in named if not _is_listed(text, line, end)]
    return [_with_subtitle(text, line) for line in sorted(found, key=lambda line: line.start)]


def _reads_as_heading(text: str, line: _Line, rest: str) -> bool:
    """Tells "Chapter 4: The Moor" from a sentence, or a wrapped line, that starts the same way."""
    words = rest.lstrip(" .:—–-").strip()
    if words and (words[0].islower() or words[0] in ",;)’'" or words[-1] in ",;"):
        return False
    if _blank_before(text, line.start):
        return _blank_after(text, line.end) or len(line.text) < 60
    before = text[max(0, line.start - 101) : line.start - 1].rpartition("\n")[2].strip()
    runs_on = len(before) > 45 and re.search(r"[a-z,]$", before) and not _LABELLED.match(before)
    return not runs_on and len(line.text) < 60


def _key(line: _Line) -> str:
    label = _LABELLED.match(line.text)
    return f"{label['kind']} {label['number']}".lower() if label else line.text.lower().rstrip(".")


def _is_listed(text: str, line: _Line, end: int) -> bool:
    following = text[line.end : min(end, line.end + 200)].strip().partition("\n")[0]
    return not following or bool(_LABELLED.match(following) or _NAMED.fullmatch(following))


def _without_contents_list(text: str, lines: list[_Line], end: int) -> list[_Line]:
    """Drops the opening run of headings that have no text under them and come again later."""
    keys = [_key(line) for line in lines]
    last_use = {key: index for index, key in enumerate(keys)}
    announced = bool(lines and _CONTENTS.search(text, max(0, lines[0].start - 300), lines[0].start))
    listed = 0
    while listed < len(lines) and last_use[keys[listed]] > listed:
        gap = text[lines[listed].end : lines[listed + 1].start].strip()
        if not (_is_caption(gap) or (announced and len(gap) < 600)):
            # The list's last entry is followed by whatever comes before the first chapter.
            listed += bool(listed or announced) and keys[listed] not in keys[:listed]
            break
        listed += 1
    lines = lines[listed:]
    # A heading with nothing under it, such as "Book One", opens the chapter that follows.
    kept: list[_Line] = []
    start = None
    for line, stop in zip(lines, [*(line.start for line in lines[1:]), end], strict=False):
        start = line.start if start is None else start
        if text[line.end : stop].strip():
            kept.append(_Line(line.text, start if line.start - start < 60 else line.start, line.end))
            start = None
    return kept


def _is_caption(text: str) -> bool:
    return len(text) < 80 and "\n" not in text and not re.search(r"[a-z][.!?]['\"”’]?$", text)


def _with_subtitle(text: str, line: _Line) -> _Line:
    title = line.text.lstrip("# ")
    label = _LABELLED.match(title)
    following = re.compile(r"\n\n?[ \t]*([A-Z].{0,60})\n\n").match(text, line.end)
    if label and not label["rest"].strip(" .:") and following:
        subtitle = following[1].strip()
        if (subtitle.isupper() or subtitle[-1].isalpha()) and not _LABELLED.match(subtitle):
            return _Line(f"{title} {subtitle}", line.start, following.end(1))
    return _Line(title, line.start, line.end)
