"""Each page's content, before it has a head or any files."""

from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from ..course.config import Config
from ..course.lesson import Writer
from ..draw.markup import tag
from ..engine.course import Course
from .page import Page
from .results import Results


class Draft(NamedTuple):
    """A page's title, what it holds, and the markup of its body."""

    title: str
    page: Page
    content: Markup


def draft_pages(
    config: Config,
    course: Course,
    templates: Environment,
    pool: Executor | None,
    inputs: list[Path],
) -> dict[str, Draft]:
    """Write the content of every page, and return it by the page's file name.

    The pool starts on the results that the pages will carry, and is not waited for.
    Every file that is read joins `inputs`, even if a mistake follows.
    """
    results = Results(course, pool)
    drafts = {"embed.html": draft_embed(Page(course, templates, results), config)}
    task_names: list[str] = []
    # The shipped lessons go first, so that a name used twice is reported in the instructor's file.
    shipped = [lesson for lesson in config.lessons if lesson.text is None]
    added = [lesson for lesson in config.lessons if lesson.text is not None]
    for lesson in [*shipped, *added]:
        page = Page(course, templates, results)
        writer = Writer(lesson, page, config, task_names)
        try:
            drafts[lesson.page] = Draft(lesson.title, page, writer.render())
        finally:
            inputs.extend(writer.inputs)
    if "index.html" not in drafts:
        drafts["index.html"] = draft_contents(Page(course, templates, results), config)
    return drafts


def draft_embed(page: Page, config: Config) -> Draft:
    """Draft the page that holds the main widget alone."""
    content = page.add_widget(dict(page.course.opening), config.tries)
    return Draft(config.title or page.course.words("widget.title"), page, content)


def draft_contents(page: Page, config: Config) -> Draft:
    """Draft a list of the lessons, for a course in which none of them is the front page."""
    items = (tag("li", tag("a", lesson.title, href=lesson.page)) for lesson in config.lessons)
    return Draft(config.title or "Contents", page, tag("ol", *items))
