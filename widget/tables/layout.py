"""Where the table is in a file: its header and body, without titles, comments and totals."""

import re
from itertools import islice, pairwise
from statistics import mode
from typing import NamedTuple

import numpy as np

from ..words import InputError, Note, listing, note
from .cells import is_missing, looks_numeric, tidy
from .table import Column

Rows = dict[int, list[str]]  # By row number in the file; no row is blank or ends in a blank

SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|median|minimum|maximum|variance"
    r"|std?\.? ?dev\.?|standard deviation|合计|总计|平均值?):?"
)
MAYBE_SUMMARY = re.compile(r"(?i)(sd|std|sem?|min|max|count|range):?")  # Max may be a student.
FULL_MARKS = "Points Possible"  # In a Canvas grade book, this row is neither header nor data.
EXPORTED_INDEX = re.compile(r"(?i)unnamed: 0(\.\d+)?|\.\.\.1|rownames")
IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?id|student (number|no\.?)|.*[学编]号)|.*[a-z]I[Dd]")
INDEX_NAME = re.compile(r"X|(?i:index|row|no\.?|nr\.?|#)")


class Layout(NamedTuple):
    names: list[str]
    unnamed: set[int]
    has_header: bool
    rows: list[list[str]]  # Each as long as `names`
    lines: list[int]
    notes: list[Note]


def find_layout(everything: Rows) -> Layout:
    content = {line: row for line, row in everything.items() if row[0].strip() != FULL_MARKS}
    rows = {line: row for line, row in content.items() if not is_comment(row)}
    if not rows:
        raise InputError("problem.empty")
    numeric = number_columns(rows)
    first = next(line for line, row in rows.items() if is_data(row, numeric))
    above = {line: row for line, row in content.items() if line < first}
    body = {line: row for line, row in rows.items() if line >= first}
    width = mode(map(len, islice(body.values(), 200)))

    header_line = find_header(above, len(numeric))
    if header_line is None and names_are_numbers(body, numeric):
        header_line = first
    header = everything[header_line] if header_line else []
    body = {line: row for line, row in body.items() if row != header}
    for line in footer_lines(body, numeric):
        del body[line]
    if not body:
        raise InputError("problem.no_numbers")

    if len(header) == width - 1 and has_row_names(body):
        header = ["", *header]  # R's write.table gives its row names no heading.
    elif header and len(header) < width and 2 * len(numeric) > width + 1:
        raise InputError("problem.ragged", row=next(iter(body)), count=width, width=len(header))
    width = max(width, len(header)) if header else max(map(len, islice(body.values(), 20)))
    for line, row in body.items():
        if len(row) > width:
            raise InputError("problem.ragged", row=line, count=len(row), width=width)
        row += [""] * (width - len(row))

    given = [tidy(name).removeprefix("# ") for name in header] + [""] * (width - len(header))
    notes = [] if header else [note("data.no_header")]
    if skipped := [line for line in everything if line not in body and line != header_line]:
        notes.append(note("data.skipped", rows=listing(skipped, 8)))
    unnamed = {j for j, name in enumerate(given) if not name}
    return Layout(unique(given), unnamed, bool(header), list(body.values()), list(body), notes)


def is_comment(row: list[str]) -> bool:
    return row[0].lstrip().startswith(("# ", "//")) and sum(map(looks_numeric, row)) < 2


def number_columns(rows: Rows) -> list[int]:
    """The columns that hold mostly numbers near the top of the file."""
    sample = [row for row in islice(rows.values(), 200) if len(row) > 1]
    if not sample:
        raise InputError("problem.one_column")
    kinds = [[None if is_missing(c) else looks_numeric(c) for c in row] for row in sample]
    kinds = [row for row in kinds if any(row)]
    columns = [[row[j] for row in kinds if j < len(row)] for j in range(max(map(len, sample)))]
    numeric = [j for j, column in enumerate(columns) if column.count(True) > column.count(False)]
    if not numeric:
        raise InputError("problem.no_numbers")
    return numeric


