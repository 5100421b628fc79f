"""A file's cells, before anything is known of what they mean."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from itertools import dropwhile, islice, zip_longest
from statistics import mode
from typing import TypeAlias, TypeVar

from ..engine.figure import finish
from ..engine.words import InputError
from .cells import looks_numeric
from .table import check_size

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]  # It yields the share done, so that it can be stopped.
CELLS_PER_SLICE = 20_000


@dataclass
class Grid:
    rows: dict[int, list[str]] = field(default_factory=dict)  # By number. None ends in a blank.
    padded: dict[int, int] = field(default_factory=dict)  # The lengths with those blanks
    delimiter: str = ""
    merges_known: bool = False  # Merged cells are filled in, so a blank belongs to no neighbour.

    def length(self, line: int) -> int:
        return self.padded.get(line) or len(self.rows[line])

    @property
    def width(self) -> int:
        return mode(map(len, islice((row for row in self.rows.values() if row[1:]), 200)))


def gather(grid: Grid, rows: Iterable[list[str]], expected: int) -> Task[Grid]:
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
        if (work := work + length + 1) > CELLS_PER_SLICE:
            check_size(len(grid.rows), width, raw=True)
            work = 0
            yield min(line / expected, 1)
    if not grid.rows:
        raise InputError("problem.empty")
    if width < 2:
        raise InputError("problem.one_column")
    check_size(len(grid.rows), width, raw=True)
    return grid


def align_short_header(grid: Grid) -> None:
    """R's write.table gives its row names no heading, so its header is one cell short."""
    width = grid.width
    top = dropwhile(lambda line: len(grid.rows[line]) < max(2, width - 1), grid.rows)
    lines = list(islice(top, 200))
    if len(lines) < 3 or grid.length(lines[0]) >= min(width, grid.length(lines[1])):
        return
    names = [grid.rows[line][0].strip() for line in lines[1:]]
    measured = any(looks_numeric(name) and not name.isdecimal() for name in names)
    counted = names[0] in ("0", "1") or not names[0].isdecimal()
    if counted and not measured and all(names) and len(set(names)) == len(names):
        grid.rows[lines[0]].insert(0, "")


def transposed(grid: Grid) -> Grid:
    """The file's columns as rows, without the titles and remarks that span few of them."""
    width = grid.width
    rows = [
        row
        for row in grid.rows.values()
        if len(row) > 1 and (2 * len(row) > width or sum(map(looks_numeric, row)) > 1)
        if not row[0].startswith("#") or len(row) >= width
    ]
    turned = map(list, zip_longest(*rows, fillvalue=""))
    return finish(gather(Grid(delimiter=grid.delimiter), turned, width))
