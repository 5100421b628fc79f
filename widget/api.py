"""Comparisons from Python and notebooks."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

from .course.config import course_of
from .draw.markup import tag
from .engine.course import Course
from .engine.registry import find_figure, lesson_of
from .engine.settings import Choice, declared, given_state
from .engine.words import InputError
from .explorer.result import Result, compare_in, over_opening
from .explorer.snippets import snippet
from .standard import standard_course

if TYPE_CHECKING:  # It needs anywidget, which is optional.
    from .notebook import FigureWidget, Widget

File = str | PathLike[str]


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
    return compare_in(course, data, over_opening(course, data, settings))


def live(url: str, **settings: object) -> Live:
    """The live widget of the site at `url`, for a notebook."""
    course = standard_course()
    frame = snippet_for(course, "canvas", url, settings)  # That target's frame has no script.
    address = snippet_for(course, "link", url, settings)
    # An untrusted notebook drops the frame, and keeps this.
    fallback = tag("p", tag("a", course.words("widget.alone"), href=address))
    return Live(f"{frame}\n{fallback}")


@overload
def widget(data: object = None, *, figure: None = None, **settings: Any) -> "Widget": ...
@overload
def widget(data: object = None, *, figure: str, **settings: Any) -> "FigureWidget": ...
def widget(data: object = None, *, figure: str | None = None, **settings: Any) -> "FigureWidget":
    """The live widget in a notebook, computed by its kernel. It takes what `compare` takes.

    `figure` names one of the lessons' figures to show instead, with that figure's settings.
    """
    if find_spec("anywidget") is None:
        raise ImportError("The live widget needs anywidget: run `pip install anywidget`.")
    from . import notebook

    return notebook.widget(data, figure=figure, **settings)


def figure_named_in(course: Course, settings: Mapping[str, object]) -> str:
    """The name of the figure that the setting `figure` chooses, or else the main widget's."""
    figures = Choice(tuple(course.figure_modules))
    return str(figures.read("figure", str(settings.get("figure") or "compare")))


def snippet_for(course: Course, target: str, url: str, settings: Mapping[str, object]) -> str:
    """Check a figure's settings, and write the text that shows it in `target`.

    The setting `figure` names the figure. Without it, this is the main widget.
    """
    name = figure_named_in(course, settings)
    given = dict(settings)
    if name == "compare":
        given.pop("figure", None)  # Only the lessons' figures have this setting.
        page = "embed.html"
    else:
        page = lesson_of(course, name).page
    settings_class = find_figure(course, name).settings
    state = given_state(settings_class, given)
    for setting, declaration in declared(settings_class).items():
        if declaration.role == "passing" and state.get(setting):
            raise InputError("problem.not_in_link", name=setting, figure=name)
    return snippet(target, url, state, course.words, course.single_file, page)
