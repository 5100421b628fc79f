"""Comparisons from Python and notebooks."""

from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dimred.checks import check_whole

from .comparison.comparison import Comparison
from .comparison.fitted import in_own_units
from .comparison.methods import methods_for
from .comparison.rows import Row, find_row, row_at, worst_rows
from .comparison.run import Run
from .comparison.settings import ABOUT_THE_DATA
from .comparison.sources import Source, dataset_name, named_source, own_source, refuse_file_settings
from .comparison.verdict import verdict
from .draw.markup import tag
from .engine.course import Course
from .engine.registry import find_figure, lesson_of
from .engine.rules import Choice, given_state, read_settings, texts
from .lessons.autoencoders.codes import axes_of
from .lessons.autoencoders.components import heaviest
from .lessons.autoencoders.files import figure_svg, loadings_csv, points_csv, summary
from .lessons.autoencoders.scores import plain_text
from .lessons.autoencoders.settings import Settings
from .lessons.autoencoders.still import still
from .lessons.autoencoders.suggestions import listed_suggestions
from .snippets import snippet
from .standard import standard_course
from .tables.options import Reading, options

if TYPE_CHECKING:
    from .notebook import Widget

File = str | PathLike[str]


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
        self.verdict = course.words.tell(*notes)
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


class Live(str):
    """An iframe's markup, which a notebook shows as the frame."""

    def _repr_html_(self) -> str:
        return self


def compare(data: object = None, *, config: File | None = None, **settings: object) -> Result:
    """Fit and score the methods, as the widget does.

    `data` is the path of a text file or workbook, a pandas DataFrame, or an array of rows.
    Without it, the `dataset` setting chooses. `config` is a course's file, whose data sets and
    opening settings then apply.
    """
    course = course_of(config)
    return compare_in(course, data, opened(course, data, settings))


def course_of(config: File | None) -> Course:
    if config is None:
        return standard_course()
    from .site.config import read_config

    return read_config(Path(config)).course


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


def live(url: str, **settings: object) -> Live:
    """The live widget of the site at `url`, for a notebook."""
    course = standard_course()
    frame, link = (snippet_for(course, kind, url, settings) for kind in ("canvas", "link"))
    # An untrusted notebook drops the frame, and keeps this.
    return Live(f"{frame}\n{tag('p', tag('a', course.words('widget.alone'), href=link))}")


def widget(data: object = None, **settings: Any) -> "Widget":
    """The live widget in a notebook, computed by its kernel. It takes what `compare` takes."""
    if find_spec("anywidget") is None:
        raise ImportError("The live widget needs anywidget: run `pip install anywidget`.")
    from . import notebook

    return notebook.widget(data, **settings)


def snippet_for(course: Course, target: str, url: str, settings: Mapping[str, object]) -> str:
    name = str(Choice(tuple(course.homes)).read("figure", str(settings.get("figure") or "compare")))
    given = {n: v for n, v in settings.items() if n != "figure" or name != "compare"}
    state = given_state(find_figure(course, name).settings, given)
    page = "embed.html" if name == "compare" else lesson_of(course, name).page
    return snippet(target, url, state, course.words, course.single_file, page)


def source_of(data: Any, s: Settings) -> Source:
    from .tables.frames import array_table, frame_table
    from .tables.reader import read_file

    if isinstance(data, str | PathLike):
        return own_source(read_file(Path(data), options(Reading, texts(s))), Path(data).name)
    refuse_file_settings(s, allowed="transpose")
    if hasattr(data, "columns") and hasattr(data, "index"):
        return own_source(frame_table(data, s.transpose == "yes"), "DataFrame")
    return own_source(array_table(data, s.transpose == "yes"), "array")
