"""From the bytes of a text file or a workbook to a table."""

from itertools import islice
from pathlib import Path

import numpy as np

from ..engine.figure import finish
from ..engine.words import InputError, Note, listing, note, shorten
from .assemble import assemble
from .body import data_lines, full_marks, table_width
from .columns import Marks, read_column
from .decimals import MARKS, ambiguous, file_mark
from .grid import CELLS_PER_SLICE, Grid, Task, align_short_header, transposed
from .header import Head, classes_row, find_header, given_header, look_at_top
from .options import Reading, row_numbers
from .table import MAX_BYTES, Found, Table, is_workbook
from .text import text_grid

OTHER_FORMATS = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF"}
OTHER_FORMATS |= {b"\x1f\x8b": "gzip", b"PAR1": "Parquet", b"\x93NUMPY": "npy", b"{\\rtf": "RTF"}
ROWS_SHOWN, CELLS_SHOWN = 12, 60


def read_file(path: Path, reading: Reading) -> Table:
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size or MAX_BYTES, MAX_BYTES) + 1)
    return finish(read_table(data, reading, Found()))


def read_table(data: bytes, reading: Reading, found: Found) -> Task[Table]:
    """`found` is filled in on the way."""
    notes: list[Note] = []
    task = read_grid(data, reading, found, notes)
    try:
        while True:
            yield 0.4 * next(task)
    except StopIteration as end:
        grid: Grid = end.value
    align_short_header(grid)
    if reading.transpose == "yes":
        grid = transposed(grid)
        notes.append(note("data.transposed"))
    found.outside = as_written(grid, list(islice(grid.rows, ROWS_SHOWN)))

    use = row_numbers(reading.use)
    skip = row_numbers(reading.skip) - use
    head = read_head(grid, reading, skip, use, found)
    lines = data_lines(grid, head, skip, use)
    if marks_rows := [] if reading.header == "none" else full_marks(grid, head, lines, use):
        lines = [line for line in lines if line not in marks_rows]
        notes.append(note("data.full_marks", rows=listing(marks_rows)))
    width = table_width(grid, head, lines)
    rows = [grid.rows[line] for line in lines]
    for row in (row for row in rows if len(row) < width):
        row += [""] * (width - len(row))
    names = head.names + [""] * (width - len(head.names))

    sample = rows[: max(20, CELLS_PER_SLICE // len(head.numeric))]
    mark = MARKS.get(reading.decimal) or file_mark(
        [[row[j] for row in sample] for j in head.numeric if j < width], grid.delimiter
    )
    found.decimal = "comma" if mark == "," else "point"
    marks, given, columns, work = Marks(mark, bool(reading.decimal), grid.delimiter), [], [], 0
    for j, (name, cells) in enumerate(zip(names, zip(*rows, strict=True), strict=True)):
        if name or any(map(str.strip, cells)):
            column = read_column(cells, marks)
            if column.ambiguous:
                line = lines[cells.index(column.ambiguous)]
                raise ambiguous(name or f"column {j + 1}", line, column.ambiguous)
            given.append(name)
            columns.append(column)
        if (work := work + len(cells) + 20) > CELLS_PER_SLICE:
            work = 0
            yield 0.4 + 0.55 * j / width

    kept = {*lines, *head.lines}
    outside = [line for line in grid.rows if line not in kept]
    notes += account(head, [n for n in outside if n not in marks_rows], skip, found, reading)
    found.outside = as_written(grid, sorted(outside[:ROWS_SHOWN] + head.lines))
    return assemble(given, columns, np.array(lines), notes, found)


def read_grid(data: bytes, reading: Reading, found: Found, notes: list[Note]) -> Task[Grid]:
    if len(data) > MAX_BYTES:
        raise InputError("problem.bytes", limit=MAX_BYTES // 10**6)
    for start, name in OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError("problem.format", format=name)
    if not is_workbook(data):
        return text_grid(data, reading.encoding, found)
    from .workbook import sheet_grid  # calamine is a download of its own.

    return sheet_grid(data, reading.sheet, found, notes)


def read_head(grid: Grid, reading: Reading, skip: set[int], use: set[int], found: Found) -> Head:
    if reading.header:
        lines = [] if reading.header == "none" else sorted(row_numbers(reading.header))
        head = given_header(grid, lines, skip)
    else:
        head = find_header(grid, look_at_top(grid, skip | use))
    found.header = head.lines
    if head.lines and not reading.transpose and (line := classes_row(grid, head)):
        raise InputError("problem.samples", row=line, name=shorten(grid.rows[line][0]))
    return head


def as_written(grid: Grid, lines: list[int]) -> list[tuple[int, list[str]]]:
    return [(n, [shorten(cell, 80) for cell in grid.rows[n][:CELLS_SHOWN]]) for n in lines]


def account(head: Head, outside: list[int], skip: set[int], found: Found, r: Reading) -> list[Note]:
    notes = [] if head.lines else [note("data.no_header")]
    if found.encoding and not r.encoding and not found.encoding.startswith("utf"):
        notes.append(note("data.encoding", name=found.encoding))
    if found.decimal == "comma":
        notes.append(note("data.decimal_comma"))
    left_out = {
        "data.no_data": [line for line in outside if line not in skip],
        "data.skip": [line for line in outside if line in skip],
    }
    return notes + [note(key, rows=listing(rows, 8)) for key, rows in left_out.items() if rows]
