"""Bytes of a CSV, TSV or xlsx file to a table."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..words import InputError, Note
from .cells import decimal_mark, read_column
from .layout import Rows, find_layout, is_counter, is_identifier
from .table import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Table
from .text import text_rows

OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "xls",
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
OTHER_FORMATS |= {b"\x1f\x8b": "gzip", b"PAR1": "Parquet", b"GIF8": "GIF", b"\x93NUMPY": "npy"}
HEADROOM = 100  # For the rows above and below the data


def read_file(path: Path) -> Table:
    with path.open("rb") as file:
        return read_table(file.read(MAX_BYTES + 1))


def read_table(data: bytes) -> Table:
    if len(data) > MAX_BYTES:
        raise InputError("problem.bytes", limit=MAX_BYTES // 10**6)
    for start, name in OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError("problem.format", format=name)

    notes: list[Note] = []
    typed = data.startswith(b"PK\x03\x04")
    if typed:
        from .workbook import sheet_rows  # openpyxl is a download of its own.

    layout = find_layout(gather(sheet_rows(data, notes) if typed else text_rows(data)))
    check_size(len(layout.rows), len(layout.names))

    sample = layout.rows[: max(20, 20_000 // len(layout.names))]
    mark = "." if typed else decimal_mark(cell for row in sample for cell in row)
    columns = [
        read_column(name, cells, layout.lines, mark)
        for name, cells in zip(layout.names, zip(*layout.rows, strict=True), strict=True)
    ]
    columns = [c for j, c in enumerate(columns) if j not in layout.unnamed or any(c.labels())]
    for j, column in enumerate(columns):
        leading = j < 2  # A file that was read and saved again has two counters.
        if is_identifier(column) or (leading and is_counter(column, layout, len(columns))):
            columns[j] = column._replace(counter=True)
    return Table(columns, np.array(layout.lines), notes + layout.notes)


def gather(rows: Iterable[list[str]]) -> Rows:
    """Number the rows and drop the blank ones, refusing as soon as a limit is clearly passed."""
    kept, width = {}, 0
    for line, row in enumerate(rows, 1):
        while row and not row[-1].strip():
            row.pop()
        if row:
            kept[line], width = row, max(width, len(row))
            check_size(len(kept) - HEADROOM, width)
    return kept


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError("problem.columns", limit=f"{MAX_COLUMNS:,}")
    if rows > MAX_ROWS:
        raise InputError("problem.rows", limit=f"{MAX_ROWS:,}")
    if rows * columns > MAX_CELLS:
        raise InputError("problem.cells", limit=f"{MAX_CELLS:,}")
