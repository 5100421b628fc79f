"""The rows under a header that hold data, without the headings and remarks among them."""

from ..engine.words import InputError
from .cells import looks_numeric
from .grid import Grid
from .header import SAMPLE_ROWS, Head, Top


def data_lines(grid: Grid, head: Head, skip: set[int], use: set[int]) -> list[int]:
    rows, numeric, width = grid.rows, head.numeric, grid.width
    probe, repeated = numeric[len(numeric) // 2], [rows[line] for line in head.lines]

    def numbers(row: list[str]) -> int:
        return sum(looks_numeric(row[j]) for j in numeric if j < len(row))

    def is_data(row: list[str]) -> bool:
        if row in repeated:
            return False
        if row[0].lstrip().startswith(("# ", "//")):
            return numbers(row) >= 2
        plain = len(row) > max(probe, 1) and row[probe].lstrip("-").replace(".", "", 1).isdecimal()
        return plain or any(looks_numeric(row[j]) for j in numeric if j < len(row))

    end, out = head.end, {*skip, *head.lines}
    lines = [
        n for n, row in rows.items() if n not in out and (n in use or (n > end and is_data(row)))
    ]
    # A source or a page number under the table may hold a number, but is short.
    while lines and lines[-1] not in use and is_footnote(row := rows[lines[-1]], width):
        if 2 * numbers(row) >= len(numeric) and grid.length(lines[-1]) >= width:
            break
        lines.pop()
    if not lines:
        raise InputError("problem.no_numbers")
    return lines


def full_marks(grid: Grid, head: Head, lines: list[int], use: set[int]) -> list[int]:
    """A grade book's rows of what each column is out of, and of weights or pass rates."""
    if not head.lines or head.numeric[0] == 0 or len(lines) < 6:  # It names its students.
        return []

    def in_percent(line: int) -> bool:
        cells = [cell for j in head.numeric for cell in grid.rows[line][j : j + 1] if cell.strip()]
        return len(cells) > 1 and all(cell.strip().endswith("%") for cell in cells)

    ends = [*lines[:2], *lines[-3:]]
    middle = lines[2:-3][:20]
    found = [] if any(map(in_percent, middle)) else list(filter(in_percent, ends))
    rest = [line for line in lines if line not in found]
    found += [rest[0]] * Top(grid, rest[:SAMPLE_ROWS]).is_full_marks()
    return [line for line in found if line not in use]


def is_footnote(row: list[str], width: int) -> bool:
    return len(row) < width and 2 * len(row) <= width + 1 and not looks_numeric(row[0])


def table_width(grid: Grid, head: Head, lines: list[int]) -> int:
    """A row with cells to spare may have them in the wrong columns, so it is refused."""
    width = max(grid.width, len(head.names))
    room = max(map(grid.length, head.lines or lines[:20]))
    if head.lines and room < grid.width and 2 * len(head.numeric) > grid.width + 1:
        raise InputError("problem.ragged", row=lines[0], count=grid.width, width=room)
    longer = [line for line in lines if len(grid.rows[line]) > width]
    for line in longer:
        if grid.length(line) > room:
            raise InputError("problem.ragged", row=line, count=len(grid.rows[line]), width=width)
    return max([width, *(len(grid.rows[line]) for line in longer)])
