"""Telling measurements from the columns of numbers that only count or identify the rows."""

import re
from collections.abc import Sequence

import numpy as np

from dimred.checks import Array

from .rounding import is_whole

# "ID" as a word, or as in userId. With a unit after it, as in "ID (mm)", it is an inner diameter.
ID_NAME = re.compile(r"(?i:(?<![a-zÀ-ɏ])id(?![a-zÀ-ɏ]|\d\d| *[(\[]))|[a-z]I[Dd]$")
ROW_NAMES = re.compile(r"(?i)row[._ ]?names?|unnamed: 0(\.\d+)?|\.\.\.1")  # From R and pandas
COUNT_STARTS = (0, 1)  # A count from elsewhere may be ages or years.
FEWEST_COUNTED = 5  # Fewer rows may run 1, 2, 3 by chance.


def find_identifiers(
    X: Array, headings: list[str], cells: list[Sequence[str] | None], starts_table: bool
) -> list[int]:
    """The columns of X that are no measurements. X holds a table's numbers, without its totals.

    A heading is blank where the file gave none. `cells` has each column as it was written, unless
    it is plain numbers. `starts_table` says whether X's first column is the table's first.
    """
    found = [j for j, heading in enumerate(headings) if is_identifier(X[:, j], heading, cells[j])]
    if starts_table and any(headings) and not headings[0] and 0 not in found:
        found.append(0)  # R and pandas leave the heading of their row names blank.
    counters = [j for j in counting_columns(X) if j not in found]
    if len(headings) - len(found) - len(counters) < 2:
        return found  # A counter beside one other column is that column's time, dose or place.
    return found + counters


def is_identifier(values: Array, heading: str, cells: Sequence[str] | None) -> bool:
    if ROW_NAMES.fullmatch(heading):
        return True
    if ID_NAME.search(heading) and is_whole(values):
        return True
    if cells is None or 2 * np.count_nonzero(values > np.floor(values)) >= len(cells):
        return False  # With so many fractions, the cells need not be looked up.
    return is_zero_padded(cells)


def is_zero_padded(cells: Sequence[str]) -> bool:
    """Whether the cells are codes such as 007 and 120. One stray 05 beside a 7 is not."""
    codes = [cell for cell in cells if cell.isdecimal()]
    padded = [len(code) for code in codes if len(code) > 1 and code.startswith("0")]
    if len(padded) < 2 or 2 * len(codes) <= len(cells):
        return False
    return min(map(len, codes)) >= min(padded)


def counting_columns(X: Array) -> list[int]:
    """The columns that number all the rows in order, from 0 or from 1."""
    if len(X) < FEWEST_COUNTED:
        return []
    starts = np.flatnonzero(np.isin(X[0], COUNT_STARTS) & (X[-1] - X[0] == len(X) - 1))
    return [j for j in starts.tolist() if (np.diff(X[:, j]) == 1).all()]
