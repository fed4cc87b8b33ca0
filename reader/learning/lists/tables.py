"""Reads a text, CSV, TSV or xlsx file as rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

import charset_normalizer

from reader.errors import GlosslineError

LARGEST_FILE = 50 * 2**20
LARGEST_UNPACKED = 200 * 2**20
MOST_ROWS = 500_000
MOST_CELLS = 5_000_000
SEPARATORS = "\t;,|"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Not a column headed "#", nor a spreadsheet's "#N/A".
_COMMENT = re.compile(r"\s*(?://|#(?![\t;,|]|N/A|[A-Z/0]+[!?]))")
_LINES_SNIFFED = 500
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Table = list[list[str]]


def read_tables(path: Path, data: bytes) -> list[Table]:
    """One for a text file, or one for each visible sheet. The file's content decides, not its name."""
    if data.startswith(b"PK\x03\x04"):
        return _sheets(path, data)
    if data.startswith(_OLD_EXCEL):
        raise GlosslineError(f"{path} is an old or password-protected Office file; save it as xlsx or CSV.")
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or data.startswith((b"%PDF", b"{\\rtf")):
        raise GlosslineError(f"{path} is not a word list: save it as UTF-8 text, CSV or xlsx.")
    return [_rows(path, str(match).lstrip("\ufeff").replace("\0", "").rstrip("\x1a"))]


def _too_long(path: Path) -> GlosslineError:
    return GlosslineError(f"{path} is too long: a list may have {MOST_ROWS:,} rows and {MOST_CELLS:,} cells.")


def _separator(lines: list[str]) -> str:
    """The one on most lines; the first of SEPARATORS among those that are on nearly as many."""
    sample = [re.sub(r'"[^"]*"|\([^()]*\)', "", line[:2000]) for line in lines[:_LINES_SNIFFED]]
    counts = {mark: sum(mark in line.strip(" ") for line in sample) for mark in SEPARATORS}
    return next(mark for mark in SEPARATORS if counts[mark] >= 0.8 * max(counts.values()))


def _rows(path: Path, text: str) -> Table:
    lines = [line for line in text.splitlines() if line.strip() and not _COMMENT.match(line)]
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0].strip(" ")) if lines else None
    lines = [line.replace("，", ",").replace("、", ",") + "\n" for line in lines[bool(declared) :]]
    separator = declared[1] if declared else _separator(lines)
    if len(lines) > MOST_ROWS or text.count(separator) > MOST_CELLS:
        raise _too_long(path)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quotation mark would otherwise swallow every line after it.
        return [line.rstrip("\n").split(separator) for line in lines]


def _sheets(path: Path, data: bytes) -> list[Table]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise _too_long(path)
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tables, cells = [], 0
            for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state them wrongly.
                tables.append(table := list[list[str]]())
                for row in islice(sheet.iter_rows(values_only=True), 2**20):
                    if (cells := cells + len(row)) > MOST_CELLS or len(table) > MOST_ROWS:
                        raise _too_long(path)
                    if any(cell is not None for cell in row):
                        table.append(["" if cell is None else str(cell) for cell in row])
            return tables
    except GlosslineError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise GlosslineError(
            f"{path} is damaged or is not an xlsx workbook; save it as xlsx or CSV."
        ) from error
