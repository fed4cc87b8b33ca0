"""Works out where in a table its words are: under a heading, in one column, or in every cell."""

import re
from collections.abc import Callable

from reader.glossing.profile import KNOWN, LEARNING
from reader.language.stop_words import STOP_WORDS
from reader.learning.lists.cells import PART_OF_SPEECH, words_in
from reader.learning.lists.tables import Table
from reader.learning.lists.word_list import Listed, WordList, met_in

IsEnglish = Callable[[str], bool]

WORD_HEADING = re.compile(
    r"(?:(?:english|known|new|my|the|target)[ _]?)?(?:(?:head ?)?words?|lemmas?|terms?|vocab(?:ulary)?)"
    r"(?:[ _]?list| ?/ ?phrase)?|英文|英语|英語|单词|單字|単語|단어|영어"
)
# These are words in their own right, so they are headings only above other columns.
LOOSE_HEADING = re.compile("english|front|expression|entry|stem|phrase|item")
_NOT_A_NUMBER = re.compile("(?i)nan|inf(?:inity)?|null|none|na")
ROWS_ABOVE_HEADING = 12
ROWS_SAMPLED = 300
NO_WORD = "with no English word"
HEADING = "as a title, heading or total"
OTHER_COLUMN = "in other columns"


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _heading_column(row: list[str]) -> int | None:
    patterns = (WORD_HEADING, LOOSE_HEADING) if len(_filled(row)) > 1 else (WORD_HEADING,)
    names = [cell.lower().strip(" :*\"'") for cell in row]
    return next(
        (at for pattern in patterns for at, name in enumerate(names) if pattern.fullmatch(name)), None
    )


def _is_one_word(cell: str, is_english: IsEnglish) -> bool:
    return any(is_english(word) and not PART_OF_SPEECH.fullmatch(word) for word in words_in(cell))


def _find_heading(rows: Table, is_english: IsEnglish) -> int | None:
    """Above it there may be titles, which are narrower than it or are no words."""
    found = None
    for number, row in enumerate(rows[:ROWS_ABOVE_HEADING]):
        width = len(_filled(row))
        above = (each for each in rows[:number] if len(_filled(each)) >= width)
        has_words_above = any(
            _heading_column(each) is None and _is_one_word(_filled(each)[0], is_english) for each in above
        )
        is_wider = found is None or width > len(_filled(rows[found])) or number == found + 1
        if _heading_column(row) is not None and not has_words_above and is_wider:
            found = number
    return found


def _word_columns(rows: Table, is_english: IsEnglish) -> list[int] | None:
    """With no heading: the first column that is mostly different words, or None if every cell is a word."""
    sample = [row[:50] for row in rows[:ROWS_SAMPLED]]
    columns = [_filled([row[at] for row in sample if at < len(row)]) for at in range(max(map(len, sample)))]
    scores = [len({cell for cell in column if _is_one_word(cell, is_english)}) for column in columns]
    used = [(score, len(column)) for score, column in zip(scores, columns, strict=True) if column]
    is_all_words = sum(score for score, _ in used) >= 0.8 * sum(size for _, size in used)
    is_all_words &= all(score >= size / 2 or size < 3 for score, size in used)
    # Two full columns of words are a list with synonyms.
    if is_all_words and (len(rows) == 1 or len(used) > 2):
        return None
    return [next(at for at, score in enumerate(scores) if score >= 0.7 * max(scores))]


def _spread(rows: Table, is_english: IsEnglish) -> Table:
    """Words with only spaces between them, which unlike prose or phrases have few stop words."""
    lines = [row[0].split() for row in rows[:ROWS_SAMPLED] if len(row) == 1]
    words = [word.lower() for line in lines for word in line]
    is_run = len(lines) == len(rows[:ROWS_SAMPLED]) and len(words) >= 3 * len(lines)
    is_run = is_run and sum(word not in STOP_WORDS and is_english(word) for word in words) >= 0.8 * len(words)
    return [[word] for row in rows for word in " ".join(row).split()] if is_run else rows


def _is_title(cell: str, is_english: IsEnglish) -> bool:
    return " " in cell.strip() and not any(map(is_english, words_in(cell)))


def read_table(table: Table, is_english: IsEnglish, found: WordList) -> None:
    rows = [cells for row in table if any(cells := [cell.strip() for cell in row])]
    if not rows:
        return
    rows = _spread(rows, is_english)
    names: list[str] = []
    if (heading := _find_heading(rows, is_english)) is not None and not _is_line_of_words(rows):
        names, columns = [cell.lower() for cell in rows[heading]], [_heading_column(rows[heading]) or 0]
        first = heading + 1
    else:
        titles = (len(_filled(row)) == 1 and _is_title(_filled(row)[0], is_english) for row in rows)
        first = next((number for number, is_title in enumerate(titles) if not is_title), 0)
        first = first if first < ROWS_ABOVE_HEADING else 0
        columns = _word_columns(rows[first:], is_english) or list(range(max(map(len, rows))))
        first += _heads_numbers(rows[first:])
    last = len(rows) - _ends_in_total(rows)
    for row in (*rows[:first], *rows[last:]):
        found.skip(HEADING, " ".join(_filled(row)))
    for row in rows[first:last]:
        if names and [cell.lower() for cell in row] == names:
            found.skip(HEADING, " ".join(_filled(row)))
            continue
        cells = _filled([row[at] for at in columns[: len(row)] if at < len(row)])
        if not cells:
            found.skip(NO_WORD, " ".join(_filled(row)))
        elif not names and len(columns) == 1:
            for other in (cell for cell in row[columns[0] + 1 :][:1] if _is_one_word(cell, is_english)):
                found.skip(OTHER_COLUMN, other)
        for cell in cells:
            _take(cell, dict(zip(names, row, strict=False)), found)


def _is_line_of_words(rows: Table) -> bool:
    """One line such as "ant, word, zoo", in which "word" is no heading."""
    return len(rows) == 1 and _heading_column(rows[0]) != 0


def _ends_in_total(rows: Table) -> bool:
    label, *rest = _filled(rows[-1])
    is_label = re.fullmatch(r"(?i)(?:grand )?totals?:?|sum", label) is not None
    return is_label and len(rows) > 2 and bool(rest) and not any(cell[0].isalpha() for cell in rest)


def _heads_numbers(rows: Table) -> bool:
    """A first row with text above a column of numbers is a heading, whatever its language."""
    below = rows[1:6]
    return len(below) > 1 and any(
        cell.isalpha()
        and not _NOT_A_NUMBER.fullmatch(cell)
        and all(at < len(row) and row[at][:1].isdigit() for row in below)
        for at, cell in enumerate(rows[0][:50])
    )


def _take(cell: str, fields: dict[str, str], found: WordList) -> None:
    words = words_in(cell)
    # "Unit 2" and "Animals:" divide a list.
    if re.fullmatch(r"(?i)(?:unit|lesson|chapter|week|part|list|level|page|day) \d+\b.*|[^:]+:", cell):
        return found.skip(HEADING, cell)
    if not words:
        return found.skip(NO_WORD, cell)
    status = fields.get("status", "").lower()
    sense = fields.get("sense", "") if "%" in fields.get("sense", "") else ""
    for word in words:
        met = met_in(fields.get("sentence", "").removeprefix("'"), word, fields.get("book", ""))
        found.words.append(Listed(word, status if status in (KNOWN, LEARNING) else None, sense, met))
    return None
