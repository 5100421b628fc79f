"""Which lessons a course has, and in what order."""

import re
from pathlib import Path
from typing import Any

from ..engine.figure import Lesson
from ..engine.words import shorten
from .mistakes import Mistake, at, check_keys, read_text

TAKEN = ("embed.html", "notices.html")
COMMENT = r"(?s:<!--.*?-->|\{#-?\s.*?#\})"  # HTML's, or Jinja's. "{#anchor}" is text.


def own_lessons(tables: list[Any], folder: Path) -> list[Lesson]:
    lessons = []
    for number, table in enumerate(tables, 1):
        with at(f"lesson number {number}"):
            check_keys(table, {"file": str, "title": str}, required=("file",))
            file = folder / table["file"]
            if not re.fullmatch(r"[^\W_][\w.-]*\.md", file.name):
                raise Mistake("a file's name must be letters, digits, - and _, and end in .md.")
            heading = re.match(r"\s*# (.+)", re.sub(COMMENT, "", read_text(file)))
            title = table.get("title") or (heading[1].strip() if heading else file.stem)
            lessons.append(Lesson(file.stem, f"{file.stem}.html", title, [], text=file))
    return lessons


def in_order(shipped: list[Lesson], own: list[Lesson], names: list[Any] | None) -> list[Lesson]:
    """With no list of names, the shipped lessons and then the course's own."""
    chosen = [*shipped, *own]
    if names is not None:
        known = {lesson.name: lesson for lesson in chosen}
        listed = [str(name).removesuffix(".md") for name in names]
        for name in (name for name in listed if name not in known):
            raise Mistake(f"lessons: there is no “{shorten(name)}”; there are: {', '.join(known)}.")
        chosen = [known[name] for name in dict.fromkeys(listed)]
        chosen += [lesson for lesson in own if lesson not in chosen]
    pages = [*TAKEN]
    for lesson in chosen:
        if lesson.page.lower() in pages:
            raise Mistake(
                f"two pages would be called {lesson.page}. Rename {lesson.name}.md, or leave the "
                "shipped lesson out of `lessons`."
            )
        pages.append(lesson.page.lower())
    return chosen
