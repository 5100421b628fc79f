"""Reading the columns of a table's body, of which only some rows have been cut into cells."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from dimred.checks import Array, Indices, Mask

from .cells import tidy
from .columns import LONG_COLUMN, Column, Marks, nearly_plain, plain_numbers, read_column
from .decimals import is_surely_decimal
from .grid import Grid, Rows
from .table import Spelling


class Body:
    """The cells of the rows that hold data, with each row made up to the table's width.

    The rules for a column see its first cells, and all those outside the regular rows. If these
    show it to be plain numbers, so are the rest. If not, the rules see every cell.
    """

    def __init__(self, grid: Grid, lines: Indices, width: int, top: int, skipped: Mask) -> None:
        self.lines = lines
        self._rows = grid.rows
        self._bulk = grid.rows.bulk
        self._width = width
        self._top = top
        self._is_cut = ~grid.rows.are_regular(lines) | skipped
        self._is_cut[:top] = True
        self._cut_columns = self._columns(self._is_cut)

    def first_cells(self, j: int) -> Sequence[str]:
        """Column j's cells in the `top` rows."""
        return self._cut_columns[j][: self._top]

    def is_blank(self, j: int) -> bool:
        return not any(map(str.strip, self._cut_columns[j])) and not any(
            map(str.strip, self.cells(j))
        )

    def cells(self, j: int) -> Sequence[str]:
        """All of column j's cells."""
        bulk = self._bulk
        if not bulk or self._is_cut.all():
            return self._cut_columns[j]
        if j in bulk.layout.decimals:
            return self._all_columns[j]
        cells = np.full(len(self.lines), "", object)
        parsed = self.lines[~self._is_cut]
        if j in bulk.numbers:
            cells[~self._is_cut] = np.array(
                bulk.whole_cells(bulk.numbers[j][parsed].tolist()), object
            )
        elif j in bulk.texts:
            cells[~self._is_cut] = bulk.texts[j][parsed]
        cells[self._is_cut] = np.array(self._cut_columns[j], object)
        return list(cells)

    def read(self, j: int, marks: Marks) -> Column:
        """Read column j, as `read_column` would from all its cells."""
        return self._read_parsed(j, marks) or read_column(self.cells(j), marks)

    def _read_parsed(self, j: int, marks: Marks) -> Column | None:
        """Read a column whose regular cells were parsed, unless the rules need to see them."""
        bulk = self._bulk
        if not bulk or j not in bulk.numbers or self._is_cut.all():
            return None
        is_whole = j in bulk.layout.wholes
        if is_whole:  # The rules must see that it has cells without a decimal mark.
            first_parsed = int(self.lines[self._is_cut.argmin()])
            cells = [*self._cut_columns[j], self._rows[first_parsed][j]]
        elif is_surely_decimal(self.first_cells(j), bulk.layout.mark):
            cells = list(self._cut_columns[j])
        else:
            return None

        numbers: Array = bulk.numbers[j][self.lines]
        plain = plain_numbers(cells, marks)
        if plain is not None:
            numbers[self._is_cut] = plain[: len(self._cut_columns[j])]
            return Column(numbers)
        if is_whole or marks.decimal != bulk.layout.mark:
            return None
        is_seen, columns = self._with_unusual_rows
        column = nearly_plain(columns[j], marks, len(self.lines))
        if column is None:
            return None
        numbers[is_seen] = column.numbers
        return Column(numbers, Spelling(partial(tidy_cell, self._rows, j), self.lines))

    @cached_property
    def _with_unusual_rows(self) -> tuple[Mask, list[tuple[str, ...]]]:
        """The rows that `nearly_plain` has to see, and their columns."""
        assert self._bulk
        is_seen = self._is_cut | self._bulk.unusual_lines()[self.lines]
        is_seen[:LONG_COLUMN] = True
        return is_seen, self._columns(is_seen)

    @cached_property
    def _all_columns(self) -> list[tuple[str, ...]]:
        return self._columns(np.ones(len(self.lines), bool))

    def _columns(self, which: Mask) -> list[tuple[str, ...]]:
        rows = self._rows.many(self.lines[which].tolist())
        for row in rows:
            if len(row) < self._width:
                row += [""] * (self._width - len(row))
        return list(zip(*rows, strict=True))


def tidy_cell(rows: Rows, column: int, line: int) -> str:
    return tidy(rows[line][column])
