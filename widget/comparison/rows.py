"""One row at a time: what it is called, and what each method makes of it."""

from typing import Any, NamedTuple

import numpy as np

from dimred.checks import Array

from .comparison import Comparison
from .data import Data

WORST = 10


class Row(NamedTuple):
    row: int  # Its number in its file, or among a shape's points
    name: str | None
    label: str | None
    fresh: bool
    values: Array  # These are in the table's own units,
    rebuilt: dict[str, Array]  # and these three are by method.
    codes: dict[str, Array]
    errors: dict[str, float]


def cells_of(data: Data, column: int | None, indices: list[int]) -> list[str | None]:
    if data.source is None or column is None:
        return [None] * len(indices)
    return [*data.source.table.cells(column, data.order[indices])]


def names_of(data: Data, indices: list[int]) -> list[str | None]:
    return cells_of(data, data.selection.names if data.selection else None, indices)


def row_at(c: Comparison, i: int) -> Row:
    """Rows are counted from 0, training rows first."""
    data = c.data
    x = data.from_own(data.own[i : i + 1])
    codes = {method: model.encode(x) for method, model in c.models.items()}
    return Row(
        data.numbers[i],
        names_of(data, [i])[0],
        cells_of(data, data.label, [i])[0],
        fresh=i >= len(data.train),
        values=data.own[i],
        rebuilt={m: data.to_own(c.models[m].decode(z))[0] for m, z in codes.items()},
        codes={method: z[0] for method, z in codes.items()},
        errors={method: float(fit.squared[i]) for method, fit in c.fits.items()},
    )


def find_row(data: Data, which: int | str) -> int:
    """By its number in its file, or by its name."""
    known = names_of(data, list(range(len(data.own)))) if isinstance(which, str) else data.numbers
    found = [i for i, each in enumerate(known) if each == which]
    if not found:
        raise ValueError(f"there is no row {which!r} among those that were used")
    if len(found) > 1 and data.source:
        numbers = ", ".join(str(data.numbers[i]) for i in found[:10])
        raise ValueError(f"{len(found)} rows are called {which!r}; give a number: {numbers}")
    return found[0]


def worst(c: Comparison, method: str) -> list[int]:
    squared = c.fits[method].squared
    return [int(i) for i in np.argsort(-squared, kind="stable")[:WORST]]


def worst_rows(c: Comparison, method: str) -> list[dict[str, Any]]:
    found, squared = worst(c, method), c.fits[method].squared
    return [
        {"row": c.data.numbers[i], "name": name, "error": float(squared[i])}
        for i, name in zip(found, names_of(c.data, found), strict=True)
    ]
