"""A page for each student, and one for the class. None of them says what a hidden check tried."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from ..course.markdown import highlighted
from ..engine.course import Course
from ..engine.words import Words
from ..site.styles import style_sheet
from ..site.templating import templates_for
from .assignment import Assignment
from .marking import ExerciseMark, Marked, format_points
from .remarks import gist_of
from .submissions import Submission, name_words

CLASS_PAGE = "class.html"
MISTAKES_SHOWN = 3  # For each exercise
LONGEST_HIGHLIGHTED = 50_000  # Characters. Longer code is no real answer, and slow to colour.
LONGEST_STEM = 60  # Characters of a file's name
REASONS = ("wrong", "error", "unusable", "time", "memory")  # Keys under `lab` in the strings
NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]?\d+)?")


class Tally(NamedTuple):
    """How the class did on one exercise."""

    title: str
    passed: int
    wrong: int
    mistakes: list[tuple[str, int]]  # The commonest, each with how many students made it


def feedback_pages(
    everyone: Sequence[Marked], assignment: Assignment, course: Course, seconds: float
) -> dict[str, bytes]:
    """Render the pages, by file name. Each stands alone, and has no script."""
    words = course.words
    templates = templates_for(course)
    templates.globals |= {
        "assignment": assignment,
        "css": Markup(style_sheet(course, "page", "feedback")),
        "points": format_points,
        "as_code": as_code,
        "verdict": lambda mark: verdict_on(mark, words, seconds),
    }
    graded = [marked for marked in everyone if marked.submission.file.work]
    tallies = [
        tally_of([marked.exercises[i] for marked in graded], words, seconds)
        for i in range(len(assignment.exercises) if graded else 0)
    ]
    class_page = templates.get_template("feedback/class.html")
    pages = {CLASS_PAGE: class_page.render(graded=graded, tallies=tallies)}
    for marked in everyone:
        if marked.submission.file.work or marked.submission.origin:
            name = unused_name(file_stem(marked.submission), list(pages))
            pages[name] = templates.get_template("feedback/student.html").render(marked=marked)
    return {name: page.encode(errors="replace") for name, page in pages.items()}


def file_stem(submission: Submission) -> str:
    """Begin as the LMS's own name for the submission did, so that it knows whose this is."""
    if submission.origin:
        return re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", submission.origin.prefix) + "feedback"
    return "-".join(["feedback", *name_words(submission.name)])[:LONGEST_STEM]


def unused_name(stem: str, taken: Sequence[str]) -> str:
    name, count = f"{stem}.html", 1
    while name.casefold() in map(str.casefold, taken):
        count += 1
        name = f"{stem}-{count}.html"
    return name


def as_code(code: str) -> Markup:
    if len(code) > LONGEST_HIGHLIGHTED:
        return escape(code)
    return Markup(highlighted(code, "python"))


def verdict_on(mark: ExerciseMark, words: Words, seconds: float) -> str:
    """A sentence on a mark, for the student."""
    result = mark.result
    if result is None:
        return words("lab.not_attempted")
    if mark.outcome == "failed hidden":
        return words("feedback.failed_hidden")
    if mark.outcome == "passed":
        if result["repair"] not in ("definitions", "solutions"):
            return words("lab.passed")
        used = [f"“{each.title}”" for each in mark.exercise.earlier if each.name in result["uses"]]
        repair = words(f"lab.with_{result['repair']}", names=", ".join(used))
        return f"{words('lab.passed')} {repair}"
    if result["reason"] == "wrong":
        return words("feedback.wrong")
    reason = result["reason"] if result["reason"] in REASONS else "crashed"
    return words(f"lab.{reason}", limit=format_points(seconds))


def tally_of(marks: Sequence[ExerciseMark], words: Words, seconds: float) -> Tally:
    """Count the class's marks for an exercise. Messages that differ only in numbers are one."""
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for mark in marks:
        if mark.result is None or mark.outcome == "passed":
            continue
        message = gist_of(mark.result) if mark.outcome == "failed" else ""
        message = message or verdict_on(mark, words, seconds)
        kind = NUMBER.sub("", message)
        examples.setdefault(kind, message)
        counts[kind] += 1
    passed = sum(mark.outcome == "passed" for mark in marks)
    mistakes = [(examples[kind], count) for kind, count in counts.most_common(MISTAKES_SHOWN)]
    return Tally(marks[0].exercise.title, passed, counts.total(), mistakes)
