"""The cells of delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ..engine.words import InputError
from .cells import looks_numeric
from .encoding import decode
from .grid import Grid, Sliced, gather
from .table import Found

DELIMITERS = "\t;|, "  # Of two that fit equally well, the earlier wins.
MARKUP = {
    "JSON": r'\s*(\{\s*["}]|\[\s*[\[{\]])',
    "HTML": r"(?is)\s*(<\?xml.*?>\s*)?<(!doctype html|html|head|meta|body|table|div)\b",
    "XML": r"\s*<\?xml",
}
HEAD_LINES, HEAD_WIDTH = 300, 1000  # The delimiter is chosen from this corner of the text,
SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 50  # and from this many of its cells.
SPACE_HANDICAP = 4  # Spaces also occur inside cells.


def text_grid(data: bytes, encoding: str, found: Found) -> Sliced[Grid]:
    text = decode(data, encoding, found).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise InputError("problem.binary")
    for name, start in MARKUP.items():
        if re.match(start, text[:2000]):
            raise InputError("problem.format", format=name)
    text = re.sub(r"(?m)^sep=.\s*?$", "", text[:8]) + text[8:]  # Excel's hint is no row.
    head = [line[0][:HEAD_WIDTH] for line in islice(re.finditer(r"[^\r\n]+", text), HEAD_LINES)]
    delimiter = max(DELIMITERS, key=lambda each: share_of_numbers("\n".join(head), each))
    grid = Grid(delimiter=delimiter, starts_quoted=all(line[0] == '"' for line in head))
    line_count = max(text.count("\n"), text.count("\r"), 1)
    return (yield from gather(grid, split(text, delimiter), line_count))


def split(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield each row's cells. A stray quotation mark is refused, since it would swallow rows."""
    lines = io.StringIO(text, newline="").readlines()
    if delimiter == " ":
        lines = [line.replace("\t", " ").lstrip() for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                check_quotes(lines[start : reader.line_num], delimiter)
            yield row
            start = reader.line_num
    except csv.Error:
        raise InputError("problem.quote", row=start + 1) from None


def check_quotes(lines: list[str], delimiter: str) -> None:
    """Raise csv.Error unless the lines are one row, with a quoted cell of several lines."""
    list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    # Two stray marks, such as dittos, close each other. Then each line is laid out as a row is.
    layouts = [
        [looks_numeric(cell.strip().strip('"')) for cell in line.split(delimiter)] for line in lines
    ]
    if sum(layouts[0]) >= 2 and all(layout == layouts[0] for layout in layouts):
        raise csv.Error


def share_of_numbers(text: str, delimiter: str) -> float:
    """The share of cells that are numbers if the text is cut at this delimiter, or else -1."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(filter(None, split(text, delimiter)), SAMPLE_ROWS))
    except InputError:
        rows += [line.split(delimiter) for line in text.splitlines()[:SAMPLE_ROWS] if line]
    cells = [cell for row in rows for cell in row[:SAMPLE_COLUMNS] if cell.strip()]
    if 2 * sum(len(row) > 1 for row in rows) < len(rows) or not cells:
        return -1
    share = sum(map(looks_numeric, cells)) / len(cells)
    return share / SPACE_HANDICAP if delimiter == " " else share
