"""A comparison from Python: from a table and settings to a `Result`."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from dimred.checks import check_whole

from ..comparison.comparison import Comparison
from ..comparison.fitted import in_own_units
from ..comparison.methods import methods_for
from ..comparison.rows import Row, find_row, row_at, worst_rows
from ..comparison.run import Run
from ..comparison.settings import ABOUT_THE_DATA
from ..comparison.sources import (
    Source,
    dataset_name,
    named_source,
    own_source,
    refuse_file_settings,
)
from ..comparison.verdict import verdict
from ..engine.course import Course
from ..engine.settings import as_texts, read_settings
from ..tables.options import Reading, options
from .codes import axes_of
from .components import heaviest
from .exports import figure_svg, loadings_csv, points_csv, summary
from .scores import plain_text
from .settings import Settings
from .still import still
from .suggestions import listed_suggestions


class Result:
    """The fitted methods and their errors. It prints as text, and shows in a notebook.

    `pca` and `autoencoder` take and return rows in the table's own units, as `train` and `fresh`
    are. `errors` are in the units that were fitted, which the notes name.
    """

    def __init__(self, comparison: Comparison, settings: Settings, course: Course) -> None:
        self.comparison, self.settings, self._course = comparison, settings, course
        data = comparison.data
        axes_of(comparison, settings)  # It refuses a pair that there is not.
        self.methods = {m: in_own_units(model, data) for m, model in comparison.models.items()}
        self.pca: Any = self.methods.get("pca")
        self.autoencoder: Any = self.methods.get("autoencoder")
        self.kernel: Any = self.methods.get("kernel")
        self.columns, self.k = data.columns, comparison.k
        self.train, self.fresh = np.split(data.own, [len(data.train)])
        self.errors = comparison.errors
        self.outcome, notes = verdict(comparison)
        self.verdict = course.words.render(*notes)
        self.suggestions = listed_suggestions(data, course.words)

    def summary(self) -> dict[str, Any]:
        return summary(self.comparison, self._course.words)

    def svg(self) -> str:
        return str.__str__(figure_svg(self.comparison, self.settings, self._course))

    def csv(self) -> str:
        return points_csv(self.comparison)

    def row(self, which: int | str) -> Row:
        """One row, by its number in its file or by its name, with what each method makes of it."""
        return row_at(self.comparison, find_row(self.comparison.data, which))

    @property
    def worst_rows(self) -> dict[str, list[dict[str, Any]]]:
        return {method: worst_rows(self.comparison, method) for method in self.methods}

    def loadings(self, component: int, count: int | None = None) -> list[tuple[str, float]]:
        """The columns of a component, counted from 1, with their loadings, heaviest first."""
        check_whole("component", component, 1, self.comparison.principal.components.shape[1])
        return heaviest(self.comparison, component - 1, count)

    def loadings_csv(self) -> str:
        return loadings_csv(self.comparison)

    def __repr__(self) -> str:
        return plain_text(self.comparison, self._course.words)

    def _repr_html_(self) -> str:
        return still(self.comparison, self.settings, self._course)


def opened(course: Course, data: object, settings: Mapping[str, object]) -> dict[str, object]:
    """The settings laid over the course's opening, less what that says of other data."""
    other = data is not None or settings.get("dataset") not in (None, course.opening.get("dataset"))
    kept = {n: text for n, text in course.opening.items() if not (other and n in ABOUT_THE_DATA)}
    return {**kept, **settings}


def compare_in(course: Course, data: object, settings: Mapping[str, object]) -> Result:
    s = read_settings(Settings, settings)
    s = replace(s, dataset=dataset_name(course, s.dataset))
    source = named_source(course, s) if data is None else source_of(data, s)
    return Result(Run(s, source, methods_for(s, course)).finish(), s, course)


def source_of(data: Any, s: Settings) -> Source:
    from ..tables.frames import array_table, frame_table
    from ..tables.reader import read_file

    if isinstance(data, str | PathLike):
        return own_source(read_file(Path(data), options(Reading, as_texts(s))), Path(data).name)
    refuse_file_settings(s, allowed="transpose")
    if hasattr(data, "columns") and hasattr(data, "index"):
        return own_source(frame_table(data, s.transpose == "yes"), "DataFrame")
    return own_source(array_table(data, s.transpose == "yes"), "array")
