"""A file's cells, before anything is known of what they mean."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, islice, pairwise, zip_longest
from statistics import mode
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from dimred.checks import Indices, Mask

from ..engine.figure import finish
from ..engine.words import InputError
from .bulk import Bulk
from .cells import looks_numeric
from .limits import check_raw_size

T = TypeVar("T")
Sliced: TypeAlias = Generator[
    float, None, T
]  # It yields the share done, so that it can be stopped.
CELLS_PER_SLICE = 20_000  # About 10 ms in a browser
SAMPLE_ROWS = 200  # Enough to show how a file is laid out


class Merge(NamedTuple):
    """A block of a workbook's cells that were merged into its top left one."""

    lines: range
    columns: range


class Rows(Mapping[int, list[str]]):
    """A file's rows that are not blank, by their lines. None ends in a blank cell.

    A regular row of `bulk` is cut into cells only when it is asked for.
    """

    def __init__(self, bulk: Bulk | None = None) -> None:
        self.bulk = bulk
        self.lines: Indices = np.arange(0)  # In order
        self._cut: dict[int, list[str]] = {}
        self._padded: dict[int, int] = {}  # The lengths with the blanks at the end

    def __getitem__(self, line: int) -> list[str]:
        if line not in self._cut and self.bulk and line in self:
            self.add(line, self.bulk.cut(line))
        return self._cut[line]

    def __contains__(self, line: Any) -> bool:
        position = self.lines.searchsorted(line)
        return bool(position < len(self.lines) and self.lines[position] == line)

    def __iter__(self) -> Iterator[int]:
        return map(int, self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def many(self, lines: list[int]) -> list[list[str]]:
        """The rows at some of `self.lines`. It is quicker than asking for each."""
        if self.bulk:
            for line in lines:
                if line not in self._cut:
                    self.add(line, self.bulk.cut(line))
        return [self._cut[line] for line in lines]

    def add(self, line: int, row: list[str]) -> None:
        """Take the blanks off the end of a row, and keep it if anything is left."""
        length = len(row)
        while row and not row[-1].strip():
            row.pop()
        if row:
            self._cut[line] = row
            if length > len(row):
                self._padded[line] = length

    def keep(self, which: Mask) -> None:
        """Drop all rows but these."""
        for line in self.lines[~which].tolist():
            self._cut.pop(line, None)
        self.lines = self.lines[which]

    def indent(self, line: int) -> None:
        """Put a blank cell at the start of a row."""
        self[line].insert(0, "")
        if self.bulk:
            self.bulk.is_regular[line] = False

    def length(self, line: int) -> int:
        """A row's number of cells, with any blanks at its end."""
        row = self[line]
        return self._padded.get(line) or len(row)

    def are_regular(self, lines: Indices) -> Mask:
        """Which of these lines were parsed in bulk. Each has at least two numbers."""
        return self.bulk.is_regular[lines] if self.bulk else np.zeros(len(lines), bool)


def among(lines: Indices, some: Iterable[int]) -> Mask:
    """Which of the lines are among some others."""
    is_listed = np.zeros(lines.max(initial=0) + 1, bool)
    is_listed[[line for line in some if line < len(is_listed)]] = True
    return is_listed[lines]


@dataclass
class Grid:
    """A file's rows that are not blank."""

    rows: Rows = field(default_factory=Rows)
    delimiter: str = ""
    starts_quoted: bool = False  # Every line does, as R's row names make it
    merged: list[Merge] = field(default_factory=list)
    data_after: int = 0  # The last line of the header, if the user gave it

    def length(self, line: int) -> int:
        return self.rows.length(line)

    @property
    def width(self) -> int:
        """The usual number of cells in a row."""
        lengths = (len(self.rows[line]) for line in self.rows if line > self.data_after)
        return mode(list(islice((n for n in lengths if n > 1), SAMPLE_ROWS)) or [2])

    @cached_property
    def spacing(self) -> int:
        """From one row's number to the next: 2 in a file with a blank line after every row."""
        return min((b - a for a, b in pairwise(islice(self.rows, SAMPLE_ROWS))), default=1)

    def fill_merges_down(self) -> None:
        """Give the value of cells that are merged downward to each row beside them."""
        for lines, columns in self.merged:
            value = self._value(lines[0], columns[0])
            for line in lines[1:]:
                if value and line in self.rows:
                    put(self.rows[line], columns[:1], value)

    def with_merges_across(self, line: int) -> list[str]:
        """A row with each merged value under all of its columns, as a heading is meant."""
        row = list(self.rows[line])
        is_title = len(row) == 1
        for lines, columns in self.merged:
            if line in lines and not is_title and (value := self._value(line, columns[0])):
                put(row, columns, value)
        return row

    def _value(self, line: int, column: int) -> str:
        row = self.rows.get(line, [])
        return row[column] if 0 <= column < len(row) else ""


def put(row: list[str], columns: range, value: str) -> None:
    row += [""] * (columns.stop - len(row))
    row[columns.start : columns.stop] = [value] * len(columns)


def gather(grid: Grid, rows: Iterable[tuple[int, list[str]]], expected: int) -> Sliced[Grid]:
    """Put numbered rows in a grid, beside any regular ones that it has, and drop the blank ones.

    A file is refused as soon as a limit is clearly passed.
    """
    lines = []
    width = work = 0
    try:
        for line, row in rows:
            work += len(row) + 1
            grid.rows.add(line, row)
            if row:
                lines.append(line)
                width = max(width, len(row))
            if work > CELLS_PER_SLICE:
                check_raw_size(len(lines), width)
                work = 0
                yield min(line / expected, 1)
    finally:  # The rows so far may explain a refusal.
        grid.rows.lines = np.array(lines, int)
    bulk = grid.rows.bulk
    if bulk and bulk.is_regular.any():
        is_row = bulk.is_regular.copy()
        is_row[lines] = True
        grid.rows.lines = np.flatnonzero(is_row)
        width = max(width, bulk.longest)
    if not grid.rows:
        raise InputError("problem.empty")
    if width < 2:
        raise InputError("problem.one_column")
    check_raw_size(len(grid.rows), width)
    return grid


def scaled(task: Sliced[T], start: float, end: float) -> Sliced[T]:
    """Run a task that takes the whole work from one share to another."""
    try:
        while True:
            yield start + (end - start) * next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result


def align_short_header(grid: Grid) -> None:
    """Give a blank heading to the row names that R's write.table leaves with none."""
    width = grid.width
    top = dropwhile(lambda line: len(grid.rows[line]) < max(2, width - 1), grid.rows)
    lines = list(islice(top, SAMPLE_ROWS))
    if len(lines) < 3 or grid.length(lines[0]) >= min(width, grid.length(lines[1])):
        return
    header, *rows = (grid.rows[line] for line in lines)
    names = [row[0].strip() for row in rows]
    if not all(names) or len(set(names)) < len(names) or not any(map(looks_numeric, rows[0][1:])):
        return
    if not grid.starts_quoted:
        is_data = any(map(looks_numeric, header[1:])) and looks_numeric(header[-1])
        starts_measured = any(looks_numeric(name) and not name.isdecimal() for name in names)
        ends_in_text = not looks_numeric(rows[0][-1])  # Then it is the last that has no heading.
        if (is_data and looks_numeric(names[0])) or (starts_measured and ends_in_text):
            return
    grid.rows.indent(lines[0])


def transposed(grid: Grid) -> Grid:
    """The file's columns as rows, without the titles and remarks that span few of them."""
    width = grid.width
    rows = [grid.with_merges_across(line) for line in grid.rows]
    rows = [row for row in rows if spans_table(row, width)]
    columns = map(list, zip_longest(*rows, fillvalue=""))
    return finish(gather(Grid(delimiter=grid.delimiter), enumerate(columns, 1), width))


def spans_table(row: list[str], width: int) -> bool:
    """Whether a row belongs to a table of that width, and is no title or comment."""
    if len(row) < 2 or (row[0].startswith("#") and len(row) < width):
        return False
    return 2 * len(row) > width or sum(map(looks_numeric, row)) > 1
