"""A file's cells, before anything is known of what they mean."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, islice, pairwise, zip_longest
from statistics import mode
from typing import NamedTuple, TypeAlias, TypeVar

from ..engine.figure import finish
from ..engine.words import InputError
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


@dataclass
class Grid:
    """A file's rows that are not blank."""

    rows: dict[int, list[str]] = field(default_factory=dict)  # By number. None ends in a blank.
    padded: dict[int, int] = field(default_factory=dict)  # The lengths with those blanks
    delimiter: str = ""
    starts_quoted: bool = False  # Every line does, as R's row names make it
    merged: list[Merge] = field(default_factory=list)
    data_after: int = 0  # The last line of the header, if the user gave it

    def length(self, line: int) -> int:
        return self.padded.get(line) or len(self.rows[line])

    @property
    def width(self) -> int:
        """The usual number of cells in a row."""
        rows = (row for line, row in self.rows.items() if line > self.data_after and len(row) > 1)
        return mode([len(row) for row in islice(rows, SAMPLE_ROWS)] or [2])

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


def gather(grid: Grid, rows: Iterable[list[str]], expected: int) -> Sliced[Grid]:
    """Number the rows and drop the blank ones, refusing as soon as a limit is clearly passed."""
    width = work = 0
    for line, row in enumerate(rows, 1):
        length = len(row)
        while row and not row[-1].strip():
            row.pop()
        if row:
            grid.rows[line] = row
            if len(row) > width:
                width = len(row)
            if length > len(row):
                grid.padded[line] = length
        work += length + 1
        if work > CELLS_PER_SLICE:
            check_raw_size(len(grid.rows), width)
            work = 0
            yield min(line / expected, 1)
    if not grid.rows:
        raise InputError("problem.empty")
    if width < 2:
        raise InputError("problem.one_column")
    check_raw_size(len(grid.rows), width)
    return grid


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
    header.insert(0, "")


def transposed(grid: Grid) -> Grid:
    """The file's columns as rows, without the titles and remarks that span few of them."""
    width = grid.width
    rows = [grid.with_merges_across(line) for line in grid.rows]
    rows = [row for row in rows if spans_table(row, width)]
    columns = map(list, zip_longest(*rows, fillvalue=""))
    return finish(gather(Grid(delimiter=grid.delimiter), columns, width))


def spans_table(row: list[str], width: int) -> bool:
    """Whether a row belongs to a table of that width, and is no title or comment."""
    if len(row) < 2 or (row[0].startswith("#") and len(row) < width):
        return False
    return 2 * len(row) > width or sum(map(looks_numeric, row)) > 1
