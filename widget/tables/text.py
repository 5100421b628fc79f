"""Rows of cells from delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from ..words import InputError
from .cells import looks_numeric

# What spreadsheets write. A longer list makes wrong guesses likelier on files of mostly digits.
ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1251",
    "gb18030",
    "cp932",
]
DELIMITERS = "\t;|, "  # Of two that fit equally well, the earlier wins.


def text_rows(data: bytes) -> Iterator[list[str]]:
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=9)
    text = str(min(readings, key=unlikeliness, default="\0"))
    if "\0" in text:
        raise InputError("problem.binary")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = re.sub(r"(?m)^sep=.\s*?$", "", text[:8]) + text[8:]  # Excel's hint is no row.
    head = text[:200_000]
    yield from split(text, max(DELIMITERS, key=lambda delimiter: fit(head, delimiter)))


def unlikeliness(reading: CharsetMatch) -> tuple[bool, float, int]:
    """The library's own ranking is made for prose, and a table has too few words for it."""
    is_utf_8 = reading.encoding == "utf_8" and "\0" not in str(reading)
    return not is_utf_8, reading.chaos, ENCODINGS.index(reading.encoding)


def split(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        map(str.lstrip, lines) if delimiter == " " else lines,
        delimiter=delimiter,
        skipinitialspace=True,
    )
    start = 1
    try:
        for row in reader:
            # A quote that never closes would swallow the rows after it without a word.
            if reader.line_num > start and any(swallowed_rows(c, delimiter, len(row)) for c in row):
                raise csv.Error
            yield row
            start = reader.line_num + 1
    except csv.Error:
        raise InputError("problem.quote", row=start) from None


def swallowed_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether a cell of several lines holds what looks like a row of data."""
    rows = [line.split(delimiter) for line in cell.splitlines()[1:]]
    return any(len(row) >= width and sum(map(looks_numeric, row)) >= 2 for row in rows)


def fit(text: str, delimiter: str) -> float:
    """The share of cells that are numbers, if the text is cut at this delimiter."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(filter(None, split(text, delimiter)), 200))
    except InputError:
        rows += [line.split(delimiter) for line in text.splitlines()[:200] if line]
    cells = [cell for row in rows for cell in row[:50] if cell.strip()]
    if 2 * sum(len(row) > 1 for row in rows) < len(rows) or not cells:
        return -1
    share = sum(map(looks_numeric, cells)) / len(cells)
    return share / 4 if delimiter == " " else share  # Spaces also occur inside cells.
