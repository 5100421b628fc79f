"""Comparisons from Python and notebooks."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .comparison.comparison import Comparison
from .comparison.fitted import FittedAutoencoder, FittedPCA
from .comparison.run import Run
from .comparison.settings import ABOUT_THE_DATA, Settings
from .comparison.sources import Source, dataset_name, named_source, own_source, refuse_file_settings
from .comparison.verdict import verdict
from .course import Course, standard_course
from .draw.markup import Html, join, tag
from .rules import read_settings, texts
from .tables.options import Reading, options
from .views.files import figure_svg, points_csv, summary
from .views.scores import account, error_table, plain_text
from .views.snippets import snippet
from .words import english


class Result:
    """Both fitted methods and their errors. It prints as text, and shows in a notebook.

    `pca` and `autoencoder` take and return rows in the table's own units, as `train` and `fresh`
    are. `errors` are in the units that were fitted, which the notes name.
    """

    def __init__(self, comparison: Comparison, course: Course) -> None:
        self.comparison, self._course, data = comparison, course, comparison.data
        self.pca = FittedPCA(comparison.pca, data)
        self.autoencoder = FittedAutoencoder(comparison.autoencoder, data)
        self.columns = data.columns
        self.train, self.fresh = np.split(data.own, [len(data.train)])
        self.errors = comparison.errors
        self.outcome, notes = verdict(comparison)
        self.verdict = course.words.tell(*notes)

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


def compare(
    data: object = None, *, config: str | PathLike[str] | None = None, **settings: object
) -> Result:
    """Fit and score both methods, as the widget does.

    `data` is the path of a text file or workbook, a pandas DataFrame, or an array of rows.
    Without it, the `dataset` setting chooses. `config` is a course's file, whose data sets and
    opening settings then apply.
    """
    course = standard_course()
    if config is not None:
        from .site.config import read_config

        course = read_config(Path(config)).course
    opening: Mapping[str, object] = course.opening
    if data is not None or settings.get("dataset") not in (None, opening.get("dataset")):
        opening = {name: text for name, text in opening.items() if name not in ABOUT_THE_DATA}
    s = read_settings(Settings, {**opening, **settings})
    s = replace(s, dataset=dataset_name(course, s.dataset))
    run = Run(s, named_source(course, s) if data is None else source_of(data, s))
    run.baseline(s)  # A wrong label is told before the training.
    run.finish()
    return Result(run.comparison(s), course)


def live(url: str, **settings: object) -> Html:
    """The live widget of the site at `url`, for a notebook."""
    return Html(snippet("canvas", url, given_state(settings), english()))


def given_state(settings: dict[str, object]) -> dict[str, str]:
    """The settings checked and spelt. Defaults stay, since a course may open on other values."""
    spelt = texts(read_settings(Settings, settings))
    return {name: spelt[name] for name in settings}


def source_of(data: Any, s: Settings) -> Source:
    from .tables.frames import array_table, frame_table
    from .tables.reader import read_file

    if isinstance(data, str | PathLike):
        return own_source(read_file(Path(data), options(Reading, texts(s))), Path(data).name)
    refuse_file_settings(s, allowed="transpose")
    if hasattr(data, "columns") and hasattr(data, "index"):
        return own_source(frame_table(data, s.transpose == "yes"), "DataFrame")
    return own_source(array_table(data, s.transpose == "yes"), "array")
