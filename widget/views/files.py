"""A comparison as files: the figure, the points, the weights, and a program that repeats it."""

import csv
import io
import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from dimred import PCA
from dimred.scaling import Scaling

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.settings import FITTING, OF_THE_TABLE
from ..comparison.verdict import verdict
from ..course import Course
from ..draw.chart import Chart
from ..draw.markup import Html, join
from ..draw.sheet import sheet
from ..rules import changes
from ..tables.table import unique
from ..words import Words
from .classes import labels
from .plane import Plane
from .wide import code_charts


def download(kind: str, c: Comparison, course: Course) -> dict[str, str]:
    files: dict[str, tuple[str, Callable[[], str]]] = {
        "svg": ("figure.svg", lambda: figure_svg(c, course)),
        "csv": ("points.csv", lambda: "\ufeff" + points_csv(c)),  # Excel needs the mark for UTF-8.
        "json": ("weights.json", lambda: json.dumps(weights(c), indent=1)),
        "py": ("repeat.py", lambda: program(c)),
    }
    name, write = files[kind]
    return {"name": name, "text": write()}


def figure_svg(c: Comparison, course: Course) -> Html:
    if c.kind == "wide":
        return sheet(*code_charts(c, course.words), course.figure_css)
    plane = Plane(c, course.words)
    below, above = plane.baseline(), plane.learnt(c)
    both = Chart(
        "plane",
        f"{below.description} {above.description}",
        join([plane.axes().body, below.body, above.body]),
    )
    return sheet([both], plane.keys(), course.figure_css)


def summary(c: Comparison, words: Words) -> dict[str, Any]:
    """What `compare --json` prints."""
    (outcome, notes), label = verdict(c), c.data.label
    table = c.data.source and c.data.source.table
    return {
        "variance_shares": c.pca.variance_shares.tolist(),
        "columns": c.data.columns,
        "rows": {"train": len(c.data.train), "fresh": len(c.data.fresh)},
        **{method: errors._asdict() for method, errors in c.errors.items()},
        "k": c.recipe.k,
        "scale": c.data.scale,
        "layer_sizes": c.autoencoder.sizes,
        "label": table.names[label] if table and label is not None else None,
        "outcome": outcome,
        "verdict": words.tell(*notes),
        "notes": [words.tell(n) for n in c.data.notes],
    }


def points_csv(c: Comparison) -> str:
    """Every row used, in its file's order, with its codes, its rebuilds and their errors."""
    data, X = c.data, np.vstack([c.data.train, c.data.fresh])
    n, known = len(data.train), identities(data)
    head, blocks = ["set", "row", "label", *known, *data.columns], [data.own]
    for method, model in c.models.items():
        Z = model.encode(X)
        head += [f"{method}_code_{j + 1}" for j in range(c.recipe.k)]
        head += [f"{method}_rebuilt_{name}" for name in data.columns]
        blocks += [Z, data.to_own(model.decode(Z))]
    head += [f"{method}_error" for method in c.models]
    values = np.column_stack([*blocks, *c.squared.values()])
    texts = [labels(data) or [""] * len(X), *known.values()]

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(inert, unique(head)))
    for i in np.argsort(data.order).tolist() if data.source else range(len(X)):
        start = ["train" if i < n else "fresh", data.numbers[i], *(inert(t[i]) for t in texts)]
        writer.writerow([*start, *(f"{v:.15g}" for v in values[i].tolist())])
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


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    number = re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?", text)
    return "'" + text if text.startswith(("=", "+", "-", "@")) and not number else text


def weights(c: Comparison) -> dict[str, Any]:
    net = c.autoencoder
    bends = ["linear" if a is None else net.activation for a in 2 * net.half_activations]
    return {
        "columns": c.data.columns,
        "scaling": arrays(c.data.scaling),
        "log": c.data.log,
        "pca": arrays(c.pca),
        "autoencoder": {
            "step": c.step,
            "scaling": arrays(net.scaling),
            "layers": [
                {"weights": W[:, :-1].tolist(), "biases": W[:, -1].tolist(), "activation": bend}
                for W, bend in zip(net.layers, bends, strict=True)
            ],
        },
    }


def arrays(fields: PCA | Scaling) -> dict[str, Any]:
    return {name: array.tolist() for name, array in fields._asdict().items() if array is not None}


def program(c: Comparison) -> str:
    """A few lines of Python that print the table's four numbers."""
    s, r, data = c.settings, c.recipe, c.data
    if data.source or data.notes or s.edits or c.step < r.steps:
        names = [n for n in changes(s) if n in FITTING]
        given = {n: getattr(s, n) for n in names} | ({"step": c.step} if c.step < r.steps else {})
        if data.source and data.source.facts.file:
            facts = data.source.facts
            given |= {n: v for n, v in data.source.settings(s).items() if n in OF_THE_TABLE}
            given = {"data": facts.file} | given | {"scale": data.scale, "dataset": "", "find": ""}
            given |= {"log": "yes" * data.log}
        arguments = "".join(f"    {n}={v!r},\n" for n, v in given.items() if v != "")
        return (
            f"from dimred_widget import compare\n\nresult = compare(\n{arguments})\n"
            "for errors in result.errors.values():\n    print(*errors)\n"
        )
    return f"""import dimred

data = dict(curvature={s.curvature}, noise={s.noise}, seed={s.seed}, n={s.points})
X = dimred.make_points({s.dataset!r}, **data)
fresh = dimred.make_points({s.dataset!r}, fresh=True, **data)

pca = dimred.fit_pca(X, k={r.k})
net = dimred.fit_autoencoder(
    X, k={r.k}, activation={r.activation!r}, seed={r.seed},
    hidden={r.hidden}, steps={r.steps}, rate={r.rate},
)
for model in pca, net:
    print(*(dimred.reconstruction_error(model, P) for P in (X, fresh)))
"""
