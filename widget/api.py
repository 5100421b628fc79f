"""Comparisons from Python and notebooks."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any

from .course.config import course_of
from .draw.markup import tag
from .engine.course import Course
from .engine.registry import find_figure, lesson_of
from .engine.settings import Choice, given_state
from .explorer.result import Result, compare_in, opened
from .explorer.snippets import snippet
from .standard import standard_course

if TYPE_CHECKING:
    from .notebook import Widget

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
    return compare_in(course, data, opened(course, data, settings))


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
    name = str(
        Choice(tuple(course.figure_modules)).read(
            "figure", str(settings.get("figure") or "compare")
        )
    )
    given = {n: v for n, v in settings.items() if n != "figure" or name != "compare"}
    state = given_state(find_figure(course, name).settings, given)
    page = "embed.html" if name == "compare" else lesson_of(course, name).page
    return snippet(target, url, state, course.words, course.single_file, page)
