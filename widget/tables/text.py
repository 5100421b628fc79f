"""The cells of delimited text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ..engine.words import InputError
from .bulk import FEWEST_ROWS, guess_layout, spread_sample
from .cells import looks_numeric
from .encoding import decode
from .grid import Grid, Rows, Sliced, gather, scaled
from .limits import is_within_limits
from .lines import Lines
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
PARSED = 0.8  # The share of the time that has passed once the regular lines are parsed


def text_grid(data: bytes, encoding: str, found: Found) -> Sliced[Grid]:
    text = decode(data, encoding, found).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise InputError("problem.binary")
    for name, start in MARKUP.items():
        if re.match(start, text[:2000]):
            raise InputError("problem.format", format=name)
    if "sep=" in text[:8]:  # Excel's hint is no row.
        text = re.sub(r"(?m)^sep=.\s*?$", "", text[:8]) + text[8:]
    head = [line[0][:HEAD_WIDTH] for line in islice(re.finditer(r"[^\r\n]+", text), HEAD_LINES)]
    delimiter = max(DELIMITERS, key=lambda each: share_of_numbers("\n".join(head), each))
    grid = Grid(delimiter=delimiter, starts_quoted=all(line[0] == '"' for line in head))
    parsed = yield from scaled(parse_regular_lines(text, delimiter), 0, PARSED)
    if parsed:
        bulk, others = parsed
        grid.rows = Rows(bulk)
        return (yield from scaled(gather(grid, others, len(bulk.is_regular)), PARSED, 1))
    line_count = max(text.count("\n"), text.count("\r"), 1)
    return (yield from gather(grid, enumerate(split(text, delimiter), 1), line_count))


def parse_regular_lines(
    text: str, delimiter: str
) -> Sliced[tuple[Lines, Iterable[tuple[int, list[str]]]] | None]:
    """Parse a long text's regular lines, and cut the others into cells, with their numbers.

    This gives None for a text with no regular layout, or with a row that is not one line.
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    if len(lines) < FEWEST_ROWS:
        return None
    sample = cut_lines(spread_sample(lines), delimiter)
    layout = guess_layout(sample or [], "." if delimiter == "," else ".,")
    if not layout or not is_within_limits(len(lines), layout.width):
        return None
    bulk = Lines(lines, layout, delimiter, partial(cut_line, delimiter=delimiter))
    for block in bulk.blocks():
        bulk.parse(block)
        yield block.start / len(lines)
    others = bulk.irregular_lines()
    texts = [lines[line - 1] for line in others]
    doubtful = [each for each in texts if '"' in each or len(each) > csv.field_size_limit()]
    if cut_lines(doubtful, delimiter) is None:
        return None
    return bulk, zip(others, csv_rows(texts, delimiter), strict=True)


def csv_rows(lines: Iterable[str], delimiter: str) -> Any:
    """A `csv.reader` of the lines. Where spaces part the cells, so do tabs."""
    if delimiter == " ":
        lines = map(with_spaces, lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def with_spaces(line: str) -> str:
    return line.replace("\t", " ").lstrip()


def cut_line(line: str, delimiter: str) -> list[str]:
    row: list[str] = next(csv_rows([line], delimiter))
    return row


def cut_lines(lines: Sequence[str], delimiter: str) -> list[list[str]] | None:
    """Each line's cells, or None unless each line is a whole row."""
    try:
        *rows, _ = csv_rows([*lines, ""], delimiter)  # An open quote would swallow the last.
    except csv.Error:
        return None
    return rows if len(rows) == len(lines) else None


def split(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield each row's cells. A stray quotation mark is refused, since it would swallow rows."""
    lines = io.StringIO(text, newline="").readlines()
    if delimiter == " ":
        lines = list(map(with_spaces, lines))
    reader = csv_rows(lines, delimiter)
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
