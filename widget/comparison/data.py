"""From settings to the training and fresh rows that both methods get."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dimred import make_points, standard_scaling
from dimred.checks import Array
from dimred.rng import permutation
from dimred.scaling import Scaling, no_scaling

from ..course import DataSet
from ..tables.selection import Selection, select
from ..tables.table import Table
from ..words import InputError, Note, listing, note
from .edits import apply_edits
from .settings import UNITS_PER_METRE, Settings


class Source(NamedTuple):
    """A table, and what is known about it."""

    table: Table
    facts: DataSet
    own: bool = False  # The reader's own, which no link can name


class Data(NamedTuple):
    train: Array  # (n, d), after scaling
    fresh: Array  # (m, d), after the same scaling; m may be 0
    scale: str
    scaling: Scaling
    columns: list[str]
    numbers: Sequence[int]  # Each point's number, or row in its file: training first, then fresh
    notes: list[Note]
    source: Source | None = None  # These three are for tables alone.
    selection: Selection | None = None
    order: Sequence[int] = ()  # Where each point is in the table


def shape_data(s: Settings) -> Data:
    train, fresh = (
        make_points(
            s.dataset, curvature=s.curvature, noise=s.noise, seed=s.seed, n=s.points, fresh=f
        )
        for f in (False, True)
    )
    train, numbers = apply_edits(train, s.edits)
    unit = [1, UNITS_PER_METRE[s.yunit]]
    scale = s.scale or "none"
    scaling = standard_scaling(train * unit) if scale == "standard" else no_scaling(2)
    train, fresh = scaling.apply(train * unit), scaling.apply(fresh * unit)
    notes = []
    if scale == "standard" or s.yunit != "m":
        notes = [note("data.redrawn", unit=s.yunit), note(f"data.units_{scale}")]
    return Data(
        train, fresh, scale, scaling, ["x", "y"], [*numbers, *range(1, s.points + 1)], notes
    )


def table_data(s: Settings, source: Source) -> Data:
    table, facts, _ = source
    selection = select(table, s.columns or facts.columns, s.label or facts.label)
    rows = len(selection.rows)
    held = max(1, round(rows * s.holdout)) if s.holdout else 0
    if rows - held < 2:
        raise InputError("problem.few_rows", rows=rows - held, why=listing(selection.gappy) or "–")

    # Files are often sorted, so their last rows would be no fair sample.
    order = selection.rows[permutation(48611 * s.seed + 5, rows)]
    train, fresh = np.split(table.matrix(selection.columns)[order], [rows - held])
    scale, notes = s.scale or facts.scale, [*table.notes, *selection.notes]
    names = [table.columns[j].name for j in selection.columns]

    if scale == "standard" and not (varies := np.ptp(train, axis=0) > 0).all():
        # Such a column has no spread to divide by, so its unit would leak into the fresh error.
        flat = [name for name, kept in zip(names, varies, strict=True) if not kept]
        notes.append(note("data.constant_in_training", names=listing(flat)))
        names = [name for name in names if name not in flat]
        train, fresh = train[:, varies], fresh[:, varies]
        if len(names) < 2:
            raise InputError("problem.few_columns", count=len(names), why=listing(flat))

    scaling = standard_scaling(train) if scale == "standard" else no_scaling(len(names))
    used = note("data.used", train=len(train), fresh=held, count=len(names), names=listing(names))
    notes = [used, *notes, note(f"data.units_{scale}")]
    train, fresh, numbers = scaling.apply(train), scaling.apply(fresh), table.lines[order].tolist()
    return Data(
        train, fresh, scale, scaling, names, numbers, notes, source, selection, order.tolist()
    )
