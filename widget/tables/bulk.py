"""The regular rows of a long file, whose numbers are parsed in bulk and not cell by cell.

A row is regular if it has the usual number of cells, and a plain number in each column that
usually has one. Nothing is decided here about what rows or columns mean: that a row is regular
only spares the reader's rules from looking at its cells.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dimred.checks import LARGEST, Indices, Mask

from .cells import USUAL_NUMBER, WHOLE_NUMBER
from .decimals import is_surely_decimal

FEWEST_ROWS = 500  # A shorter file is cut into cells at once.
SAMPLE_ROWS = 30  # From all over a file, to see how its rows are laid out
MOSTLY = 0.8  # The share of a column's sample that must be plain numbers
CELLS_PER_BLOCK = 100_000  # About 10 ms in a browser


class Layout(NamedTuple):
    """What a regular row holds. A wrong guess costs time, and changes nothing that is read."""

    width: int
    mark: str
    decimals: list[int]  # The columns of numbers with that decimal mark
    wholes: list[int]  # The columns of whole numbers

    @property
    def numeric(self) -> list[int]:
        return self.decimals + self.wholes

    @property
    def others(self) -> list[int]:
        return sorted(set(range(self.width)).difference(self.numeric))


def spread_sample(rows: Sequence[Any]) -> Sequence[Any]:
    """Some rows from all over a file. The step is odd, since every other row may be blank."""
    step = len(rows) // SAMPLE_ROWS | 1
    return rows[step // 2 :: step]


def guess_layout(sample: list[list[str]], marks: str) -> Layout | None:
    """The layout of most rows of the sample, with one of the decimal `marks`.

    There is none unless it has two columns of numbers.
    """
    lengths = [len(row) for row in sample if row]
    width = max(lengths, key=lengths.count, default=0)
    rows = [[cell.strip() for cell in row] for row in sample if len(row) == width]
    columns = list(enumerate(zip(*rows, strict=True)))
    by_mark = {mark: [j for j, cells in columns if are_decimals(cells, mark)] for mark in marks}
    mark = max(marks, key=lambda each: len(by_mark[each]))
    decimals = by_mark[mark]
    rest = (columns[j] for j in sorted(set(range(len(columns))).difference(decimals)))
    wholes = [j for j, cells in rest if are_mostly(WHOLE_NUMBER.fullmatch, cells)]
    if len(decimals) > 2 * len(wholes):
        wholes = []  # A few are read sooner as text, since each would be checked for zeros first.
    return Layout(width, mark, decimals, wholes) if len(decimals) + len(wholes) >= 2 else None


def are_decimals(cells: Sequence[str], mark: str) -> bool:
    mantissas = [cell.lower().partition("e")[0] for cell in cells]
    return is_surely_decimal(cells, mark) and are_mostly(USUAL_NUMBER[mark].fullmatch, mantissas)


def are_mostly(test: Any, cells: Sequence[str]) -> bool:
    return sum(map(bool, map(test, cells))) >= MOSTLY * len(cells)


class Bulk(ABC):
    """A file's rows, with the regular ones parsed. Its arrays are indexed by line, from 1."""

    def __init__(self, layout: Layout, row_count: int) -> None:
        self.layout = layout
        self.is_regular: Mask = np.zeros(row_count + 1, bool)
        # By column, its cells in the regular rows
        self.numbers = {j: np.zeros(row_count + 1) for j in layout.numeric}
        self.texts = {j: np.full(row_count + 1, "", object) for j in layout.others}

    @abstractmethod
    def parse(self, block: range) -> None:
        """Find the regular rows among these lines, and store them."""

    @abstractmethod
    def cut(self, line: int) -> list[str]:
        """A row's cells, as the file spells them."""

    @abstractmethod
    def whole_cells(self, values: list[float]) -> list[str]:
        """The cells that gave these values in a column of whole numbers."""

    @abstractmethod
    def unusual_lines(self) -> Mask:
        """The regular rows that may spell a number in an unusual way, such as 1e-05 or +1."""

    def irregular_lines(self) -> list[int]:
        return [i + 1 for i in np.flatnonzero(~self.is_regular[1:]).tolist()]

    def blocks(self) -> list[range]:
        """All the lines, in blocks that each take a moment to parse."""
        lines, step = range(1, len(self.is_regular)), 1 + CELLS_PER_BLOCK // self.layout.width
        return [lines[start : start + step] for start in range(0, len(lines), step)]

    def store(self, lines: Indices, numbers: Any, texts: Any) -> None:
        """Keep some parsed rows. `numbers` and `texts` each give their cells column by column."""
        usable = np.ones(len(lines), bool)
        for column, values in zip(self.numbers.values(), numbers, strict=True):
            column[lines] = values
            usable &= abs(values) <= LARGEST  # "nan" and "inf" are left to the rules for cells.
        for cells, values in zip(self.texts.values(), texts, strict=True):
            cells[lines] = values
        self.is_regular[lines] = usable

    @cached_property
    def longest(self) -> int:
        """The most cells in a regular row, without the blanks at its end."""
        last_number = max(self.numbers)
        for j in range(self.layout.width - 1, last_number, -1):
            if any(map(str.strip, self.texts[j][self.is_regular])):
                return j + 1
        return last_number + 1
