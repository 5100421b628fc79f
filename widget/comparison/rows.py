"""One row at a time: what it is called, and what each method makes of it."""

from typing import Any, NamedTuple

import numpy as np

from dimred.checks import Array

from .comparison import Comparison
from .data import Data

WORST = 10  # The rows listed as worst: few enough to read at a glance
MOST_LISTED = 10  # The row numbers in one message


class Row(NamedTuple):
    """One row of the data, with each method's code, rebuild and error for it."""

    row: int  # Its number in its file, or among a shape's points
    name: str | None
    label: str | None
    fresh: bool
    values: Array  # In the table's original units, with NaN for a gap
    rebuilt: dict[str, Array]  # By method, in those units
    codes: dict[str, Array]  # By method
    errors: dict[str, float]  # By method


def cells_of(data: Data, column: int | None, indices: list[int]) -> list[str | None]:
    """The text of one of the table's columns at these rows. With no such column, each is None."""
    if data.source is None or column is None:
        return [None] * len(indices)
    return [*data.source.table.cells(column, data.order[indices])]


def names_of(data: Data, indices: list[int]) -> list[str | None]:
    """The names of these rows. If rows have no names, each is None."""
    return cells_of(data, data.selection.names if data.selection else None, indices)


def row_at(comparison: Comparison, i: int) -> Row:
    """Everything about row i. Rows are counted from 0, training rows first."""
    data, models = comparison.data, comparison.models
    x = data.from_original_units(data.original[i : i + 1])
    codes = {method: model.encode(x) for method, model in models.items()}
    return Row(
        row=data.numbers[i],
        name=names_of(data, [i])[0],
        label=cells_of(data, data.label, [i])[0],
        fresh=i >= len(data.train),
        values=data.with_gaps[i],
        rebuilt={
            method: data.to_original_units(models[method].decode(z))[0]
            for method, z in codes.items()
        },
        codes={method: z[0] for method, z in codes.items()},
        errors={method: float(fit.squared[i]) for method, fit in comparison.fits.items()},
    )


def find_row(data: Data, which: int | str) -> int:
    """The index of the row that has this number in its file, or this name."""
    known = (
        names_of(data, list(range(len(data.original)))) if isinstance(which, str) else data.numbers
    )
    found = [i for i, each in enumerate(known) if each == which]
    if not found:
        raise ValueError(f"there is no row {which!r} among those that were used")
    if len(found) > 1 and data.source:
        numbers = ", ".join(str(data.numbers[i]) for i in found[:MOST_LISTED])
        raise ValueError(f"{len(found)} rows are called {which!r}; give a number: {numbers}")
    return found[0]


def worst(c: Comparison, method: str) -> list[int]:
    """The indices of the rows that a method rebuilds worst, the very worst first."""
    squared = c.fits[method].squared
    return [int(i) for i in np.argsort(-squared, kind="stable")[:WORST]]


def worst_rows(c: Comparison, method: str) -> list[dict[str, Any]]:
    """The number, name and error of each row that a method rebuilds worst."""
    indices = worst(c, method)
    squared = c.fits[method].squared
    return [
        {"row": c.data.numbers[i], "name": name, "error": float(squared[i])}
        for i, name in zip(indices, names_of(c.data, indices), strict=True)
    ]
