"""From the bytes of a text file or a workbook to a table."""

from itertools import islice
from pathlib import Path

import numpy as np

from dimred.checks import Indices, Mask

from ..engine.figure import finish
from ..engine.words import InputError, Note, listing, named, note, option_named, shorten
from .assemble import assemble
from .body import data_lines, table_width
from .body_columns import Body
from .cells import looks_numeric
from .columns import Column, Marks, read_column
from .decimals import MARKS, ambiguous, file_mark
from .grid import CELLS_PER_SLICE, Grid, Sliced, align_short_header, among, scaled, transposed
from .header import Head, classes_row, find_header, given_header, look_at_top, possible_header
from .options import Reading, row_numbers
from .stacked import find_second_table
from .table import MAX_BYTES, Found, Table, is_workbook

OTHER_FORMATS = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF"}
OTHER_FORMATS |= {b"\x1f\x8b": "gzip", b"PAR1": "Parquet", b"\x93NUMPY": "npy", b"{\\rtf": "RTF"}
ROWS_SHOWN, CELLS_SHOWN, CELL_LENGTH = 12, 60, 80  # Of the rows that are not data, in the page
SKIPPED_SHOWN = 100  # Skipped rows whose cells are kept, so that they can be found and brought back
CUT, READ = 0.4, 0.95  # The share of the time that has passed once cells are cut, and once read
COLUMN_OVERHEAD = 20  # Starting on a column takes as long as this many cells.


def read_file(path: Path, reading: Reading) -> Table:
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size or MAX_BYTES, MAX_BYTES) + 1)
    return finish(read_table(data, reading, Found()))


def read_table(data: bytes, reading: Reading, found: Found) -> Sliced[Table]:
    """Read a file's table. `found` is filled in on the way, so that it outlives a refusal."""
    notes: list[Note] = []
    grid = yield from scaled(read_grid(data, reading, found, notes), 0, CUT)
    align_short_header(grid)
    if reading.transpose == "yes":
        grid = transposed(grid)
        notes.append(note("data.transposed"))
    else:
        grid.fill_merges_down()
    found.outside = as_written(grid, list(islice(grid.rows, ROWS_SHOWN)))

    use = row_numbers(reading.use)
    skip = row_numbers(reading.skip) - use
    header = None if not reading.header else given_header_lines(reading.header)
    grid = first_table(grid, header, use, found)
    head = read_head(grid, header, skip, use, found)
    if head.lines and not reading.transpose and (line := classes_row(grid, head)):
        raise InputError(
            "problem.samples",
            row=line,
            name=shorten(grid.rows[line][0]),
            transpose=named("transpose"),
            yes=option_named("transpose", "yes"),
            no=option_named("transpose", "no"),
        )
    lines = data_lines(grid, head, skip, use)
    headings, columns = yield from read_columns(grid, head, lines, skip, reading.decimal, found)

    is_outside = np.ones(grid.rows.lines[-1] + 1, bool)
    is_outside[lines] = is_outside[head.lines] = False
    outside = grid.rows.lines[is_outside[grid.rows.lines] | among(grid.rows.lines, skip)].tolist()
    skipped = [line for line in outside if line in skip][:SKIPPED_SHOWN]
    found.outside = as_written(grid, sorted({*outside[:ROWS_SHOWN], *skipped, *head.lines}))
    notes += header_notes(grid, head, given=header is not None)
    notes += file_notes(found, outside, skip)
    return assemble(headings, columns, lines, notes, found, skip)


