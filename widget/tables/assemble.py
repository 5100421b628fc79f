"""From columns that have been read to a table whose totals and identifiers are known."""

from collections.abc import Collection, Sequence

import numpy as np

from dimred.checks import Array, Indices

from ..engine.words import Note, note, shorten
from .cells import looks_numeric
from .columns import Column
from .grid import among
from .identifiers import find_identifiers
from .limits import check_size
from .statistics import count_statistics_rows
from .table import Found, Kind, Spelling, Table, unique
from .totals import find_totals

SAMPLE_CELLS = 200  # Of a text column, to see whether it is mostly numbers


def assemble(
    headings: list[str],
    columns: list[Column],
    lines: Indices,
    notes: list[Note],
    found: Found,
    skip: Collection[int] = (),
) -> Table:
    """Make a table of the columns. A heading is blank where the file gave none.

    The lines in `skip` are not in the table, but still count toward a total or a numbering.
    """
    numeric = [j for j, column in enumerate(columns) if column.numbers is not None]
    kept = np.flatnonzero(~among(lines, skip))
    check_size(len(kept), len(numeric))
    values = np.full((len(columns), len(lines)), np.nan).T
    for j in numeric:
        values[:, j] = columns[j].numbers
    is_bad = np.isinf(values)
    values[is_bad] = np.nan

    # A skipped row may be a part of a total, or a stray row that hides one. So look both ways.
    X = values if len(numeric) == len(columns) else values[:, numeric]
    summaries: set[int] = set()
    kinds: list[Kind] = ["text" if column.numbers is None else "number" for column in columns]
    for rows in [np.arange(len(lines)), kept] if len(kept) < len(lines) else [kept]:
        if numeric and len(rows):
            data = X if len(rows) == len(X) else X[rows]
            summaries.update(rows[find_summaries(data)].tolist())
            if summaries:
                data = X[rows[~among(rows, summaries)]]
            cells = [columns[j].texts for j in numeric]
            starts_table = numeric[0] == 0
            for i in find_identifiers(data, [headings[j] for j in numeric], cells, starts_table):
                kinds[numeric[i]] = "id"

    totals = [line for line in lines[sorted(summaries)].tolist() if line not in skip]
    texts = {j: column.texts for j, column in enumerate(columns) if column.texts is not None}
    if len(kept) < len(lines):
        values, is_bad, lines = values[kept], is_bad[kept], lines[kept]
        texts = {j: cells_of_rows(cells, kept) for j, cells in texts.items()}
    with_bad_cells = np.flatnonzero(is_bad.any(axis=0)).tolist()
    bad = {j: np.flatnonzero(is_bad[:, j]).tolist() for j in with_bad_cells}
    table = Table(unique(headings), kinds, values, texts, lines, totals, bad, notes, found)
    notes += mixed_column_notes(table)
    return table


def cells_of_rows(cells: Sequence[str], rows: Indices) -> Sequence[str]:
    if isinstance(cells, Spelling):
        return Spelling(cells.__getitem__, rows)
    return [cells[i] for i in rows.tolist()]


def find_summaries(X: Array) -> list[int]:
    """The positions of the rows that are totals or statistics of the others."""
    totals = find_totals(X)
    rest = np.delete(np.arange(len(X)), totals)
    count = count_statistics_rows(X[rest] if totals else X)
    return [*totals, *rest[len(rest) - count :].tolist()]


def mixed_column_notes(table: Table) -> list[Note]:
    """A note for each column that is text although half of its cells are numbers."""
    notes = []
    for j, cells in table.texts.items():
        if not table.is_text(j):
            continue
        sample = cells[:SAMPLE_CELLS]
        if 2 * sum(map(looks_numeric, sample)) < len(sample):
            continue
        first = next((i for i, cell in enumerate(cells) if cell and not looks_numeric(cell)), None)
        if first is not None:
            row, value = int(table.lines[first]), shorten(cells[first])
            notes.append(note("data.mixed", name=table.names[j], row=row, value=value))
    return notes
