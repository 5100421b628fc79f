"""A comparison as files: the figure, the points, the weights and a summary."""

import csv
import io
from collections.abc import Iterable
from typing import Any

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import IN_PLANE, Comparison
from ..comparison.data import Data
from ..comparison.rows import cells_of, worst_rows
from ..comparison.verdict import verdict
from ..draw.sheet import sheet
from ..engine.course import Course
from ..engine.words import Words
from ..tables.spreadsheet import escape_formula
from ..tables.table import unique
from .plane import Plane
from .settings import Settings
from .suggestions import listed_suggestions
from .wide_view import wide_charts


def figure_svg(comparison: Comparison, settings: Settings, course: Course) -> Markup:
    """The plots and their legend as one SVG file."""
    if comparison.kind in IN_PLANE:
        plane = Plane(comparison, settings, course.words)
        return sheet([plane.whole(comparison)], plane.keys(comparison), course.figure_css)
    charts, keys = wide_charts(comparison, settings, course.words)
    return sheet(charts, keys, course.figure_css)


def summary(comparison: Comparison, words: Words) -> dict[str, Any]:
    """The comparison as plain values, which `compare --json` prints."""
    data = comparison.data
    outcome, notes = verdict(comparison)
    layer_sizes = None
    if comparison.network:
        net, _, _ = comparison.network
        layer_sizes = net.sizes
    label = None
    if data.source and data.label is not None:
        label = data.source.table.names[data.label]
    return {
        "variance_shares": comparison.pca.variance_shares.tolist(),
        "columns": data.columns,
        "rows": {"train": len(data.train), "fresh": len(data.fresh)},
        **{method: errors._asdict() for method, errors in comparison.errors.items()},
        "k": comparison.k,
        "scale": data.scale,
        "layer_sizes": layer_sizes,
        "label": label,
        "outcome": outcome,
        "verdict": words.render(*notes),
        "worst_rows": {method: worst_rows(comparison, method) for method in comparison.fits},
        "notes": [words.render(note) for note in data.notes],
        "suggestions": listed_suggestions(data, words),
    }


def points_csv(comparison: Comparison) -> str:
    """Every row used, in its file's order, with its codes, its rebuilds and their errors."""
    data = comparison.data
    indices = list(range(len(data.original)))
    labels = [label or "" for label in cells_of(data, data.label, indices)]
    identifiers = identifying_columns(data)
    number_names, numbers = number_columns(comparison)
    head = unique(["set", "row", "label", *identifiers, *number_names])

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(escape_formula, head))
    file_order = np.argsort(data.order).tolist() if data.source else indices
    for i in file_order:
        subset = "train" if i < len(data.train) else "fresh"
        texts = [escape_formula(column[i]) for column in (labels, *identifiers.values())]
        writer.writerow([subset, data.numbers[i], *texts, *number_cells(numbers[i].tolist())])
    return file.getvalue()


def number_columns(comparison: Comparison) -> tuple[list[str], Array]:
    """The names and values of the measurements, each method's codes and rebuilds, and errors."""
    data = comparison.data
    X = np.vstack([data.train, data.fresh])
    names = list(data.columns)
    blocks = [data.original]
    for method, model in comparison.models.items():
        Z = model.encode(X)
        names += [f"{method}_code_{j + 1}" for j in range(comparison.k)]
        names += [f"{method}_rebuilt_{name}" for name in data.columns]
        blocks += [Z, data.to_original_units(model.decode(Z))]
    for method, fit in comparison.fits.items():
        names.append(f"{method}_error")
        blocks.append(fit.squared)
    return names, np.column_stack(blocks)


def identifying_columns(data: Data) -> dict[str, list[str]]:
    """The columns that say which row is which: its name, its IDs and any other text."""
    if data.source is None or data.selection is None:
        return {}
    table = data.source.table
    measured = set(data.selection.columns)
    columns = {}
    for j, name in enumerate(table.names):
        is_identifier = j == data.selection.names or table.kinds[j] == "id"
        is_other_text = table.is_text(j) and j != data.label  # The label is written already.
        if j not in measured and (is_identifier or is_other_text):
            columns[name] = table.cells(j, data.order)
    return columns


def loadings_csv(comparison: Comparison) -> str:
    """Every column's weight in each of PCA's k components."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["column", *(f"PC{j + 1}" for j in range(comparison.k))])
    for name, row in zip(comparison.data.columns, comparison.pca.components.tolist(), strict=True):
        writer.writerow([escape_formula(name), *number_cells(row)])
    return file.getvalue()


def number_cells(values: Iterable[float]) -> list[str]:
    """Numbers to 15 digits, which is all that a float is sure to keep of a decimal."""
    return [f"{value:.15g}" for value in values]
