"""Tables from Python: a pandas DataFrame as it is typed, or an array of measurements."""

from numbers import Real
from typing import Any

import numpy as np

from dimred.checks import LARGEST, as_matrix

from .assemble import assemble
from .cells import tidy
from .columns import Column
from .table import Found, Table, check_size, unique


def array_table(data: Any, transpose: bool) -> Table:
    """Every column is a measurement, and every row is data. Masked cells are missing."""
    masked = np.ma.masked_array(data) if isinstance(data, np.ma.MaskedArray) else None
    X = as_matrix(data if masked is None else masked.filled(0), "data")
    if masked is not None:
        X = np.where(np.ma.getmaskarray(masked), np.nan, X)
    X = X.T if transpose else X
    (n, d), found = X.shape, Found()
    check_size(n, d)
    return Table(unique([""] * d), ["number"] * d, X, {}, np.arange(1, n + 1), [], {}, [], found)


def frame_table(frame: Any, transpose: bool) -> Table:
    frame = frame.T if transpose else frame
    check_size(len(frame), len(frame.columns), raw=True)
    series = [column for _, column in frame.items()]
    names, columns = list(map(spell, frame.columns)), list(map(typed_column, series))
    index = frame.index
    # The default index only counts, and the export numbers the rows anyway.
    named = any(n is not None for n in index.names) or index.tolist() != list(range(len(index)))
    if named:
        names.append(spell(tuple(n for n in index.names if n is not None)) or "index")
        columns.append(Column(None, list(map(spell, index))))
    table = assemble(names, columns, np.arange(1, len(frame) + 1), [], Found())
    for j, column in enumerate(series):
        if column.dtype.name == "category":
            table.kinds[j] = "class"
    return table._replace(row_names=len(series) if named else None)


def typed_column(column: Any) -> Column:
    if column.dtype.kind in "iuf":
        numbers = column.to_numpy(dtype=float, na_value=np.nan)
        usable = ~(abs(numbers) > LARGEST)
        exact = column.dtype.kind == "f" or not (abs(numbers) > 2**53).any()
        if usable.all() and exact:
            return Column(numbers)
        return Column(np.where(usable, numbers, np.inf), list(map(spell, column)))
    cells, gaps = column.tolist(), column.isna().tolist()
    texts = ["" if gap else spell(cell) for cell, gap in zip(cells, gaps, strict=True)]
    if column.dtype.name == "object":  # Python's own numbers, perhaps with a few words among them
        numbers = np.array([np.nan if g else number(c) for c, g in zip(cells, gaps, strict=True)])
        if np.isfinite(numbers).sum() > np.isinf(numbers).sum():
            return Column(numbers, texts)
    return Column(None, texts)


def number(cell: Any) -> float:
    real = isinstance(cell, Real) or type(cell).__name__ == "Decimal"
    return float(cell) if real and type(cell) is not bool and abs(cell) <= LARGEST else np.inf


def spell(label: object) -> str:
    return tidy(" ".join(map(str, label)) if isinstance(label, tuple) else str(label))