def is_data(row: list[str], numeric: list[int]) -> bool:
    """A row of data has no more text than numbers where numbers belong. A title has one cell."""
    cells = [row[j] for j in numeric if j < len(row) and row[j].strip()]
    numbers, gaps = sum(map(looks_numeric, cells)), sum(map(is_missing, cells))
    wide_enough = len(row) > 1 and 2 * len(row) > numeric[-1] + 1
    return wide_enough and (
        2 * (numbers + gaps) >= len(cells) if numbers else 0 < gaps == len(cells)
    )


def find_header(above: Rows, numeric: int) -> int | None:
    """The fullest row above the data. Of names with units under them, the names."""
    filled = {line: sum(bool(cell.strip()) for cell in row) for line, row in above.items()}
    best = max(filled, key=lambda line: (filled[line], line), default=None)
    if best is None or filled[best] < max(2, numeric / 2):
        return None
    repeats = len(set(above[best])) < len(above[best]) or any("(" in c[:1] for c in above[best])
    return best - 1 if repeats and filled.get(best - 1) == filled[best] else best


def names_are_numbers(body: Rows, numeric: list[int]) -> bool:
    """Whether the first row counts evenly upward, as years and pandas' default names do."""
    first, *rest = islice(body.values(), 20)
    cells = [first[j].strip() for j in numeric if j < len(first) and first[j].strip()]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    values = list(map(int, cells))
    steps = {b - a for a, b in pairwise(values)}
    if len(steps) > 1 or min(steps) < 1:
        return False
    whole = all(row[j].strip().isdecimal() for row in rest for j in numeric[1:] if j < len(row))
    counting = steps == {1} and values[0] == 0
    years = values[0] >= 1900 and values[-1] <= 2100
    return not first[0].strip() or years or (not whole and (counting or len(values) > 3))


def footer_lines(body: Rows, numeric: list[int]) -> list[int]:
    """Totals and remarks under the table. A doubtful row counts below a sure one, or in a pair."""
    sure: list[int] = []
    doubtful: list[int] = []
    for line, row in reversed(body.items()):
        remark = not any(map(looks_numeric, row)) and 2 * len(row) <= numeric[-1] + 1
        if remark or is_headed(row, SUMMARY, body):
            sure += [*doubtful, line]
            doubtful = []
        elif is_headed(row, MAYBE_SUMMARY, body):
            doubtful.append(line)
        else:
            break
    return sure + doubtful if len(doubtful) > 1 else sure


def is_headed(row: list[str], words: re.Pattern[str], body: Rows) -> bool:
    """Whether the row has one of the words to itself. One that recurs in its column is a class."""
    return any(
        words.fullmatch(cell.strip())
        and sum(other[j : j + 1] == [cell] for other in body.values()) == 1
        for j, cell in enumerate(row)
    )


def has_row_names(body: Rows) -> bool:
    names = [row[0].strip() for row in body.values()]
    numbers = any(looks_numeric(name) and not name.isdecimal() for name in names[:200])
    counts = names[0] in ("0", "1") or not names[0].isdecimal()
    return counts and not numbers and len(set(names)) == len(names)


def unique(given: list[str]) -> list[str]:
    names: list[str] = []
    for j, name in enumerate(given, 1):
        name = name or f"column {j}"
        while name in names:
            name = f"{name} ({j})"
        names.append(name)
    return names


def is_identifier(column: Column) -> bool:
    """Whether a column is named like an ID, and holds whole numbers."""
    if column.numbers is None or not IDENTIFIER.fullmatch(column.name):
        return False
    return not (np.nan_to_num(column.numbers) % 1).any()


def is_counter(column: Column, layout: Layout, width: int) -> bool:
    """Whether a leading column only numbers the rows, as pandas and R write it."""
    values = column.numbers
    if values is None or np.isnan(values).any() or (values % 1).any():
        return False
    unnamed = layout.names.index(column.name) in layout.unnamed
    if (unnamed and layout.has_header) or EXPORTED_INDEX.fullmatch(column.name):
        return True
    counts = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return counts and width > 2 and (unnamed or bool(INDEX_NAME.fullmatch(column.name)))
