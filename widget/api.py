"""Comparisons from Python and notebooks."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from dimred.checks import as_matrix

from .comparison.comparison import Comparison
from .comparison.data import Source
from .comparison.run import Run
from .comparison.settings import Settings
from .comparison.sources import dataset_name, named_source, own_source
from .comparison.verdict import verdict
from .course import Course, standard_course
from .draw.markup import Html, join, tag
from .rules import read_settings, texts
from .tables.table import Column, Table
from .views.files import figure_svg, points_csv, summary
from .views.scores import account, error_table, plain_text
from .views.snippets import snippet
from .words import english


class Result:
    """Both fitted methods and their errors. It prints as text, and shows in a notebook."""

    def __init__(self, comparison: Comparison, course: Course) -> None:
        self.comparison, self._course = comparison, course
        self.pca, self.autoencoder = comparison.pca, comparison.autoencoder
        self.train, self.fresh = comparison.data.train, comparison.data.fresh
        self.errors = comparison.errors
        self.verdict = course.words.tell(*verdict(comparison))

    def summary(self) -> dict[str, Any]:
        return summary(self.comparison, self._course.words)

    def svg(self) -> str:
        return figure_svg(self.comparison, self._course)

    def csv(self) -> str:
        return points_csv(self.comparison)

    def __repr__(self) -> str:
        return plain_text(self.comparison, self._course.words)

    def _repr_html_(self) -> str:
        c, words = self.comparison, self._course.words
        return join(
            [self.svg(), error_table(c, words), tag("p", self.verdict), account(c.data, words)]
        )


def compare(data: object = None, **settings: object) -> Result:
    """Fit and score both methods, as the widget does.

    `data` is the path of a CSV, TSV or xlsx file, a pandas DataFrame, or an array of rows.
    Without it, the `dataset` setting chooses.
    """
    course, s = standard_course(), read_settings(Settings, settings)
    s = replace(s, dataset=dataset_name(course, s.dataset))
    run = Run(s, named_source(course, s.dataset) if data is None else source_of(data))
    run.finish()
    return Result(run.comparison(s), course)


def live(url: str, **settings: object) -> Html:
    """The live widget of the site at `url`, for a notebook."""
    return Html(snippet("canvas", url, given_state(settings), english()))


def given_state(settings: dict[str, object]) -> dict[str, str]:
    """The settings checked and spelt. Defaults stay, since a course may open on other values."""
    spelt = texts(read_settings(Settings, settings))
    return {name: spelt[name] for name in settings}


def source_of(data: Any) -> Source:
    from .tables.reader import check_size, read_file, read_table

    if isinstance(data, str | PathLike):
        return own_source(read_file(Path(data)), Path(data).name)
    if hasattr(data, "to_csv"):
        return own_source(read_table(data.to_csv().encode()), "DataFrame")
    X = as_matrix(data, "data")
    check_size(*X.shape)
    columns = [Column(f"column {j}", values) for j, values in enumerate(X.T, 1)]
    return own_source(Table(columns, np.arange(1, len(X) + 1), []), "array")
