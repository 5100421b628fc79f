"""A comparison from Python: from a table and settings to a `Result`."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from dimred.checks import check_whole
from dimred.scoring import Model

from ..comparison.comparison import Comparison, Errors, scored
from ..comparison.fitted import in_original_units
from ..comparison.methods import methods_for
from ..comparison.rows import Row, find_row, row_at, worst_rows
from ..comparison.run import Run
from ..comparison.settings import ABOUT_THE_DATA
from ..comparison.sources import (
    Source,
    dataset_name,
    named_source,
    refuse_file_settings,
    uploaded_source,
)
from ..comparison.verdict import verdict
from ..engine.course import Course
from ..engine.settings import as_texts, read_settings
from ..tables.options import Reading, options
from .code_plots import plotted_axes
from .components import heaviest
from .exports import figure_svg, loadings_csv, points_csv, summary
from .scores import plain_text
from .settings import Settings
from .static_html import static_html
from .suggestions import listed_suggestions


class Result:
    """The fitted methods and their errors. It prints as text, and shows in a notebook.

    `pca` and `autoencoder` take and return rows in the table's own units, as `train` and `fresh`
    are. `errors` are in the units that were fitted, which the notes name.
    """

    def __init__(self, comparison: Comparison, settings: Settings, course: Course) -> None:
        plotted_axes(comparison, settings)  # It refuses a pair of axes that does not exist.
        self.comparison = comparison
        self.settings = settings
        self._course = course
        data = comparison.data
        self.methods = {
            method: in_original_units(model, data) for method, model in comparison.models.items()
        }
        self.pca: Any = self.methods.get("pca")
        self.autoencoder: Any = self.methods.get("autoencoder")
        self.kernel: Any = self.methods.get("kernel")
        # t-SNE's places for the first rows of `train`, and every method's scores on those rows
        self.tsne = comparison.mapping.tsne.Z if comparison.mapping else None
        scores = comparison.map_scores
        self.neighbours_kept = {method: each.neighbours_kept for method, each in scores.items()}
        self.distance_order = {method: each.distance_order for method, each in scores.items()}
        self.columns = data.columns
        self.k = comparison.k
        self.train, self.fresh = np.split(data.original, [len(data.train)])
        self.errors = comparison.errors
        self.outcome, notes = verdict(comparison)
        self.verdict = course.words.render(*notes)
        self.suggestions = listed_suggestions(data, course.words)

    def summary(self) -> dict[str, Any]:
        """The result as plain values, which `dimred-widget compare --json` prints."""
        return summary(self.comparison, self._course.words)

    def errors_of(self, model: Model) -> Errors:
        """Score another model, which takes rows in the units that were fitted, as `errors` are."""
        return scored(model, self.comparison.data).errors

    def svg(self) -> str:
        """The plots and their legend, as the text of an SVG file."""
        markup = figure_svg(self.comparison, self.settings, self._course)
        return str.__str__(markup)  # A plain string, since Markup escapes whatever is added to it

    def csv(self) -> str:
        """Every row used, with its codes, its rebuilds and their errors, as CSV."""
        return points_csv(self.comparison)

    def row(self, which: int | str) -> Row:
        """One row, by its number in its file or by its name, with what each method makes of it."""
        return row_at(self.comparison, find_row(self.comparison.data, which))

    @property
    def worst_rows(self) -> dict[str, list[dict[str, Any]]]:
        """For each method, the rows that it rebuilds worst."""
        return {method: worst_rows(self.comparison, method) for method in self.methods}

    def loadings(self, component: int, count: int | None = None) -> list[tuple[str, float]]:
        """The columns of a component, counted from 1, with their loadings, heaviest first."""
        check_whole("component", component, 1, self.comparison.principal.components.shape[1])
        return heaviest(self.comparison, component - 1, count)

    def loadings_csv(self) -> str:
        """Every column's loading in each of the k components, as CSV."""
        return loadings_csv(self.comparison)

    def __repr__(self) -> str:
        return plain_text(self.comparison, self._course.words)

    def _repr_html_(self) -> str:
        return static_html(self.comparison, self.settings, self._course)


def over_opening(course: Course, data: object, given: Mapping[str, object]) -> dict[str, object]:
    """Lay the given settings over those that the course opens with.

    If other data is asked for, the opening settings that describe the course's data are dropped.
    """
    opening = dict(course.opening)
    other_dataset = given.get("dataset") not in (None, opening.get("dataset"))
    if data is not None or other_dataset:
        opening = {name: text for name, text in opening.items() if name not in ABOUT_THE_DATA}
    return {**opening, **given}


def compare_in(course: Course, data: object, settings: Mapping[str, object]) -> Result:
    """Fit and score the methods on `data`, or if that is None, on one of the course's data sets."""
    checked = read_settings(Settings, settings)
    checked = replace(checked, dataset=dataset_name(course, checked.dataset))
    source = named_source(course, checked) if data is None else source_of(data, checked)
    run = Run(checked, source, methods_for(checked, course))
    return Result(run.finish(), checked, course)


def source_of(data: Any, settings: Settings) -> Source:
    """Read a table from a file's path, a pandas DataFrame or an array of rows."""
    # Imported here because the reader is slow to load, and a shape does not need it.
    from ..tables.frames import array_table, frame_table
    from ..tables.reader import read_file

    if isinstance(data, str | PathLike):
        path = Path(data)
        return uploaded_source(read_file(path, options(Reading, as_texts(settings))), path.name)
    refuse_file_settings(settings, allowed="transpose")
    transpose = settings.transpose == "yes"
    if hasattr(data, "columns") and hasattr(data, "index"):
        return uploaded_source(frame_table(data, transpose), "DataFrame")
    return uploaded_source(array_table(data, transpose, nan_is_gap=bool(settings.gaps)), "array")
