"""The templates of pages and figures, for a site or a notebook."""

from functools import partial

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..assets import TEMPLATES
from ..comparison.sources import shipped_name
from ..engine.course import Course
from ..engine.registry import lessons


def templates_for(course: Course) -> Environment:
    """Return the shipped templates, and those of any lesson that brings its own."""
    folders = [TEMPLATES]
    folders += [lesson.templates for lesson in lessons(course).values() if lesson.templates]
    templates = Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    templates.globals |= {
        "t": course.words,
        "opening": course.opening,
        "single_file": course.single_file,
        "datasets": course.datasets,
        "shipped_name": partial(shipped_name, course),
    }
    return templates
