"""A comparison as files: the figure, the points, the weights and a summary."""

import csv
import io
from typing import TYPE_CHECKING, Any

import numpy as np
from markupsafe import Markup

from dimred import PCA
from dimred.scaling import Scaling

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
from .suggestions import listed_suggestions
from .wide import wide_charts

if TYPE_CHECKING:
    from .settings import Settings


def figure_svg(c: Comparison, s: "Settings", course: Course) -> Markup:
    if c.kind not in IN_PLANE:
        return sheet(*wide_charts(c, s, course.words), course.figure_css)
    plane = Plane(c, s, course.words)
    return sheet([plane.whole(c)], plane.keys(c), course.figure_css)


def summary(c: Comparison, words: Words) -> dict[str, Any]:
    """What `compare --json` prints."""
    (outcome, notes), label = verdict(c), c.data.label
    table = c.data.source and c.data.source.table
    return {
        "variance_shares": c.pca.variance_shares.tolist(),
        "columns": c.data.columns,
        "rows": {"train": len(c.data.train), "fresh": len(c.data.fresh)},
        **{method: errors._asdict() for method, errors in c.errors.items()},
        "k": c.k,
        "scale": c.data.scale,
        "layer_sizes": c.network and c.network[0].sizes,
        "label": table.names[label] if table and label is not None else None,
        "outcome": outcome,
        "verdict": words.render(*notes),
        "worst_rows": {method: worst_rows(c, method) for method in c.fits},
        "notes": [words.render(n) for n in c.data.notes],
        "suggestions": listed_suggestions(c.data, words),
    }


def points_csv(c: Comparison) -> str:
    """Every row used, in its file's order, with its codes, its rebuilds and their errors."""
    data, X = c.data, np.vstack([c.data.train, c.data.fresh])
    n, known = len(data.train), identities(data)
    head, blocks = ["set", "row", "label", *known, *data.columns], [data.own]
    for method, model in c.models.items():
        Z = model.encode(X)
        head += [f"{method}_code_{j + 1}" for j in range(c.k)]
        head += [f"{method}_rebuilt_{name}" for name in data.columns]
        blocks += [Z, data.to_own(model.decode(Z))]
    head += [f"{method}_error" for method in c.models]
    values = np.column_stack([*blocks, *(fit.squared for fit in c.fits.values())])
    labels = [label or "" for label in cells_of(data, data.label, list(range(len(X))))]
    texts = [labels, *known.values()]

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(escape_formula, unique(head)))
    for i in np.argsort(data.order).tolist() if data.source else range(len(X)):
        start = [
            "train" if i < n else "fresh",
            data.numbers[i],
            *(escape_formula(t[i]) for t in texts),
        ]
        writer.writerow([*start, *(f"{v:.15g}" for v in values[i].tolist())])
    return file.getvalue()


def loadings_csv(c: Comparison) -> str:
    """Every column's weight in each of PCA's k components."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["column", *(f"PC{j + 1}" for j in range(c.k))])
    for name, row in zip(c.data.columns, c.pca.components.tolist(), strict=True):
        writer.writerow([escape_formula(name), *(f"{v:.15g}" for v in row)])
    return file.getvalue()


def identities(data: Data) -> dict[str, list[str]]:
    """The columns that say which row is which: its name, its IDs and any other text."""
    if data.source is None or data.selection is None:
        return {}
    table, used = data.source.table, set(data.selection.columns)
    return {
        name: table.cells(j, data.order)
        for j, name in enumerate(table.names)
        if j not in used and (j == data.selection.names or table.kinds[j] != "number")
        if j != data.label or j == data.selection.names or table.kinds[j] == "id"
    }


def weights(c: Comparison) -> dict[str, Any]:
    saved = {"columns": c.data.columns, "scaling": arrays(c.data.scaling), "log": c.data.log}
    if "pca" in c.fits:
        saved["pca"] = arrays(c.pca)
    if c.network:
        net, recipe, step = c.network
        bends = 2 * ([recipe.activation] * len(recipe.hidden) + ["linear"])
        layers = [
            {"weights": W[:, :-1].tolist(), "biases": W[:, -1].tolist(), "activation": bend}
            for W, bend in zip(net.layers, bends, strict=True)
        ]
        saved["autoencoder"] = {"step": step, "scaling": arrays(net.scaling), "layers": layers}
    return saved


def arrays(fields: PCA | Scaling) -> dict[str, Any]:
    return {name: array.tolist() for name, array in fields._asdict().items() if array is not None}
