"""From settings to the training and fresh rows that both methods get."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dimred import PCA, fit_pca, make_points, standard_scaling
from dimred.checks import Array, Indices, Mask
from dimred.rng import SPLIT_STREAM, permutation
from dimred.scaling import Scaling, no_scaling
from dimred.shapes import positions
from dimred.solids import SOLIDS

from ..engine.words import InputError, Note, listing, named, note, option_named, shorten
from ..tables.gaps import column_means, filled
from ..tables.options import Choices, options
from ..tables.selection import Selection, find_label, find_or_none, is_constant, require, select
from ..tables.table import Table
from .edits import apply_edits
from .pixels import Pixels, find_pixels
from .settings import UNITS_PER_METRE, Settings
from .sources import Source
from .suggestions import Suggestion, suggest

PLANE_POINTS = 80
SOLID_POINTS = 300  # A sheet takes more points to cover than a curve does.
LARGEST_EXPONENT = 700  # exp overflows a little above this.


class Data(NamedTuple):
    """The rows that every method gets, and what is known about them."""

    train: Array  # (n, d), as the methods see them: after any logarithm and scaling
    fresh: Array  # (m, d), likewise; m may be 0
    original: Array  # (n + m, d), the same rows in their original units, with any gaps filled
    scale: str  # The setting that gave `scaling`
    scaling: Scaling
    columns: list[str]
    numbers: Sequence[int]  # Each point's number, or row in its file: training first, then fresh
    notes: list[Note]
    along: Array | None = None  # For a solid, each training point's true place along it

    # The rest are for tables alone.
    log: bool = False
    source: Source | None = None
    selection: Selection | None = None
    order: Indices = np.arange(0)  # Where each point is in the table
    label: int | None = None  # The column of classes or targets
    colour: int | None = None  # The column to colour by
    suggestions: Sequence[Suggestion] = ()
    pixels: Pixels | None = None
    missing: Mask | None = None  # (n + m, d), the cells that were filled, if any were
    fill: Array | None = None  # (d,), what `gaps=mean` puts in a gap, in original units

    @property
    def with_gaps(self) -> Array:
        """The rows in their original units, with NaN in each cell that was filled."""
        if self.missing is None:
            return self.original
        return np.where(self.missing, np.nan, self.original)

    def from_original_units(self, X: Array) -> Array:
        """Convert rows from their original units to those that the methods see."""
        return self.scaling.apply(np.log1p(X) if self.log else X)

    def to_original_units(self, X: Array) -> Array:
        """Convert rows from the units that the methods see to their original ones."""
        X = self.scaling.undo(X)
        return np.expm1(np.minimum(X, LARGEST_EXPONENT)) if self.log else X

    @property
    def can_log(self) -> bool:
        """Whether the log transform is still to be tried, and no value is negative."""
        return self.source is not None and not self.log and bool(self.original.min() >= 0)


def scaling_for(scale: str, train: Array) -> Scaling:
    """The scaling that the `scale` setting names, learnt from the training rows."""
    return standard_scaling(train) if scale == "standard" else no_scaling(train.shape[1])


def shape_data(settings: Settings) -> Data:
    """Draw a shape's points, and apply the reader's edits, y's unit and the scaling."""
    is_solid = settings.plain_dataset in SOLIDS
    if is_solid and settings.edits:
        raise InputError("problem.flat_only", setting="edits", name=named("edits"))
    n = settings.points or (SOLID_POINTS if is_solid else PLANE_POINTS)
    train, train_numbers = apply_edits(shape_points(settings, n, fresh=False), settings.edits)
    rows = np.vstack([train, shape_points(settings, n, fresh=True)])
    rows[:, 1] *= UNITS_PER_METRE[settings.yunit]

    scale = settings.scale or "none"
    scaling = scaling_for(scale, rows[: len(train)])
    train, fresh = np.split(scaling.apply(rows), [len(train)])
    notes = []
    if scale == "standard" or settings.yunit != "m":
        if not is_solid:
            notes.append(note("data.redrawn", unit=settings.yunit))
        notes.append(note(f"data.units_{scale}"))
    return Data(
        train=train,
        fresh=fresh,
        original=rows,
        scale=scale,
        scaling=scaling,
        columns=["x", "y", "z"] if is_solid else ["x", "y"],
        numbers=[*train_numbers, *range(1, n + 1)],
        notes=notes,
        along=positions(settings.seed, n) if is_solid else None,
    )


def shape_points(s: Settings, n: int, fresh: bool) -> Array:
    return make_points(
        s.plain_dataset, curvature=s.curvature, noise=s.noise, seed=s.seed, n=n, fresh=fresh
    )


def table_data(settings: Settings, source: Source) -> Data:
    """A table's data. An upload keeps its last, since most settings do not change it."""
    kept = source.prepared
    if kept is None:
        return prepare_table(settings, source)
    given = source.settings(settings)
    key = options(Choices, given), settings.holdout, settings.seed, settings.scale, settings.log
    if kept.get("key") != key:
        kept.clear()  # First, to make room
        # Without its source, or the two would keep each other in memory.
        kept.update(data=prepare_table(settings, source)._replace(source=None), key=key)
    data: Data = kept["data"]
    return data._replace(source=source, notes=list(data.notes))


