"""Which rows head a table, and the names that they give its columns."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ..engine.words import InputError
from . import unlike
from .cells import is_missing, marks_that_fit, tidy, to_number
from .decimals import mark_needed
from .grid import Grid

SAMPLE_ROWS, SAMPLE_COLUMNS = 300, 100
UNLIKE = 2.7  # The evidence that makes a row of numbers a header: 1 chance in 500
VERY_UNLIKE = 4.5  # Under a row that already names every column


class Head(NamedTuple):
    lines: list[int]  # The rows that gave the names
    names: list[str]  # Blank for a column that has none
    end: int  # The last row of all that is above the data
    numeric: list[int]  # The columns, among the first, that hold mostly numbers


class Top:
    """The top left corner of a grid."""

    def __init__(self, grid: Grid, lines: Sequence[int]) -> None:
        self.lines = lines
        width = min(SAMPLE_COLUMNS, max(len(grid.rows[line]) for line in lines))
        self.cells = [(grid.rows[line][:width] + [""] * width)[:width] for line in lines]
        mark = mark_needed(cell for row in self.cells for cell in row) or "."

        def read(cell: str) -> float:
            fitting = marks_that_fit(cell)
            return to_number(cell, fitting if len(fitting) == 1 else mark)

        everything = np.array([list(map(read, row)) for row in self.cells])
        numbered = everything[np.isfinite(everything).any(axis=1)]
        mostly = np.isfinite(numbered).sum(axis=0) > np.isinf(numbered).sum(axis=0)
        self.numeric: list[int] = np.flatnonzero(mostly).tolist()
        if not self.numeric:
            raise InputError("problem.no_numbers")
        self.values = everything[:, mostly]
        self.numbers = np.isfinite(self.values).sum(axis=1)
        self.words = np.isinf(self.values).sum(axis=1)
        counts = sorted(self.numbers[self.numbers > 0])
        self.typical = counts[len(counts) // 2]

    def is_words(self, i: int) -> bool:
        return bool(self.words[i] > self.numbers[i])

    def evidence(self, i: int) -> tuple[float, float]:
        """That row i's numbers are names, and that it is unlike the data in other ways."""
        data = [j for j in range(i + 1, len(self.lines)) if 2 * self.numbers[j] >= self.typical]
        data = data[1:] if len(data) > 4 else data  # The next row may be a header too.
        if not data or not self.numbers[i]:
            return 0, 0
        row, below = self.values[i], self.values[data]
        other = unlike.roundness(row, below) + unlike.distance(row, below)
        odd = [
            unlike.odd_text(cell, [self.cells[j][column] for j in data])
            for column, cell in enumerate(self.cells[i])
            if column not in self.numeric
        ]
        other += unlike.odd_cells(row, below) + min(sum(odd), 3)
        return unlike.as_names(row, below), other

    def is_full_marks(self) -> bool:
        """Whether the first row holds what each column is out of, as in a grade book."""
        row, below = self.values[0], self.values[1:]
        known = np.isfinite(row)
        marks, scores = row[known], below[:, known]
        if len(below) < 4 or len(marks) < 2 or (scores == marks).all(axis=1).any():
            return False
        if ((scores > marks).mean(axis=0) <= 0.1).mean() < 0.8:  # Some earn extra credit.
            return False
        if (~known & np.isfinite(below).all(axis=0)).any():  # It has no student's number.
            return True
        # The best student, or the keenest answer, may be at the top of one scale throughout.
        unreached = not (scores >= marks).any()
        return unlike.roundness(row, below) >= 2 and (unreached or bool(np.ptp(marks)))


def look_at_top(grid: Grid, skip: set[int], after: int = 0) -> Top:
    lines = list(islice((n for n in grid.rows if n > after and n not in skip), SAMPLE_ROWS))
    if not lines:
        raise InputError("problem.no_numbers")
    return Top(grid, lines)


def given_header(grid: Grid, lines: list[int], skip: set[int]) -> Head:
    for line in lines:
        if line not in grid.rows:
            raise InputError("problem.header", setting="header", row=line)
    end = max(lines, default=0)
    numeric = look_at_top(grid, skip, end).numeric
    names: list[str] = []
    for line in lines:
        names = joined(names, cells_of(grid, line), numeric, grid.merges_known)
    return Head(lines, names, end, numeric)


def find_header(grid: Grid, top: Top) -> Head:
    """Everything above the first row that is like the rest, and the names among it."""
    rows = range(len(top.lines))
    full = next((i for i in rows if top.numbers[i] >= top.typical and not top.is_words(i)), 0)
    end = max((i + 1 for i in range(full) if top.is_words(i)), default=0)
    head = names_among(grid, top, end)
    for i in range(end, min(len(rows) - 2, full + 4)):
        if is_heading(top, i, head) or (i == end > 0 and top.is_words(i)):
            end = i + 1
            head = names_among(grid, top, end)
        elif i >= full:
            break
    return head


