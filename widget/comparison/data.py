"""From settings to the training and fresh rows that both methods get."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dimred import make_points, standard_scaling
from dimred.checks import Array, Indices
from dimred.rng import permutation
from dimred.scaling import Scaling, no_scaling
from dimred.shapes import positions
from dimred.solids import SOLIDS

from ..engine.words import InputError, Note, listing, note, shorten
from ..tables.options import Choices, options
from ..tables.selection import Selection, find_label, find_or_none, is_constant, require, select
from ..tables.table import Table
from .edits import apply_edits
from .pixels import Pixels, find_pixels
from .settings import UNITS_PER_METRE, Settings
from .sources import Source
from .suggestions import Suggestion, suggest


class Data(NamedTuple):
    train: Array  # (n, d), as the methods see them: after any logarithm and scaling
    fresh: Array  # (m, d), likewise; m may be 0
    own: Array  # (n + m, d), the same rows in their own units
    scale: str
    scaling: Scaling
    columns: list[str]
    numbers: Sequence[int]  # Each point's number, or row in its file: training first, then fresh
    notes: list[Note]
    log: bool = False  # The rest are for tables alone.
    source: Source | None = None
    selection: Selection | None = None
    order: Indices = np.arange(0)  # Where each point is in the table
    label: int | None = None  # The column of classes or targets
    colour: int | None = None  # The column to colour by
    suggestions: Sequence[Suggestion] = ()
    pixels: Pixels | None = None
    along: Array | None = None  # For a solid, each training point's true place along it

    def from_own(self, X: Array) -> Array:
        return self.scaling.apply(np.log1p(X) if self.log else X)

    def to_own(self, X: Array) -> Array:
        X = self.scaling.undo(X)
        return np.expm1(np.minimum(X, 700)) if self.log else X

    @property
    def can_log(self) -> bool:
        return self.source is not None and not self.log and bool(self.own.min() >= 0)


def shape_data(s: Settings) -> Data:
    solid = s.dataset in SOLIDS
    n, names = s.points or (300 if solid else 80), ["x", "y", "z"][: 2 + solid]
    if solid and s.edits:
        raise InputError("problem.flat_only", setting="edits")
    train, fresh = (
        make_points(s.dataset, curvature=s.curvature, noise=s.noise, seed=s.seed, n=n, fresh=f)
        for f in (False, True)
    )
    train, numbers = (train, [*range(1, n + 1)]) if solid else apply_edits(train, s.edits)
    unit = [1, UNITS_PER_METRE[s.yunit], 1][: len(names)]
    scale = s.scale or "none"
    scaling = standard_scaling(train * unit) if scale == "standard" else no_scaling(len(names))
    own = np.vstack([train, fresh]) * unit
    train, fresh = np.split(scaling.apply(own), [len(train)])
    notes = []
    if scale == "standard" or s.yunit != "m":
        notes = [note("data.redrawn", unit=s.yunit)] * (not solid) + [note(f"data.units_{scale}")]
    data = Data(train, fresh, own, scale, scaling, names, [*numbers, *range(1, n + 1)], notes)
    return data._replace(along=positions(s.seed, n)) if solid else data


def table_data(s: Settings, source: Source) -> Data:
    table, given = source.table, source.settings(s)
    choices = options(Choices, given)
    selection = select(table, choices)
    require(table, selection, choices)
    rows = len(selection.rows)
    held = max(1, round(rows * s.holdout)) if s.holdout else 0
    if (n := rows - held) < 2:
        raise InputError("problem.few_rows", rows=max(n, 0), why=listing(selection.gappy) or "–")

    # Files are often sorted, so their last rows would be no fair sample.
    order = selection.rows[permutation(48611 * s.seed + 5, rows)]
    own, numbers = table.values[order][:, selection.columns], table.lines[order].tolist()
    scale, notes = given.get("scale", "standard"), [*table.notes, *selection.notes]
    names = [table.names[j] for j in selection.columns]

    if scale == "standard" and (flat := is_constant(own[:n])).any():
        # Such a column has no spread to divide by, so its unit would leak into the fresh error.
        dropped = listing([names[j] for j in np.flatnonzero(flat)])
        notes.append(note("data.constant_in_training", names=dropped))
        names, own = [names[j] for j in np.flatnonzero(~flat)], own[:, ~flat]
        if len(names) < 2:
            raise InputError("problem.few_columns", count=len(names), why=dropped)
    if log := given.get("log") == "yes":
        if own.min() <= -1:
            i, j = np.argwhere(own <= -1)[0]
            cell = {"row": numbers[i], "name": shorten(names[j]), "value": f"{own[i, j]:g}"}
            raise InputError("problem.log", setting="log", **cell)
        notes.append(note("data.log"))

    X = np.log1p(own) if log else own
    scaling = standard_scaling(X[:n]) if scale == "standard" else no_scaling(len(names))
    used = note("data.used", train=n, fresh=held, count=len(names), names=listing(names))
    label = find_label(table, choices.label, selection)
    notes = [
        used,
        *role_notes(table, label, selection),
        *notes,
        note("data.units_log" if log and scale == "none" else f"data.units_{scale}"),
    ]
    train, fresh = np.split(scaling.apply(X), [n])
    data = Data(train, fresh, own, scale, scaling, names, numbers, notes, log, source, selection)
    return data._replace(
        order=order,
        pixels=find_pixels(source, names),
        label=label,
        colour=label,
        suggestions=suggest(s, source, selection, label, log),
    )


def role_notes(table: Table, label: int | None, selection: Selection) -> list[Note]:
    """Say which column labels the rows, which names them, and which text is unused."""
    notes = []
    if label is not None:
        notes.append(note("data.label", name=shorten(table.names[label])))
    if selection.names is not None:
        notes.append(note("data.names", name=shorten(table.names[selection.names])))
    texts = [j for j in table.texts if table.is_text(j) and j not in (label, selection.names)]
    if texts:
        notes.append(note("data.text", names=listing([table.names[j] for j in texts])))
    return notes


def with_colour(data: Data, s: Settings) -> Data:
    """The data with the column that `colour` names. It is chosen last, and changes no fit."""
    if data.source is None:
        return data
    if name := data.source.settings(s).get("colour"):
        return data._replace(colour=find_or_none(data.source.table, name, "colour"))
    return data
