"""Which rows head a table."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from dimred.checks import Array

from ..engine.words import InputError, named
from .cells import marks_that_fit, to_number
from .decimals import mark_needed
from .grid import Grid
from .names import SAMPLE_COLUMNS, is_complete, join_tiers, name_rows, names_in_row
from .numbered import are_years, may_name_the_columns, names_the_columns
from .rounding import is_whole

SAMPLE_ROWS = 300  # The header is judged against this many rows.
MOST_TIERS = 3  # Rows of names, units and codes that may follow one another


class Head(NamedTuple):
    lines: list[int]  # The rows that gave the names
    names: list[str]  # Blank for a column that has none
    end: int  # The last row of all that is above the data
    numeric: list[int]  # The columns, among the first, that hold mostly numbers


class Top:
    """The top left corner of a grid, with its cells read as numbers where they can be."""

    def __init__(self, grid: Grid, lines: Sequence[int]) -> None:
        self.lines = lines
        width = min(SAMPLE_COLUMNS, max(len(grid.rows[line]) for line in lines))
        self.cells = [(grid.rows[line][:width] + [""] * width)[:width] for line in lines]
        mark = mark_needed(cell for row in self.cells for cell in row) or "."

        def read(cell: str) -> float:
            fitting = marks_that_fit(cell)
            return to_number(cell, fitting if len(fitting) == 1 else mark)

        everything = np.array([list(map(read, row)) for row in self.cells])
        with_numbers = everything[np.isfinite(everything).any(axis=1)]
        mostly = np.isfinite(with_numbers).sum(axis=0) > np.isinf(with_numbers).sum(axis=0)
        self.numeric: list[int] = np.flatnonzero(mostly).tolist()
        if not self.numeric:
            raise InputError("problem.no_numbers")
        self.values = everything[:, mostly]  # NaN is a gap, and infinity a word.
        self.number_counts = np.isfinite(self.values).sum(axis=1)
        self.word_counts = np.isinf(self.values).sum(axis=1)
        counts = sorted(self.number_counts[self.number_counts > 0])
        self.usual_count = counts[len(counts) // 2]

    def is_words(self, i: int) -> bool:
        """Whether row i has more words than numbers in the columns of numbers."""
        return bool(self.word_counts[i] > self.number_counts[i])

    def is_filled(self, i: int) -> bool:
        """Whether row i has words or numbers in about as many columns as the data has."""
        return bool(2 * (self.number_counts[i] + self.word_counts[i]) >= self.usual_count)

    def rows_below(self, i: int) -> list[int]:
        """The rows of numbers under row i."""
        later = range(i + 1, len(self.lines))
        return [j for j in later if 2 * self.number_counts[j] >= self.usual_count]

    def numbers_and_below(self, i: int) -> tuple[Array, Array]:
        """Row i's numbers, and the same columns of the rows of numbers under it."""
        known = np.isfinite(self.values[i])
        return self.values[i, known], self.values[self.rows_below(i)][:, known]


def look_at_top(grid: Grid, skip: set[int], after: int = 0) -> Top:
    lines = list(islice((n for n in grid.rows if n > after and n not in skip), SAMPLE_ROWS))
    if not lines:
        raise InputError("problem.no_numbers")
    return Top(grid, lines)


def given_header(grid: Grid, lines: list[int], skip: set[int]) -> Head:
    """The head of a table whose header rows the user has named."""
    for line in lines:
        if line not in grid.rows:
            raise InputError("problem.header", setting="header", name=named("header"), row=line)
    end = max(lines, default=0)
    numeric = look_at_top(grid, skip, end).numeric
    names: list[str] = []
    for line in lines:
        names = join_tiers(names, names_in_row(grid, line), numeric, bool(grid.merged))
    return Head(lines, names, end, numeric)


