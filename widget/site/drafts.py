"""Each page's content, before it has a head or any files."""

from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from ..assets import TEMPLATES
from ..course.config import Config
from ..course.lesson import Writer
from ..draw.markup import tag
from ..engine.course import Course
from .page import Page
from .results import Results


class Draft(NamedTuple):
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
    """The results that pages will carry are ordered from the pool, but not waited for.

    Every file that is read joins `inputs`, even if a mistake follows.
    """
    results, title = Results(course, pool), config.title
    taken: list[str] = []
    page = Page(course, templates, results)
    content = Writer(page, config, taken).widget()
    drafts = {"embed.html": Draft(title or course.words("widget.title"), page, content)}
    # The shipped lessons go first, so that a name used twice is told in the instructor's file.
    for lesson in sorted(config.lessons, key=lambda lesson: lesson.text is not None):
        page = Page(course, templates, results)
        writer = Writer(page, config, taken)
        try:
            text = (lesson.templates or TEMPLATES) / "lessons" / f"{lesson.name}.md"
            content = writer.render(lesson.text or text)
        finally:
            inputs += writer.inputs
        own = title if lesson.name == "autoencoders" else ""
        drafts[lesson.page] = Draft(own or lesson.title, page, content)
    if "index.html" not in drafts:
        links = (tag("li", tag("a", each.title, href=each.page)) for each in config.lessons)
        page = Page(course, templates, results)
        drafts["index.html"] = Draft(title or "Contents", page, tag("ol", *links))
    return drafts
