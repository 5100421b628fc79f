"""The rows under a header that hold data, without the headings and remarks among them."""

from contextlib import suppress

import numpy as np

from dimred.checks import Indices, Mask

from ..engine.words import InputError
from .cells import MISSING, looks_numeric
from .grid import Grid, among
from .header import Head

GAP_SIGNS = {*MISSING, "-", ".", "..", ":", "?"}
FIRST_ROWS = 20  # With no header, these show how many cells a row may have.


def data_lines(grid: Grid, head: Head, skip: set[int], use: set[int]) -> Indices:
    """The lines to read. Skipped rows are among them, if they fit the table."""
    width = grid.width
    headers = [grid.rows[line] for line in head.lines]

    def is_wanted(line: int) -> bool:
        row = grid.rows[line]
        if line in head.lines or (line in skip and len(row) > max(width, len(head.names))):
            return False
        return line in use or (
            line > head.end and row not in headers and is_data(row, head.numeric)
        )

    lines = grid.rows.lines
    wanted = surely_data(grid, head) & (lines > head.end) & ~among(lines, skip)
    wanted[~wanted] = [is_wanted(line) for line in lines[~wanted].tolist()]
    lines = lines[wanted]
    while (
        len(lines)
        and lines[-1] not in use
        and is_footnote(grid, int(lines[-1]), head.numeric, width)
    ):
        lines = lines[:-1]
    if among(lines, skip).all():
        raise InputError("problem.no_numbers")
    return lines


def surely_data(grid: Grid, head: Head) -> Mask:
    """Which of a grid's rows are known, without their cells, to be data and not the header."""
    bulk, lines = grid.rows.bulk, grid.rows.lines
    if not bulk or len(bulk.numbers.keys() & head.numeric) < 2:
        return np.zeros(len(lines), bool)
    sure = grid.rows.are_regular(lines)
    j = bulk.layout.numeric[0]
    for line in head.lines:  # A header of numbers may be repeated among the regular rows.
        with suppress(IndexError, ValueError):
            sure &= bulk.numbers[j][lines] != float(grid.rows[line][j].replace(",", "."))
    return sure


def is_data(row: list[str], numeric: list[int]) -> bool:
    """Whether a row has a number where numbers belong, or says that they are missing."""
    if row[0].lstrip().startswith(("# ", "//")):
        return count_numbers(row, numeric) >= 2
    middle = numeric[len(numeric) // 2]
    if len(row) > middle and row[middle].lstrip("-").replace(".", "", 1).isdecimal():
        return True  # A short cut, for nearly every row
    cells = [row[j] for j in numeric if j < len(row)]
    return any(looks_numeric(cell) or cell.strip().lower() in GAP_SIGNS for cell in cells)


def count_numbers(row: list[str], numeric: list[int]) -> int:
    return sum(looks_numeric(row[j]) for j in numeric if j < len(row))


def is_footnote(grid: Grid, line: int, numeric: list[int], width: int) -> bool:
    """Whether a last row is a source or a page number: words, one number, and few cells."""
    row = grid.rows[line]
    if not row[0].strip() or looks_numeric(row[0]) or count_numbers(row, numeric) > 1:
        return False
    if len(numeric) <= 2 and grid.length(line) >= width:
        return False  # It has half of its numbers, and a place for the rest.
    return len(row) < width and 2 * len(row) <= width + 1


def table_width(grid: Grid, head: Head, lines: Indices) -> int:
    """The number of columns. A row with cells to spare is refused, as they may be misplaced."""
    width = max(grid.width, len(head.names))
    room = max(map(grid.length, head.lines or lines[:FIRST_ROWS].tolist()))
    if head.lines and room < grid.width and 2 * len(head.numeric) > grid.width + 1:
        raise InputError("problem.ragged", row=int(lines[0]), count=grid.width, width=room)
    if grid.rows.bulk and grid.rows.bulk.longest <= width:
        lines = lines[~grid.rows.are_regular(lines)]
    longer = [line for line in lines.tolist() if len(grid.rows[line]) > width]
    for line in longer:
        if grid.length(line) > room:
            raise InputError("problem.ragged", row=line, count=len(grid.rows[line]), width=width)
    return max([width, *(len(grid.rows[line]) for line in longer)])