def find_header(grid: Grid, top: Top) -> Head:
    """Find the titles and names above the first row of data."""
    rows = range(len(top.lines))
    full_rows = (i for i in rows if top.number_counts[i] >= top.usual_count and not top.is_words(i))
    first_full = next(full_rows, 0)
    end = max((i + 1 for i in range(first_full) if top.is_words(i)), default=0)
    head = head_above(grid, top, end)
    for i in range(end, min(len(rows) - 2, first_full + MOST_TIERS + 1)):
        follows_heading = i == end and end > 0
        if (follows_heading and top.is_words(i)) or is_header_of_numbers(top, i, head):
            end = i + 1
            head = head_above(grid, top, end)
        elif i >= first_full:
            break
    return head


def head_above(grid: Grid, top: Top, end: int) -> Head:
    """The head that is made of the first `end` rows of the top."""
    lines, names = name_rows(grid, list(top.lines[:end]), top.numeric)
    return Head(lines, names, top.lines[end - 1] if end else 0, top.numeric)


def is_header_of_numbers(top: Top, i: int, above: Head) -> bool:
    """Whether row i holds names although it has numbers. `above` is the head without it."""
    if not top.is_filled(i) or not top.rows_below(i) or is_complete(above.names, top.numeric):
        return False
    numbers, below = top.numbers_and_below(i)
    if above.names:  # They have gaps or repeats, which a second tier would mend.
        has_no_name = top.numeric[0] > 0 and top.cells[i][0].strip() in ("", above.names[0])
        return are_years(numbers, below) or (has_no_name and names_every_row(top, i))
    if has_word_over_numbers(top, i) and len(set(numbers.tolist())) == len(numbers):
        return True
    return names_the_columns(numbers, below, starts_with_heading(top, i))


def names_every_row(top: Top, i: int) -> bool:
    """Whether each row of numbers under row i starts with a name."""
    return all(top.cells[j][0].strip() for j in top.rows_below(i))


def has_word_over_numbers(top: Top, i: int) -> bool:
    """Whether row i has a word in a column where no row below has one. #DIV/0! is no word."""
    only_here = np.isinf(top.values[i]) & ~np.isinf(top.values[top.rows_below(i)]).any(axis=0)
    cells = (top.cells[i][top.numeric[j]] for j in np.flatnonzero(only_here))
    return any(cell.strip()[0].isalpha() for cell in cells)


def starts_with_heading(top: Top, i: int) -> bool:
    """Whether row i's first cell heads row names: `site` or a blank over `site 1`, `site 2`."""
    corner, below = top.cells[i][0].strip(), top.rows_below(i)
    if top.numeric[0] == 0:
        index = top.values[below, 0]
        rising = np.isfinite(index).all() and (np.diff(index) > 0).all()
        return not corner and bool(rising) and is_whole(index)
    if not corner:
        return names_every_row(top, i)
    return not has_digit(corner) and all(has_digit(top.cells[j][0]) for j in below)


def has_digit(cell: str) -> bool:
    return re.search(r"\d", cell) is not None


def possible_header(top: Top, head: Head) -> int | None:
    """In a table with no header, the first row of data if it might be one after all."""
    first = next((i for i, line in enumerate(top.lines) if line > head.end and top.is_filled(i)), 0)
    if head.lines or not top.rows_below(first):
        return None
    return top.lines[first] if may_name_the_columns(*top.numbers_and_below(first)) else None


def classes_row(grid: Grid, head: Head) -> int | None:
    """A row under the names that sorts the columns into groups, as if they were the samples."""
    names = [head.names[j] for j in head.numeric if j < len(head.names)]
    if len(names) < 4 or head.numeric[0] == 0:  # Two groups of two, beside a column of names
        return None
    are_serial = 2 * len({name.rstrip("0123456789") for name in names}) <= len(names)
    if head.names[0] and not are_serial:
        return None
    for line in range(head.lines[-1] + 1, head.end + 1):
        row = grid.with_merges_across(line) if line in grid.rows else [""]
        groups = [row[j].strip() for j in head.numeric if j < len(row)]
        grouped = len(set(groups)) > 1 and all(groups.count(group) > 1 for group in groups)
        if row[0].strip() and len(groups) == len(names) and all(groups) and grouped:
            return line
    return None