def principal_components(data: Data, count: int) -> PCA:
    """PCA of the training rows, which is kept for as long as an upload keeps those rows."""
    kept = data.source.prepared if data.source else None
    if not kept or kept["data"].train is not data.train:
        return fit_pca(data.train, count)
    if kept.get("count") != count:
        kept.update(pca=fit_pca(data.train, count), count=count)
    pca: PCA = kept["pca"]
    return pca


def prepare_table(settings: Settings, source: Source) -> Data:
    """Select a table's rows and columns, split the rows, and apply any logarithm and scaling."""
    table = source.table
    given = source.settings(settings)
    choices = options(Choices, given)
    selection = select(table, choices)
    require(table, selection, choices)
    n = training_count(selection, settings.holdout, choices.gaps)
    scale = given.get("scale", "standard")
    log = given.get("log") == "yes"

    # Files are often sorted, so their last rows would be no fair sample.
    order = selection.rows[permutation(SPLIT_STREAM * settings.seed + 5, len(selection.rows))]
    rows = table.block(order, selection.columns)
    numbers = table.lines[order].tolist()
    names = [table.names[j] for j in selection.columns]
    notes = [*table.notes, *selection.notes]

    # A column with no training value has no mean to fill its gaps with.
    empty = np.asarray(np.isnan(rows[:n]).all(axis=0))
    rows, names, dropped = drop_columns(rows, names, empty)
    if dropped:
        notes.append(note("data.empty_in_training", names=listing(dropped)))
    if scale == "standard":
        # A constant one has no spread to divide by, so its unit would leak into the fresh error.
        rows, names, dropped = drop_columns(rows, names, is_constant(rows[:n]))
        if dropped:
            notes.append(note("data.constant_in_training", names=listing(dropped)))
    if log:
        check_loggable(rows, names, numbers)
        notes.append(note("data.log"))
    missing = np.isnan(rows)
    fill = None
    if choices.gaps == "mean":
        fill = np.expm1(column_means(np.log1p(rows[:n]))) if log else column_means(rows[:n])
        rows = filled(rows, fill)
    if missing.any():
        notes.append(filled_note(missing, names))
    notes.append(note("data.units_log" if log and scale == "none" else f"data.units_{scale}"))

    label = find_label(table, choices.label, selection)
    suggestions = suggest(settings, source, selection, label, log)  # While less is in memory

    X = np.log1p(rows) if log else rows
    scaling = scaling_for(scale, X[:n])
    train, fresh = np.split(scaling.apply(X), [n])
    used = note("data.used", train=n, fresh=len(fresh), count=len(names), names=listing(names))
    return Data(
        train=train,
        fresh=fresh,
        original=rows,
        scale=scale,
        scaling=scaling,
        columns=names,
        numbers=numbers,
        notes=[used, *role_notes(table, label, selection), *notes],
        log=log,
        source=source,
        selection=selection,
        order=order,
        pixels=find_pixels(source, names),
        missing=missing if missing.any() else None,
        fill=fill,
        label=label,
        colour=label,
        suggestions=suggestions,
    )


def training_count(selection: Selection, holdout: float, gaps: str) -> int:
    """How many rows are left to train on, once that share of them is kept fresh."""
    rows = len(selection.rows)
    fresh = max(1, round(rows * holdout)) if holdout else 0
    n = rows - fresh
    if n >= 2:
        return n
    facts = {"rows": max(n, 0), "why": listing(selection.gappy) or "–"}
    if selection.gappy and gaps != "mean":
        problem = note("problem.few_rows", **facts)
        name, value = named("gaps"), option_named("gaps", "mean")
        raise InputError("problem.try_filling", problem=problem, name=name, value=value)
    raise InputError("problem.few_rows", setting=None, **facts)


def filled_note(missing: Mask, names: list[str]) -> Note:
    """Say how many cells were filled, in how many rows, and in which columns."""
    return note(
        "data.filled",
        count=f"{missing.sum():,}",
        total=f"{missing.size:,}",
        rows=f"{missing.any(axis=1).sum():,}",
        names=listing([names[j] for j in np.flatnonzero(missing.any(axis=0))]),
    )


def drop_columns(rows: Array, names: list[str], unfit: Mask) -> tuple[Array, list[str], list[str]]:
    """Drop the columns that are marked `unfit`: (rows, kept names, dropped names)."""
    if not unfit.any():
        return rows, names, []
    kept = [names[j] for j in np.flatnonzero(~unfit)]
    dropped = [names[j] for j in np.flatnonzero(unfit)]
    if len(kept) < 2:
        raise InputError("problem.few_columns", count=len(kept), why=listing(dropped))
    return rows[:, ~unfit], kept, dropped


def check_loggable(rows: Array, names: list[str], numbers: list[int]) -> None:
    """Refuse, by its row and column, the first value x for which log(1 + x) does not exist."""
    if (rows <= -1).any():
        i, j = np.argwhere(rows <= -1)[0]
        cell = {"row": numbers[i], "name": shorten(names[j]), "value": f"{rows[i, j]:g}"}
        raise InputError("problem.log", setting="log", **cell)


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
