"""A comparison as files: the figure, the points, the weights and a summary."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import IN_PLANE, Comparison
from ..comparison.data import Data
from ..comparison.rows import worst_rows
from ..comparison.verdict import verdict
from ..draw.sheet import sheet
from ..engine.course import Course
from ..engine.words import Words
from ..tables.spreadsheet import escape_formula
from ..tables.table import unique
from .code_plots import code_charts
from .plane import Plane
from .settings import Settings
from .suggestions import listed_suggestions
from .wide_view import wide_charts

PAGE_ONLY_MARKS = ("ring",)  # It follows the pointer, so no file has it.


def figure_svg(comparison: Comparison, settings: Settings, course: Course) -> Markup:
    """The plots and their legend as one SVG file."""
    if comparison.kind in IN_PLANE:
        # A file has none of the marks that panels add.
        plane = Plane(comparison, replace(settings, panels=()), course.words)
        charts, keys = [plane.whole(comparison)], plane.keys(comparison)
        if comparison.mapping:
            charts += code_charts(comparison, settings, course.words)[0]
    else:
        charts, keys = wide_charts(comparison, settings, course.words)
    keys = [key for key in keys if key.kind not in PAGE_ONLY_MARKS]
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
        **map_summary(comparison),
        "k": comparison.k,
        "scale": data.scale,
        "layer_sizes": layer_sizes,
        "label": label,
        "outcome": outcome,
        "verdict": words.render(*notes),
        "worst_rows": {method: worst_rows(comparison, method) for method in comparison.fits},
        "notes": [words.render(note) for note in comparison.notes],
        "suggestions": listed_suggestions(data, words),
    }


def map_summary(comparison: Comparison) -> dict[str, Any]:
    """Each method's two scores and the number of rows scored, if there is a map."""
    if comparison.mapping is None:
        return {}
    scores = comparison.map_scores
    return {
        "neighbours_kept": {method: each.neighbours_kept for method, each in scores.items()},
        "distance_order": {method: each.distance_order for method, each in scores.items()},
        "mapped_rows": len(comparison.mapping.X),
    }


def points_csv(comparison: Comparison) -> str:
    """Every row used, in its file's order, with its codes, its rebuilds and their errors."""
    data = comparison.data
    own, leading = own_columns(data), leading_columns(data)
    result_names, results = result_columns(comparison)
    # The file's names are given out first, so that only an added column is ever renamed.
    added = unique([*own, *leading, *result_names])[len(own) :]
    head = [*added[: len(leading)], *own, *added[len(leading) :]]
    text_columns = [*leading.values(), *own.values()]

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(escape_formula, head))
    file_order = np.argsort(data.order).tolist() if data.source else range(len(results))
    for i in file_order:
        texts = [escape_formula(column[i]) for column in text_columns]
        writer.writerow([*texts, *number_cells(results[i].tolist())])
    return file.getvalue()


def own_columns(data: Data) -> dict[str, list[str]]:
    """The cells of every column of the table, used or not, or else a shape's coordinates."""
    if data.source is None:
        return dict(zip(data.columns, map(number_cells, data.original.T.tolist()), strict=True))
    table = data.source.table
    return {name: table.cells(j, data.order) for j, name in enumerate(table.names)}


def leading_columns(data: Data) -> dict[str, list[str]]:
    """The columns that are added in front: each row's set, its number and its label."""
    columns = {
        "set": ["train"] * len(data.train) + ["fresh"] * len(data.fresh),
        "row": [str(number) for number in data.numbers],
    }
    if data.source is None or data.label is None:
        columns["label"] = [""] * len(data.original)
    elif data.source.table.names[data.label] != "label":  # Or else the table's own column is it.
        columns["label"] = data.source.table.cells(data.label, data.order)
    return columns


def result_columns(comparison: Comparison) -> tuple[list[str], Array]:
    """The names and values of each method's codes and rebuilds, and then of its errors."""
    data = comparison.data
    X = np.vstack([data.train, data.fresh])
    names: list[str] = []
    blocks = [np.empty((len(X), 0))]  # Every method may be hidden.
    for method, model in comparison.models.items():
        Z = model.encode(X)
        names += [f"{method}_code_{j + 1}" for j in range(comparison.k)]
        names += [f"{method}_rebuilt_{name}" for name in data.columns]
        blocks += [Z, data.to_original_units(model.decode(Z))]
    if comparison.mapping:
        Z = comparison.mapping.tsne.Z
        unmapped = np.full((len(X) - len(Z), Z.shape[1]), np.nan)
        names += [f"tsne_code_{j + 1}" for j in range(Z.shape[1])]
        blocks.append(np.vstack([Z, unmapped]))
    for method, fit in comparison.fits.items():
        names.append(f"{method}_error")
        blocks.append(fit.squared)
    return names, np.column_stack(blocks)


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
    return ["" if isnan(value) else f"{value:.15g}" for value in values]
