"""From columns that have been read to a table whose totals and IDs are known."""

import numpy as np

from dimred.checks import Indices

from ..engine.words import Note, note, shorten
from .cells import looks_numeric
from .columns import Column
from .roles import find_ids
from .table import Found, Kind, Table, check_size, unique
from .totals import find_totals


def assemble(
    given: list[str], columns: list[Column], lines: Indices, notes: list[Note], found: Found
) -> Table:
    """`given` holds each column's name, or a blank."""
    names, nothing = unique(given), np.full(len(lines), np.nan)
    numeric = np.flatnonzero([column.numbers is not None for column in columns])
    check_size(len(lines), len(numeric))
    values = np.array([nothing if c.numbers is None else c.numbers for c in columns]).T
    texts = {j: column.texts for j, column in enumerate(columns) if column.texts is not None}
    odd = np.isinf(values)
    bad = {j: np.flatnonzero(odd[:, j]).tolist() for j in np.flatnonzero(odd.any(axis=0)).tolist()}
    values[odd] = np.nan

    totals = find_totals(values, numeric)
    kinds: list[Kind] = ["text" if column.numbers is None else "number" for column in columns]
    data = np.delete(values, totals, axis=0)[:, numeric]
    spelt = {i: texts[j] for i, j in enumerate(numeric.tolist()) if j in texts}
    for i in find_ids(data, [given[j] for j in numeric], spelt, "text" not in kinds):
        kinds[numeric[i]] = "id"

    for j, cells in texts.items():
        if kinds[j] == "text" and 2 * sum(map(looks_numeric, cells[:200])) >= len(cells[:200]):
            first = next((i for i, c in enumerate(cells) if c and not looks_numeric(c)), None)
            if first is not None:
                cell = {"name": names[j], "row": int(lines[first]), "value": shorten(cells[first])}
                notes.append(note("data.mixed", **cell))
    return Table(names, kinds, values, texts, lines, lines[totals].tolist(), bad, notes, found)