def read_grid(data: bytes, reading: Reading, found: Found, notes: list[Note]) -> Sliced[Grid]:
    if len(data) > MAX_BYTES:
        raise InputError("problem.bytes", limit=MAX_BYTES // 10**6)
    for start, name in OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError("problem.format", format=name)
    if not is_workbook(data):
        from .text import text_grid  # chardet is slow to import.

        return text_grid(data, reading.encoding, found)
    from .workbook import sheet_grid  # calamine is a download of its own.

    return sheet_grid(data, reading.sheet, found, notes)


def given_header_lines(text: str) -> list[int]:
    return [] if text == "none" else sorted(row_numbers(text))


def first_table(grid: Grid, header: list[int] | None, use: set[int], found: Found) -> Grid:
    """The grid without any later table in it, except for the rows that the user asks for."""
    grid.data_after = max(header or [0])
    second = find_second_table(grid, grid.data_after)
    if second is None:
        return grid
    if max(use, default=0) < second.start:
        found.second_table = second
    grid.rows.keep((grid.rows.lines < second.start) | among(grid.rows.lines, use))
    return grid


def read_head(
    grid: Grid, header: list[int] | None, skip: set[int], use: set[int], found: Found
) -> Head:
    """`header` holds the lines that the user gave for the header, if any were given."""
    if header is not None:
        head = given_header(grid, header, skip)
    else:
        top = look_at_top(grid, skip | use)
        head = find_header(grid, top)
        found.possible_header = possible_header(top, head)
    found.header = head.lines
    return head


def read_columns(
    grid: Grid, head: Head, lines: Indices, skip: set[int], decimal: str, found: Found
) -> Sliced[tuple[list[str], list[Column]]]:
    """Read each column that has a heading or a value. Gives the headings and the columns."""
    width = table_width(grid, head, lines)
    names = head.names + [""] * (width - len(head.names))
    skipped = among(lines, skip)
    body = Body(grid, lines, width, max(20, CELLS_PER_SLICE // len(head.numeric)), skipped)

    number_columns = [body.first_cells(j) for j in head.numeric if j < width]
    mark = MARKS.get(decimal) or file_mark(number_columns, grid.delimiter)
    found.decimal = "comma" if mark == "," else "point"
    marks = Marks(mark, bool(decimal), grid.delimiter)

    headings, columns, work = [], [], 0
    for j, name in enumerate(names):
        if name or not body.is_blank(j):
            column = read_despite_skipped(body, j, skipped, marks)
            if column.ambiguous:
                line = int(lines[body.cells(j).index(column.ambiguous)])
                raise ambiguous(name or f"column {j + 1}", line, column.ambiguous)
            headings.append(name)
            columns.append(column)
        work += len(lines) + COLUMN_OVERHEAD
        if work > CELLS_PER_SLICE:
            work = 0
            yield CUT + (READ - CUT) * j / width
    return headings, columns


def read_despite_skipped(body: Body, j: int, skipped: Mask, marks: Marks) -> Column:
    """Read column j. Its skipped cells cannot make it text or ambiguous."""
    column = body.read(j, marks)
    if (column.numbers is None or column.ambiguous) and skipped.any():
        cells = zip(body.cells(j), skipped.tolist(), strict=True)
        return read_column(["" if is_skipped else cell for cell, is_skipped in cells], marks)
    return column


def as_written(grid: Grid, lines: list[int]) -> list[tuple[int, list[str]]]:
    return [
        (line, [shorten(cell, CELL_LENGTH) for cell in grid.rows[line][:CELLS_SHOWN]])
        for line in lines
    ]


def header_notes(grid: Grid, head: Head, given: bool) -> list[Note]:
    """Say so if there is no header, or if a row of numbers was taken for one."""
    if not head.lines:
        return [note("data.no_header")]
    numbered = [line for line in head.lines if any(map(looks_numeric, grid.rows[line]))]
    if numbered and not given:
        return [note("data.number_header", rows=listing(numbered))]
    return []


def file_notes(found: Found, outside: list[int], skip: set[int]) -> list[Note]:
    """Say how the text was read, and which of its rows are not in the table."""
    notes = []
    if found.spellings:
        notes.append(note("data.encoding", name=found.encoding))
    if found.decimal == "comma":
        notes.append(note("data.decimal_comma"))
    if not_data := [line for line in outside if line not in skip]:
        notes.append(note("data.no_data", rows=listing(not_data, 8)))
    if skipped := [line for line in outside if line in skip]:
        notes.append(note("data.skip", rows=listing(skipped, 8)))
    if found.second_table:
        notes.append(note("data.second_table", row=found.second_table.start))
    return notes
