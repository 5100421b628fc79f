"""Tables from Python: a pandas DataFrame as it is typed, or an array of measurements."""

from numbers import Real
from typing import Any

import numpy as np

from dimred.checks import LARGEST, Array, Mask, as_matrix

from ..engine.words import InputError
from .assemble import assemble
from .cells import tidy
from .columns import Column
from .limits import check_raw_size, check_size
from .table import Found, Table, unique

LARGEST_EXACT = 2**53  # Past this, a float cannot hold every whole number.


def array_table(data: Any, transpose: bool, nan_is_gap: bool = False) -> Table:
    """An array as a table, in which every row and column is data. Masked cells are missing.

    A NaN is missing too if `nan_is_gap`. Otherwise it is refused, as a likely mistake.
    """
    nans = unmasked_nans(data)
    if nans.ndim == 2 and nans.any():
        if not nan_is_gap:
            row, column = np.argwhere(nans)[0]
            raise InputError("problem.nan", row=row, column=column)
        data = np.ma.masked_where(nans, data)
    X = matrix_with_gaps(data)
    if transpose:
        X = X.T
    n, d = X.shape
    check_size(n, d)
    return Table(unique([""] * d), ["number"] * d, X, {}, np.arange(1, n + 1), [], {}, [], Found())


def unmasked_nans(data: Any) -> Mask:
    """Which cells are NaN or None. What is no array of numbers has none."""
    try:
        return np.asarray(np.isnan(np.asarray(np.real(data), float)) & ~np.ma.getmask(data))
    except (TypeError, ValueError):  # `as_matrix` says what is wrong with it.
        return np.zeros(0, bool)


def matrix_with_gaps(data: Any) -> Array:
    """An array as floats, with NaN in its masked cells."""
    try:
        if isinstance(data, np.ma.MaskedArray):
            return np.where(np.ma.getmaskarray(data), np.nan, as_matrix(data.filled(0), "data"))
        return as_matrix(data, "data")
    except ValueError as error:
        raise InputError("problem.array", reason=str(error)) from None


def frame_table(frame: Any, transpose: bool) -> Table:
    """A DataFrame as a table. Its index names the rows, unless it only counts them from 0."""
    if transpose:
        frame = frame.T
    check_raw_size(len(frame), len(frame.columns))
    series = [column for _, column in frame.items()]
    names = [spell(name) for name in frame.columns]
    columns = [typed_column(column) for column in series]
    index_names = tuple(name for name in frame.index.names if name is not None)
    row_names = None
    if index_names or frame.index.tolist() != list(range(len(frame))):
        row_names = len(columns)
        names.append(spell(index_names) or "index")
        columns.append(Column(None, [spell(label) for label in frame.index]))
    table = assemble(names, columns, np.arange(1, len(frame) + 1), [], Found())
    for j, column in enumerate(series):
        if column.dtype.name == "category":
            table.kinds[j] = "class"
    return table._replace(row_names=row_names)


def typed_column(series: Any) -> Column:
    if series.dtype.kind in "iuf":
        return numeric_column(series)
    cells = list(zip(series.tolist(), series.isna().tolist(), strict=True))
    texts = ["" if is_gap else spell(cell) for cell, is_gap in cells]
    if series.dtype.name == "object":  # Python's own numbers, perhaps with a few words among them
        numbers = np.array([np.nan if is_gap else number(cell) for cell, is_gap in cells])
        if np.isfinite(numbers).sum() > np.isinf(numbers).sum():
            return Column(numbers, texts)
    return Column(None, texts)


def numeric_column(series: Any) -> Column:
    """A column of numbers, with their spelling if a float would not give it back."""
    numbers = series.to_numpy(dtype=float, na_value=np.nan)
    too_large = abs(numbers) > LARGEST
    is_rounded = series.dtype.kind != "f" and (abs(numbers) > LARGEST_EXACT).any()
    if too_large.any() or is_rounded:
        return Column(np.where(too_large, np.inf, numbers), [spell(cell) for cell in series])
    return Column(numbers)


def number(cell: Any) -> float:
    """A Python object as a float, or infinity if it is no usable number."""
    is_real = isinstance(cell, Real) or type(cell).__name__ == "Decimal"
    if is_real and type(cell) is not bool and abs(cell) <= LARGEST:
        return float(cell)
    return np.inf


def spell(label: object) -> str:
    """A pandas label as text. The levels of a MultiIndex are joined by spaces."""
    return tidy(" ".join(map(str, label)) if isinstance(label, tuple) else str(label))
