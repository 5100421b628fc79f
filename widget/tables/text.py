"""The cells of delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import from_bytes

from ..engine.words import InputError
from .cells import looks_numeric
from .grid import Grid, Task, gather
from .options import ENCODINGS, encoding_name
from .table import Found

# What spreadsheets write. A longer list makes wrong guesses likelier on files of mostly digits.
GUESSED = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
GUESSED += ["cp1252", "cp1251", "gb18030", "cp932"]
DELIMITERS = "\t;|, "  # Of two that fit equally well, the earlier wins.
MARKUP = {
    "JSON": r'\s*(\{\s*["}]|\[\s*[\[{\]])',
    "HTML": r"(?is)\s*(<\?xml.*?>\s*)?<(!doctype html|html|head|meta|body|table|div)\b",
    "XML": r"\s*<\?xml",
}


def text_grid(data: bytes, encoding: str, found: Found) -> Task[Grid]:
    text = decode(data, encoding, found).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise InputError("problem.binary")
    for name, start in MARKUP.items():
        if re.match(start, text[:2000]):
            raise InputError("problem.format", format=name)
    text = re.sub(r"(?m)^sep=.\s*?$", "", text[:8]) + text[8:]  # Excel's hint is no row.
    head = "\n".join(line[0][:1000] for line in islice(re.finditer(r"[^\r\n]+", text), 300))
    delimiter = max(DELIMITERS, key=lambda delimiter: fit(head, delimiter))
    lines = max(text.count("\n"), text.count("\r"), 1)
    return (yield from gather(Grid(delimiter=delimiter), split(text, delimiter), lines))


def decode(data: bytes, encoding: str, found: Found) -> str:
    if encoding:
        found.encoding = encoding
        try:
            return data.decode(ENCODINGS[encoding])
        except UnicodeError:
            raise InputError("problem.encoding", name=encoding) from None
    # A table's words are at its top. Further down, its digits would look like garbled prose.
    best = from_bytes(
        data, steps=1, chunk_size=80, threshold=9, cp_isolation=GUESSED, preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError("problem.binary")
    found.encoding = encoding_name(best.encoding)
    return str(best)


def split(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        (line.replace("\t", " ").lstrip() for line in lines) if delimiter == " " else lines,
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