def is_heading(top: Top, i: int, above: Head) -> bool:
    if 2 * (top.numbers[i] + top.words[i]) < top.typical:
        return False
    as_names, other = top.evidence(i)
    if is_complete(above.names, top.numeric):
        return as_names >= 1 and as_names + other >= VERY_UNLIKE
    values = top.values[i][np.isfinite(top.values[i])].tolist()
    distinct = len(set(values)) >= 0.8 * len(values)
    if above.names:  # They have gaps or repeats, which a second tier would mend.
        return as_names + other >= UNLIKE + 0.5 or repeats_in_step(values, top, i)
    return (distinct or as_names >= 3) and as_names + other >= UNLIKE


def repeats_in_step(values: list[float], top: Top, i: int) -> bool:
    """Whether a row is a run such as 1, 2, 3, 1, 2, 3, and no row under it is."""
    period = len(set(values))
    cyclic = 1 < period < len(values) and values[period:] == values[:-period]
    below = top.values[i + 1 :]
    alike = (below[:, period:] == below[:, :-period]).all(axis=1).any()
    return cyclic and values[:period] == sorted(values[:period]) and not alike


def cells_of(grid: Grid, line: int) -> list[str]:
    first, *rest = map(tidy, grid.rows[line])
    return [first.removeprefix("# "), *rest]


def is_complete(names: list[str], numeric: list[int]) -> bool:
    """Whether every number column has a name of its own. The first may be an unnamed index."""
    own = [names[j] if j < len(names) else "" for j in numeric]
    return bool(names) and all(own[numeric[0] == 0 :]) and len(set(own)) == len(own)


def names_among(grid: Grid, top: Top, end: int) -> Head:
    lines, numeric = list(top.lines[:end]), top.numeric
    spacing = min((b - a for a, b in pairwise(top.lines)), default=1)
    rows = {line: cells_of(grid, line) for line in lines}

    def is_title(line: int) -> bool:
        row = rows[line]
        if not any(row[1:]):
            return True
        later = next((n for n in lines if n > line and is_complete(rows[n], numeric)), None)
        if later is None:
            return False
        between = [n for n in lines if line <= n <= later]
        apart = any(b - a > spacing for a, b in pairwise(between))
        remark = grid.rows[line][0].startswith(("# ", "//", "##")) or row[0].endswith((":", "="))
        # A few cells from the left, above a row that starts at the left too: "Made by, Ana".
        short = all(row) and len(row) < len(rows[later]) and not is_missing(rows[later][0])
        pairs = len(row) == 2 and len(lines) > 2 and line != lines[-1]
        return apart or remark or short or pairs or len(set(row) - {""}) == 1

    used: list[int] = []
    names: list[str] = []
    for line in lines:
        if is_complete(names, numeric):
            break  # What follows is units, questions or codes.
        if not is_title(line):
            used.append(line)
            names = joined(names, rows[line], numeric, grid.merges_known)
    if 2 * sum(bool(names[j]) for j in numeric if j < len(names)) < len(numeric):
        used, names = [], []
    return Head(used, names, lines[-1] if lines else 0, numeric)


def joined(upper: list[str], lower: list[str], numeric: list[int], exact: bool) -> list[str]:
    """Two tiers as one. A blank in the upper belongs to the heading that spans it, if one does."""
    width = max(len(upper), len(lower))
    upper, lower = (row + [""] * (width - len(row)) for row in (upper, lower))
    numbers = set(numeric)
    for j in range(1, 0 if exact else width):
        spans = (j - 1 in numbers or j > SAMPLE_COLUMNS) and lower[j] and lower[j - 1]
        if spans and not upper[j]:
            upper[j] = upper[j - 1]
    return [a if a == b else f"{a} {b}".strip() for a, b in zip(upper, lower, strict=True)]


def classes_row(grid: Grid, head: Head) -> int | None:
    """A row under the names that sorts the columns into groups, as if they were the samples."""
    own = [head.names[j] for j in head.numeric if j < len(head.names)]
    serial = len({name.rstrip("0123456789") for name in own}) <= len(own) / 2
    if len(own) < 4 or head.numeric[0] == 0 or not (serial or not head.names[0]):
        return None
    for line in range(head.lines[-1] + 1, head.end + 1):
        row = grid.rows.get(line, [""])
        groups = [row[j].strip() for j in head.numeric if j < len(row)]
        grouped = len(set(groups)) > 1 and all(groups.count(group) > 1 for group in groups)
        if row[0].strip() and len(groups) == len(own) and all(groups) and grouped:
            return line
    return None
