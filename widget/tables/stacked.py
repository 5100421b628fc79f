"""Finding a second table that stands under the first in one file."""

from itertools import pairwise

import numpy as np

from dimred.checks import Indices

from .cells import is_missing, looks_numeric
from .grid import Grid
from .table import SecondTable

FEWEST_ROWS = 3  # A row or two of numbers at the top are an instrument's settings, and no table.
FIRST_CELLS = 50  # Enough of a row to judge it by


def find_second_table(grid: Grid, after: int) -> SecondTable | None:
    """The next table below line `after`: a header that follows a blank row or a title.

    A header that is repeated with the file's own title, as on a printout, starts no new table.
    """
    all_lines = grid.rows.lines
    lines = all_lines[all_lines > after].tolist()
    top = [grid.rows[line] for line in all_lines[all_lines <= after].tolist()]
    number_rows = top_end = 0
    while number_rows < FEWEST_ROWS and top_end < len(lines):
        top.append(grid.rows[lines[top_end]])
        number_rows += has_numbers(top[-1])
        top_end += 1
    for i in after_breaks(grid, all_lines[all_lines > after][:-1]):
        if i < top_end:
            continue
        line = lines[i]
        row, before = grid.rows[line], grid.rows[lines[i - 1]]
        has_title = len(before) == 1
        if has_title and before in top:
            continue
        repeats = repeats_header(row, top)
        if repeats or heads_numbers(row, grid.rows[lines[i + 1]]):
            rows = [n for n in lines[i + 1 :] if has_numbers(grid.rows[n]) and grid.rows[n] != row]
            if rows:
                start = lines[i - 1] if has_title else line
                return SecondTable(start, line, as_ranges(rows) if repeats else "")
    return None


def after_breaks(grid: Grid, lines: Indices) -> list[int]:
    """The positions of those lines that follow a blank row or a title."""
    breaks = np.diff(lines) > grid.spacing
    irregular = np.flatnonzero(~grid.rows.are_regular(lines[:-1]))
    breaks[irregular] |= np.array([len(grid.rows[n]) == 1 for n in lines[irregular].tolist()], bool)
    return [i + 1 for i in np.flatnonzero(breaks).tolist()]


def has_numbers(row: list[str]) -> bool:
    return sum(map(looks_numeric, row[:FIRST_CELLS])) >= 2


def repeats_header(row: list[str], top: list[list[str]]) -> bool:
    """Whether the row is the same as one that stands above the first rows of numbers."""
    above_data = top[: len(top) - FEWEST_ROWS + 1]  # The first may be years.
    return len(row) > 1 and row in above_data and not all(map(looks_numeric, row))


def heads_numbers(row: list[str], below: list[str]) -> bool:
    """Whether the row has a different word over each number of the row below, an index aside."""
    if not has_numbers(below) or any(map(looks_numeric, row[:FIRST_CELLS])):
        return False
    columns = [j for j, cell in enumerate(below[:FIRST_CELLS]) if j > 0 and looks_numeric(cell)]
    names = {row[j] for j in columns if j < len(row) and not is_missing(row[j])}
    return len(names) == len(columns)


def as_ranges(lines: list[int]) -> str:
    """Rows 3, 7, 8 and 9 as `3,7-9`."""
    breaks = [(last, first) for last, first in pairwise(lines) if first > last + 1]
    firsts = [lines[0], *(first for _, first in breaks)]
    lasts = [*(last for last, _ in breaks), lines[-1]]
    ranges = zip(firsts, lasts, strict=True)
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in ranges)
