"""Which lessons a course has, and in what order."""

import re
from pathlib import Path
from typing import Any

from ..engine.figure import Lesson
from ..engine.words import shorten
from .errors import ConfigError, error_context
from .files import check_keys, read_text
from .headings import without_id
from .masking import COMMENT

LESSON_KEYS = {"file": str, "title": str}
RESERVED_PAGES = ("embed.html", "notices.html")


def read_lessons(tables: list[Any], folder: Path) -> list[Lesson]:
    """Return the instructor's lessons, from the [[lesson]] tables of course.toml."""
    lessons = []
    for number, table in enumerate(tables, 1):
        with error_context(f"lesson number {number}"):
            lessons.append(read_lesson(table, folder))
    return lessons


def read_lesson(table: Any, folder: Path) -> Lesson:
    check_keys(table, LESSON_KEYS, required=("file",))
    file = folder / table["file"]
    if not re.fullmatch(r"[^\W_][\w.-]*\.md", file.name):
        raise ConfigError("a file's name must be letters, digits, - and _, and end in .md.")
    heading = re.match(r"\s*# (.+)", re.sub(COMMENT, "", read_text(file)))
    default_title = without_id(heading[1]).strip() if heading else file.stem
    title = table.get("title") or default_title
    return Lesson(file.stem, f"{file.stem}.html", title, figures=[], text=file)


def choose_lessons(
    shipped: list[Lesson], added: list[Lesson], names: list[Any] | None
) -> list[Lesson]:
    """Return the lessons in reading order: those named, then the instructor's other ones.

    With no list of names, every shipped lesson comes first.
    """
    if names is None:
        chosen = [*shipped, *added]
    else:
        chosen = find_lessons(names, [*shipped, *added])
        chosen += [lesson for lesson in added if lesson not in chosen]
    check_pages_differ(chosen)
    return chosen


def find_lessons(names: list[Any], available: list[Lesson]) -> list[Lesson]:
    by_name = {lesson.name: lesson for lesson in available}
    found = {}
    for entry in names:
        name = str(entry).removesuffix(".md")
        if name not in by_name:
            raise ConfigError(
                f"lessons: there is no “{shorten(name)}”; there are: {', '.join(by_name)}."
            )
        found[name] = by_name[name]
    return list(found.values())


def check_pages_differ(lessons: list[Lesson]) -> None:
    """Refuse two pages of one name. Case does not count, as on Windows and macOS."""
    taken = set(RESERVED_PAGES)
    for lesson in lessons:
        if lesson.page.lower() in taken:
            raise ConfigError(
                f"two pages would be called {lesson.page}. Rename {lesson.name}.md, or leave the "
                "shipped lesson out of `lessons`."
            )
        taken.add(lesson.page.lower())
